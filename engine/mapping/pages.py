"""What each page timer timed."""

from dataclasses import dataclass

import numpy as np

from engine.mapping.mapping import Mapping, Role


@dataclass(frozen=True)
class Page:
    timer: str
    """The name of its column."""
    ratings: int | None
    """How many rating items it holds; None where the order of the columns does not show it."""


def timed_pages(mapping: Mapping) -> tuple[Page, ...]:
    """Some platforms put each timer beside its page's questions, usually after them. Others gather them at the end."""
    timers, items = mapping.columns(Role.PAGE_TIME), mapping.columns(Role.ITEM)
    names = [mapping.fields[position].name for position in timers]
    # The items before the first timer, between each two, and after the last.
    between = np.bincount(np.searchsorted(timers, items), minlength=len(timers) + 1).tolist()
    if np.count_nonzero(between) <= 1 and (between[0] or between[-1]):
        return tuple(Page(name, None) for name in names)
    timers_come_first = not between[0] and between[-1]
    return tuple(map(Page, names, between[1:] if timers_come_first else between))
