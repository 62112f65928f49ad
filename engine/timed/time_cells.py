"""Seconds from a column of times, whatever their unit and whether or not they are logarithms."""

import re
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Floats
from engine.mapping.cells import numbers_in
from engine.mapping.mapping import Unit
from engine.mapping.times import durations
from engine.tables.table import Column, Table
from engine.timed.layout import Logarithm, TimedLayout

_ZERO_ON_A_CLOCK = re.compile(r"\s*0+(?::00)+\s*")
_DECIMAL_SHARE = 0.7
"""Where more of a column's cells than this have a point, `numbers_in` too takes it for a decimal one."""
_LARGEST_LOGARITHM = 30
"""Beyond it lie only codes, which would overflow."""
_numbers_read: WeakKeyDictionary[Column, Floats] = WeakKeyDictionary()
"""Guessing the layout and scoring both need every time, and reading them is the slowest part of either."""


def numbers_of(table: Table, column: Column) -> Floats:
    """For each of the column's texts; NaN for those that no row uses, and those that are no bare number."""
    if column not in _numbers_read:
        used = np.flatnonzero(column.counts)
        texts = [column.texts[code] for code in used.tolist()]
        numbers = np.full(len(column.texts), np.nan)
        numbers[used] = _read(texts, decimal_comma=table.reading.separator == ";")
        _numbers_read[column] = numbers
    return _numbers_read[column]


def _read(texts: list[str], decimal_comma: bool) -> Floats:
    """Times to the millisecond are nearly all different, and NumPy reads plain ones twenty times as fast."""
    points = "".join(texts).count(".")
    if not points or points > _DECIMAL_SHARE * len(texts):
        with suppress(ValueError):
            return np.array(texts, float)
        with suppress(ValueError):
            return np.array([text if text.rstrip(" .")[-1:].isdigit() else "nan" for text in texts], float)
    return numbers_in(texts, decimal_comma)


def without_logarithm(numbers: Floats, logarithm: Logarithm) -> Floats:
    if logarithm == Logarithm.NONE:
        return numbers
    exponents = np.where(np.abs(numbers) < _LARGEST_LOGARITHM, numbers, np.nan)
    return np.exp(exponents) if logarithm == Logarithm.NATURAL else 10**exponents


def seconds_of(table: Table, column: Column, layout: TimedLayout) -> Floats:
    """For each row. NaN where the time is unknown or negative; 0 stays."""
    numbers = numbers_of(table, column)
    seconds = without_logarithm(numbers, layout.logarithm) * layout.unit.seconds
    seconds[np.isin(numbers, layout.missing_times) | (seconds < 0) | np.isinf(seconds)] = np.nan
    worded = np.flatnonzero(np.isnan(numbers) & (column.counts > 0))
    texts = [column.texts[code] for code in worded.tolist()]
    spans = durations(table, Column(texts, np.arange(len(texts))), Unit.SECONDS)
    seconds[worded] = np.where([bool(_ZERO_ON_A_CLOCK.fullmatch(text)) for text in texts], 0, spans)
    return seconds[column.codes]
