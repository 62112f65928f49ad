"""Guessing what a test's times are measured in, from their headings or else from their size and shape."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.mapping.mapping import Unit
from engine.mapping.words import first_kind, spaced
from engine.timed.layout import Doubt, Logarithm
from engine.timed.time_cells import without_logarithm
from engine.timed.vocabulary import match, words_of

_MILLISECONDS_ABOVE = 500
"""Few items take most people over eight minutes, and few take under half a second."""
_SHORT = 2.5
"""A median below this is minutes, or a task of quick reactions."""
_QUICKEST_REACTION = 0.15
"""Seconds."""
_LOGARITHMS_BELOW = 15
"""e¹⁵ ms is nearly an hour."""
_WIDEST_LOG_SPREAD = 1.7
"""An item's quartiles of log time lie about 0.7 apart, and rarely over twice that."""


@dataclass(frozen=True)
class TimeScale:
    unit: Unit = Unit.SECONDS
    logarithm: Logarithm = Logarithm.NONE
    doubts: tuple[Doubt, ...] = ()


def guess_time_scale(headings: list[str], samples: list[Floats]) -> TimeScale:
    """`samples` are some of the numbers in each time column, without the missing ones."""
    samples = [sample for sample in samples if len(sample)]
    if not samples:
        return TimeScale()
    numbers = np.concatenate(samples)
    named = first_kind("units", " ".join(word for word in words_of(headings[0]) if len(word) > 1))
    logarithm = _named_logarithm(headings, numbers)
    if logarithm == Logarithm.NONE and _look_like_logarithms(numbers, samples, bool(named)):
        logarithm = Logarithm.NATURAL
    unit, doubts = (Unit(named), ()) if named else _unit_by_size(without_logarithm(numbers, logarithm))
    return TimeScale(unit, logarithm, doubts if logarithm == Logarithm.NONE else (Doubt.LOGARITHMS,))


def _named_logarithm(headings: list[str], numbers: Floats) -> Logarithm:
    """ "Log" also means a log file, whose times are too large for logarithms."""
    if np.quantile(numbers, 0.99) < _LOGARITHMS_BELOW:
        for name, logarithm in (("common_log", Logarithm.COMMON), ("natural_log", Logarithm.NATURAL)):
            if all(match(name, spaced(heading)) for heading in headings):
                return logarithm
    return Logarithm.NONE


def _look_like_logarithms(numbers: Floats, samples: list[Floats], unit_is_named: bool) -> bool:
    """Times are positive and have a long right tail. Their logarithms may be negative, and have no such tail."""
    fractions = numbers[numbers % 1 != 0]
    if np.quantile(numbers, 0.999) > _LOGARITHMS_BELOW or 2 * len(fractions) < len(numbers):
        return False
    if len(np.unique(fractions[fractions < 0])) >= 5 and np.mean(numbers < 0) > 0.002:
        return True
    low, first, median, third, high = np.median([np.quantile(s, [0.025, 0.25, 0.5, 0.75, 0.975]) for s in samples], 0)
    no_right_tail = high - median < 1.25 * (median - low)
    precise = np.mean(np.abs(10 * numbers - np.round(10 * numbers)) > 1e-6) > 0.5
    return bool(not unit_is_named and precise and no_right_tail and median > 1.5 and third - first < _WIDEST_LOG_SPREAD)


def _unit_by_size(numbers: Floats) -> tuple[Unit, tuple[Doubt, ...]]:
    times = numbers[numbers > 0]
    if not len(times) or _SHORT <= np.median(times) <= _MILLISECONDS_ABOVE:
        return Unit.SECONDS, ()
    if np.median(times) > _MILLISECONDS_ABOVE:
        return Unit.MILLISECONDS, (Doubt.MILLISECONDS,)
    if np.quantile(times, 0.002) < _QUICKEST_REACTION:
        return Unit.MINUTES, (Doubt.MINUTES,)
    return Unit.SECONDS, (Doubt.SHORT_SECONDS,)
