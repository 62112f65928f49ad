"""Guessing which numbers in a test's answers and times stand for "none"."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.cells import key_of, number_of
from engine.tables.table import Column, Table
from engine.timed.answer_cells import Response, choices_in, credit_in, response_in
from engine.timed.layout import MOST_CHOICES, USUAL_MISSING
from engine.timed.time_cells import numbers_of
from engine.timed.vocabulary import match

_CODES_AT_MOST = 5
"""PISA has five: valid skip, not reached, not applicable, invalid and no response."""
_FAR_BEYOND = 1.5
"""A time code is at least this many times the longest real time. A time limit, which people do reach, is not."""
_LEAST_TIME_CODE = 99
"""Anything smaller is too often a real number of seconds."""
_SPIKE = 10
"""A code among the real times is this many times as common as its neighbours."""
_LOWEST_LOGARITHM = -8
"""e⁻⁸ minutes is 20 ms, so a whole number below this is a code even among logarithms."""


def answer_codes(columns: Iterable[Column]) -> tuple[str, ...]:
    """Customary codes that stand apart from the real answers in most of the columns that have them."""
    votes: Counter[str] = Counter()
    for column in columns:
        if np.count_nonzero(column.counts) > 4 * MOST_CHOICES:
            continue
        choices = choices_in(column, USUAL_MISSING)
        if len(choices) <= MOST_CHOICES + _CODES_AT_MOST:
            for key, is_code in _judged(column, choices).items():
                votes[key] += 1 if is_code else -1
    return (*USUAL_MISSING, *sorted(key for key, lead in votes.items() if lead > 0))


def _judged(column: Column, choices: dict[str, str]) -> dict[str, bool]:
    """For each cell that is written like a code, whether it is one here."""
    ranges = column.codebook.missing_ranges if column.codebook else ()
    suspects = [key for key in choices if match("answer_code", key)]
    real = [credit_in(column, text) for key, text in choices.items() if key not in suspects]
    highest = max((credit for credit in real if credit is not None), default=None)
    judged = {}
    for key in sorted(suspects, key=lambda key: number_of(key) or 0):
        if (number := number_of(key)) is None:
            judged[key] = bool(real) and None not in real
        elif number < 0 or highest is None:
            judged[key] = bool(real)
        else:
            # A score may well skip one number, as 0, 2, 4, 6 does. Only 8 and 9 are codes as close as that.
            judged[key] = number - highest >= (2 if number >= 8 and highest % 2 == number % 2 == 1 else 3)
            highest = highest if judged[key] else max(highest, number)
    declared = [key for key in choices if (n := number_of(key)) is not None and any(a <= n <= b for a, b in ranges)]
    return judged | dict.fromkeys(declared, True)


class PooledTimes:
    """The numbers in a test's time columns: each cell's value, its rows, and how many of those have no answer."""

    def __init__(self, table: Table, pairs: list[tuple[Column, Column]], missing: tuple[str, ...]) -> None:
        parts, codes = [np.empty((3, 0))], set(map(key_of, missing))
        self._declared: set[float] = set()
        for answer, time in pairs:
            numbers = numbers_of(table, time)
            blank = np.array([response_in(answer, text, codes) != Response.ANSWERED for text in answer.texts])
            unanswered = np.bincount(time.codes[blank[answer.codes]], minlength=len(numbers))
            parts.append(np.array([numbers, time.counts, unanswered])[:, np.isfinite(numbers)])
            if time.codebook:
                self._declared |= {n for text in time.codebook.missing_values if (n := number_of(text)) is not None}
                for low, high in time.codebook.missing_ranges:
                    self._declared |= set(numbers[(low <= numbers) & (numbers <= high)].tolist())
        self.values, self.rows, self._unanswered = np.hstack(parts)

    def codes(self) -> tuple[float, ...]:
        outside = self.values[(self.values >= _LEAST_TIME_CODE) | (self.values < _LOWEST_LOGARITHM)]
        # Every customary code is whole or ends in .9, .99 and so on.
        rounded = np.unique(outside[(outside % 1 == 0) | (outside % 1 > 0.89)]).tolist()
        suspects = [value for value in rounded if match("time_code", f"{value:.12g}")]
        longest = self.values[~np.isin(self.values, suspects)].max(initial=0)
        found = {
            value
            for value in suspects
            if value < 0 or value > _FAR_BEYOND * longest or self._marks_blanks(value) or self._is_spike(value)
        }
        return tuple(sorted(found | self._declared))

    def could_be_code(self, value: float) -> bool:
        """For a code that the user gave for answers and times alike: 9 may be a missing answer, but 9 s is a time."""
        if value <= 0 or value >= _LEAST_TIME_CODE or value >= self.values.max(initial=0):
            return True
        return self._marks_blanks(value) or self._is_spike(value)

    def _marks_blanks(self, value: float) -> bool:
        here = self.values == value
        return bool(self.rows[here].sum() >= 3 and self._blank_share(here) > 0.9 and self._blank_share(~here) < 0.5)

    def _blank_share(self, chosen: Flags) -> float:
        return float(self._unanswered[chosen].sum() / max(self.rows[chosen].sum(), 1))

    def _is_spike(self, value: float) -> bool:
        """Where the times end at the value, it is a time limit."""
        near = (self.values != value) & (np.abs(self.values - value) <= max(1, 0.1 * abs(value)))
        usual = self.rows[near].sum() / len(np.unique(self.values[near])) if near.any() else 1
        rows = self.rows[self.values == value].sum()
        return bool(rows > _SPIKE * usual and (self.values > value).any() and not self._is_rounded(value))

    def _is_rounded(self, value: float) -> bool:
        """Whether 2000 is as common as 1000 and so on, as when some milliseconds are whole seconds."""
        return bool(
            value % 1000 == 0 and self.rows[self.values % 1000 == 0].sum() > 2 * self.rows[self.values == value].sum()
        )
