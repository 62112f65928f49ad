"""Points in time, in seconds since 1970 by the file's own clock."""

import datetime as dt

import numpy as np

from engine.base.arrays import Floats
from engine.mapping.cells import key_of
from engine.mapping.times import day_start, split_stamp
from engine.tables.table import Column

DAY = 86_400
_LENGTHS = {10: DAY, 16: 60}
"""How long a date lasts, and a time without seconds, by the number of characters in which ISO 8601 writes it."""


def moments_in(column: Column) -> Floats:
    """For each row; NaN where the cell is no date.

    Whether 03/04 is in March or April is settled by which reading puts the dates closer together, as those of one
    survey are. Where that settles nothing, full stops mean that the day comes first.
    """
    stamps = [_stamp(text) if used else ("", np.nan) for text, used in zip(column.texts, column.counts, strict=True)]
    dotted = any("." in day for day, _clock in stamps)
    readings = [np.array([day_start(day, first) + clock for day, clock in stamps]) for first in (dotted, not dotted)]
    return min(readings, key=_days_spanned)[column.codes]


def span_of(text: str) -> tuple[float, float] | None:
    """The start and end of the day, minute or second that an ISO 8601 text names."""
    try:
        moment = dt.datetime.fromisoformat(text := text.strip())
    except ValueError:
        return None
    start = moment.replace(tzinfo=dt.UTC).timestamp()
    return start, start + _LENGTHS.get(len(text), 1)


def day_text(moment: float) -> str:
    return (dt.date(1970, 1, 1) + dt.timedelta(days=moment // DAY)).isoformat()


def _stamp(text: str) -> tuple[str, float]:
    """A date without a time of day is its midnight. A time of day alone is no date."""
    day, clock = split_stamp(text)
    if clock == clock:
        return (day, clock) if day or clock > DAY else ("", np.nan)
    key = key_of(text)
    has_date = sum(map(str.isdigit, key)) >= 4 and not key.replace(".", "", 1).lstrip("-").isdigit() and len(key) < 30
    return (key, 0.0) if has_date else ("", np.nan)


def _days_spanned(moments: Floats) -> float:
    known = moments[~np.isnan(moments)]
    return float(np.ptp(known)) // DAY if len(known) else np.inf
