"""The one callback that long functions take."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share done, from 0 to 1. It cancels the work by raising `Cancelled`."""


class Cancelled(BaseException):
    """Not an `Exception`, so that no handler for bad input swallows it."""


def unwatched(share: float) -> None:
    """The callback for work that nobody follows."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """A callback for the step that takes the whole from `start` to `end`."""
    return unwatched if progress is unwatched else lambda share: progress(start + share * (end - start))
