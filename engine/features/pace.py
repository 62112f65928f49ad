"""What time says about each person's attention. Every feature is 0 without a time.

| Feature | Formula |
|---|---|
| `haste` | log(min(median, 4 s a question) × share of the usual ratings answered / own time), from 0 |
| `speed` | log(3 s a question × that share / own time), from 0 to 1 |
| `unevenness` | The SD over pages of log(page's median / own time on it), less the survey's median SD |

Time against the median is the relative speed index of Leiner (2019); a least time a question follows Huang et al.
(2012). The medians are those of the people whose answers are not blatantly careless.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.mapping.survey import Survey

TIME_FEATURES = ("haste", "speed", "unevenness")
LARGEST_LOG = 1.5
"""4.5 times faster or slower. Beyond that lie breaks and faulty clocks, which say no more."""

_UNHURRIED_SECONDS = 4
"""At this many seconds a question, nobody is hurrying, however slow the others are."""
_READING_SECONDS = 3
"""About what it takes to read a short statement and click."""
_IMPOSSIBLE_SECONDS, _PLAUSIBLE_MEDIAN = 1, 2
"""For each rating. Nobody reads that fast; but where the median is near it, the unit is probably wrong."""
_MIN_TIMED = 10
"""Fewer times give no median worth comparing with."""
_LARGEST_PAGE_LEAD = 2
"""One page can be skipped outright, so it may count up to 7 times faster."""
_LEAST_SHOWN = 0.1
_SHORTEST_RATING_PAGE, _SHORTEST_UNKNOWN_PAGE = 10, 15
"""Median seconds. A quicker page had little to read, and one of unknown content may have asked only for an id."""


@dataclass(frozen=True, eq=False)
class Pace:
    timed: Flags
    seconds: Floats
    """The total time or, without one, the sum of the page times."""
    median: float


def pace_of(survey: Survey) -> Pace:
    seconds = survey.seconds
    if np.count_nonzero(seconds > 0) < _MIN_TIMED:
        totals = np.nansum(survey.page_seconds[:, timed_pages(survey)], 1)
        seconds = np.where(totals > 0, totals, np.nan)
    timed = seconds > 0
    return Pace(timed, seconds, float(np.median(seconds[timed])) if timed.any() else np.nan)


def time_features(survey: Survey, pace: Pace, ordinary: Flags) -> dict[str, Floats]:
    short_of_reading = np.log(_READING_SECONDS * survey.n_questions / pace.seconds) + log_share_shown(survey)
    return {
        "haste": haste(survey, pace.seconds, _median_among(pace.seconds, ordinary)),
        "speed": np.clip(np.nan_to_num(short_of_reading), 0, 1),
        "unevenness": unevenness(*page_leads(survey, *reading_pages(survey, ordinary))),
    }


def impossible_speed(survey: Survey, pace: Pace, ordinary: Flags) -> Floats:
    """log(1 s a rating / own time), from 0."""
    per_rating = pace.seconds / survey.answered
    if _median_among(per_rating, ordinary) < _PLAUSIBLE_MEDIAN:
        return np.zeros(len(survey))
    return np.maximum(np.nan_to_num(np.log(_IMPOSSIBLE_SECONDS / per_rating)), 0)


def haste(survey: Survey, seconds: Floats, median: float) -> Floats:
    lead = np.nan_to_num(np.log(min(median, _UNHURRIED_SECONDS * survey.n_questions) / seconds))
    return np.clip(lead + log_share_shown(survey), 0, LARGEST_LOG)


def log_share_shown(survey: Survey) -> Floats:
    """Someone who was shown fewer questions needs less time."""
    return np.log(np.clip(survey.answered / max(float(np.median(survey.answered)), 1), _LEAST_SHOWN, 1))


def timed_pages(survey: Survey) -> Ints:
    return np.flatnonzero(np.count_nonzero(survey.page_seconds > 0, 0) >= _MIN_TIMED)


def reading_pages(survey: Survey, ordinary: Flags) -> tuple[Ints, Floats]:
    """The timed pages that had something to read, and the median time on each."""
    medians = {}
    for page in timed_pages(survey).tolist():
        ratings = survey.pages[page].ratings if survey.pages else None
        median = _median_among(survey.page_seconds[:, page], ordinary)
        if ratings != 0 and median >= (_SHORTEST_RATING_PAGE if ratings else _SHORTEST_UNKNOWN_PAGE):
            medians[page] = median
    return np.array(list(medians), int), np.array(list(medians.values()))


def page_leads(survey: Survey, pages: Ints, medians: Floats) -> tuple[Floats, Flags]:
    """People × pages: log(median / own time), or 0; and who has a time there."""
    times = survey.page_seconds[:, pages]
    return np.where(times > 0, np.clip(np.log(medians / times), -LARGEST_LOG, _LARGEST_PAGE_LEAD), 0), times > 0


def unevenness(leads: Floats, seen: Flags) -> Floats:
    count = np.maximum(seen.sum(1), 1)
    sd = np.sqrt(np.maximum((leads**2).sum(1) / count - (leads.sum(1) / count) ** 2, 0))
    several = count > 1
    return np.where(several, sd - np.median(sd[several]), 0) if several.any() else np.zeros(len(leads))


def _median_among(seconds: Floats, chosen: Flags) -> float:
    """Or among everyone, if too few of the chosen have a time."""
    timed = seconds > 0
    among = timed & chosen if np.count_nonzero(timed & chosen) >= _MIN_TIMED else timed
    return float(np.median(seconds[among])) if among.any() else np.nan
