"""What time says about each person's attention."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.mapping.survey import Survey

TIME_FEATURES = ("hurried", "fastest_page", "uneven_pace", "slow")

_UNHURRIED_SECONDS = 4
"""At this many seconds a question, nobody is hurrying, however slow the others are."""
_MIN_TIMED = 10


@dataclass(frozen=True, eq=False)
class Pace:
    features: dict[str, Floats]
    timed: Flags
    seconds: Floats
    median: float
    page_seconds: Floats
    """The time on the page that the person left fastest compared with others; NaN without page times."""
    page_median: Floats


def pace_of(survey: Survey) -> Pace:
    """All features are logs of ratios to the survey's medians, and 0 where there is no time."""
    pages = survey.page_seconds[:, np.count_nonzero(survey.page_seconds > 0, 0) >= _MIN_TIMED]
    seconds = survey.seconds
    if np.count_nonzero(seconds > 0) < _MIN_TIMED:
        totals = np.nansum(pages, 1)
        seconds = np.where(totals > 0, totals, np.nan)
    timed = seconds > 0
    median = float(np.median(seconds[timed])) if timed.any() else np.nan
    ahead = np.nan_to_num(np.log(median / seconds))
    # Someone who was shown fewer questions needs less time.
    spared = np.log(np.clip(survey.answered / max(float(np.median(survey.answered)), 1), 0.1, 1))
    hurried = np.nan_to_num(np.log(min(median, _UNHURRIED_SECONDS * survey.n_questions) / seconds)) + spared
    fastest, uneven = np.clip(ahead + spared, 0, 1.5), np.zeros(len(survey))
    page_seconds = page_median = np.full(len(survey), np.nan)
    if pages.shape[1]:
        medians = np.nanmedian(pages, 0)
        seen = pages > 0
        lead = np.where(seen, np.clip(np.log(medians / pages), -1.5, 2), 0)
        count = np.maximum(seen.sum(1), 1)
        quickest = lead.argmax(1)[:, None]
        fastest = np.where(seen.any(1), np.maximum(lead.max(1), 0), fastest)
        page_seconds, page_median = np.take_along_axis(pages, quickest, 1)[:, 0], medians[quickest[:, 0]]
        spread = np.sqrt(np.maximum((lead**2).sum(1) / count - (lead.sum(1) / count) ** 2, 0))
        several = count > 1
        uneven = np.where(several, spread - np.median(spread[several]), 0) if several.any() else uneven
    features = {
        "hurried": np.clip(hurried, 0, 1.5),
        "fastest_page": fastest,
        "uneven_pace": uneven,
        "slow": np.clip(-ahead, 0, 1.5),
    }
    return Pace(features, timed, seconds, median, page_seconds, page_median)
