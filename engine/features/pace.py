"""What time says about each person's attention. Every feature is a log ratio to a median, and 0 without a time.

| Feature | Formula |
|---|---|
| `hurried` | log(min(median, 4 s a question) × share of the usual ratings answered / own time), from 0 |
| `slow` | log(own time / median), from 0 |
| `fastest_page` | The largest log(page's median / own time on it), from 0. Without pages, the same for the total |
| `uneven_pace` | The SD of those logs over the pages, less the survey's median SD |

Time against the median is the relative speed index of Leiner (2019); page times follow Huang et al. (2012).
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.mapping.survey import Survey

TIME_FEATURES = ("hurried", "fastest_page", "uneven_pace", "slow")

_UNHURRIED_SECONDS = 4
"""At this many seconds a question, nobody is hurrying, however slow the others are."""
_MIN_TIMED = 10
"""Fewer times give no median worth comparing with."""
_LARGEST_LOG = 1.5
"""4.5 times faster or slower. Beyond that lie breaks and faulty clocks, which say no more."""
_LARGEST_PAGE_LEAD = 2
"""One page can be skipped outright, so it may count up to 7 times faster."""
_LEAST_SHOWN = 0.1


@dataclass(frozen=True, eq=False)
class Pace:
    features: dict[str, Floats]
    timed: Flags
    seconds: Floats
    median: float
    page: Ints
    """The page that the person left fastest compared with others; -1 without page times."""
    page_seconds: Floats
    page_median: Floats
    """Their time and the median time on that page; NaN without one."""


def pace_of(survey: Survey) -> Pace:
    pages = np.flatnonzero(np.count_nonzero(survey.page_seconds > 0, 0) >= _MIN_TIMED)
    page_times = survey.page_seconds[:, pages]
    seconds = survey.seconds
    if np.count_nonzero(seconds > 0) < _MIN_TIMED:
        totals = np.nansum(page_times, 1)
        seconds = np.where(totals > 0, totals, np.nan)
    timed = seconds > 0
    median = float(np.median(seconds[timed])) if timed.any() else np.nan
    lead = np.nan_to_num(np.log(median / seconds))
    # Someone who was shown fewer questions needs less time.
    shown = np.log(np.clip(survey.answered / max(float(np.median(survey.answered)), 1), _LEAST_SHOWN, 1))
    hurried = np.nan_to_num(np.log(min(median, _UNHURRIED_SECONDS * survey.n_questions) / seconds)) + shown
    features = {
        "hurried": np.clip(hurried, 0, _LARGEST_LOG),
        "fastest_page": np.clip(lead + shown, 0, _LARGEST_LOG),
        "uneven_pace": np.zeros(len(survey)),
        "slow": np.clip(-lead, 0, _LARGEST_LOG),
    }
    if not len(pages):
        unknown = np.full(len(survey), np.nan)
        return Pace(features, timed, seconds, median, np.full(len(survey), -1), unknown, unknown)

    medians, seen = np.nanmedian(page_times, 0), page_times > 0
    leads = np.where(seen, np.clip(np.log(medians / page_times), -_LARGEST_LOG, _LARGEST_PAGE_LEAD), 0)
    features["fastest_page"] = np.where(seen.any(1), np.maximum(leads.max(1), 0), features["fastest_page"])
    features["uneven_pace"] = _unevenness(leads, seen)
    quickest = leads.argmax(1)
    own = page_times[np.arange(len(survey)), quickest]
    return Pace(features, timed, seconds, median, pages[quickest], own, medians[quickest])


def _unevenness(leads: Floats, seen: Flags) -> Floats:
    count = np.maximum(seen.sum(1), 1)
    sd = np.sqrt(np.maximum((leads**2).sum(1) / count - (leads.sum(1) / count) ** 2, 0))
    several = count > 1
    return np.where(several, sd - np.median(sd[several]), 0) if several.any() else np.zeros(len(leads))
