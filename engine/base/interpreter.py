"""Everything that Heed asks of Python's garbage collector."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 10_000
"""While the collector is off, this many new objects are worth a look: it takes about a millisecond."""


def spare_libraries() -> None:
    """Once they are loaded. Looking through their objects makes each full collection stall the window for 60 ms."""
    gc.freeze()


def hold_collector() -> None:
    """A collection that began on a worker thread could destroy widgets there, which crashes Qt."""
    gc.disable()


def collect_here() -> None:
    """Stands in for the collector while it is held. Only the window's thread may call it."""
    if gc.get_count()[0] > _YOUNG_OBJECTS:
        gc.collect(1)


def release_collector() -> None:
    gc.enable()


@contextmanager
def without_collections() -> Iterator[None]:
    """For a short job that makes many objects and no garbage, such as imports or the reasons of 100,000 people."""
    hold_collector()
    try:
        yield
    finally:
        release_collector()


def spare_everything_at_exit() -> None:
    """Or Python looks through every library's objects for garbage on its way out: a twentieth of a short command."""
    atexit.register(gc.freeze)


def free_closed_files() -> None:
    """A closed page holds its file's data in a cycle, and the collector does not know how large that is."""
    gc.collect()
