"""Dates and times as SPSS and Stata keep them: a count of some unit, which the variable's display format names.

From the date formats in SPSS's Command Syntax Reference and Stata's `help datetime`.
"""

import datetime as dt
import re
from dataclasses import dataclass

from engine.tables.table import Format

Moment = dt.datetime | dt.date | dt.time | dt.timedelta

_SPSS_EPOCH = dt.datetime(1582, 10, 14)
_STATA_EPOCH = dt.datetime(1960, 1, 1)
_SECOND, _MILLISECOND, _DAY = dt.timedelta(seconds=1), dt.timedelta(milliseconds=1), dt.timedelta(days=1)


@dataclass(frozen=True)
class _Steady:
    """Units of one length since an epoch or, without one, a span of time."""

    unit: dt.timedelta
    epoch: dt.datetime | None = None
    shows_clock: bool = True

    def moment(self, number: float) -> Moment:
        if self.epoch is None:
            return number * self.unit
        elapsed = number * self.unit
        # A float of 14 billion seconds is a microsecond or two off the millisecond that it stands for.
        tidy = round(elapsed / _MILLISECOND) * _MILLISECOND
        moment = self.epoch + (tidy if tidy / self.unit == number else elapsed)
        return moment if self.shows_clock or moment.time() != dt.time() else moment.date()

    def number(self, moment: Moment) -> float:
        if isinstance(moment, dt.time):
            moment = dt.datetime.combine(dt.date.min, moment) - dt.datetime.min
        if isinstance(moment, dt.timedelta):
            return moment / self.unit
        if not isinstance(moment, dt.datetime):
            moment = dt.datetime.combine(moment, dt.time())
        return (moment - (self.epoch or _STATA_EPOCH)) / self.unit


@dataclass(frozen=True)
class _Periods:
    """Stata's weeks, months, quarters and half-years since 1960, each as its first day. Its year has 52 weeks."""

    in_a_year: int

    def moment(self, number: float) -> Moment:
        if not float(number).is_integer():
            raise ValueError("part of a period")
        years, period = divmod(int(number), self.in_a_year)
        if self.in_a_year == 52:
            return dt.date(_STATA_EPOCH.year + years, 1, 1) + dt.timedelta(weeks=period)
        return dt.date(_STATA_EPOCH.year + years, 1 + period * 12 // self.in_a_year, 1)

    def number(self, moment: Moment) -> float:
        assert isinstance(moment, dt.date)
        weeks = (moment.timetuple().tm_yday - 1) // 7
        period = weeks if self.in_a_year == 52 else (moment.month - 1) * self.in_a_year // 12
        return float((moment.year - _STATA_EPOCH.year) * self.in_a_year + period)


Calendar = _Steady | _Periods

# The first pattern that matches the start of a display format decides.
_CALENDARS: dict[Format, list[tuple[str, Calendar]]] = {
    Format.SPSS: [
        (r"DATETIME|YMDHMS", _Steady(_SECOND, _SPSS_EPOCH)),
        (r"[AEJS]?DATE|QYR|MOYR|WKYR", _Steady(_SECOND, _SPSS_EPOCH, shows_clock=False)),
        (r"[DM]?TIME", _Steady(_SECOND)),
    ],
    Format.STATA: [
        (r"%-?t[cC][Hh][HhMmSsAaPp:._]*$", _Steady(_MILLISECOND)),
        (r"%-?t[cC]", _Steady(_MILLISECOND, _STATA_EPOCH)),
        (r"%-?t?d", _Steady(_DAY, _STATA_EPOCH, shows_clock=False)),
        (r"%-?tw", _Periods(52)),
        (r"%-?tm", _Periods(12)),
        (r"%-?tq", _Periods(4)),
        (r"%-?th", _Periods(2)),
    ],
}

DISPLAY_FORMATS: dict[Format, dict[type, str]] = {
    Format.SPSS: {dt.datetime: "DATETIME20", dt.date: "DATE11", dt.time: "TIME8", dt.timedelta: "TIME10"},
    Format.STATA: {dt.datetime: "%tc", dt.date: "%td", dt.time: "%tcHH:MM:SS", dt.timedelta: "%tcHH:MM:SS"},
}
"""For dates and times that come from another format."""


def calendar_of(file_format: Format, display_format: str) -> Calendar | None:
    return next((found for pattern, found in _CALENDARS[file_format] if re.match(pattern, display_format)), None)


def moment_or_number(calendar: Calendar, number: float) -> Moment | float:
    """A number that is no date, such as one in the year 200,000, stays as it is."""
    try:
        return calendar.moment(number)
    except (OverflowError, ValueError):
        return number
