"""How long each respondent took: in all, for each rating, and against others who saw as much."""

from typing import Any

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.signs.sign import Premise, Respondents, Sign

_SUSPECT_MEDIAN = 2.0
"""Seconds a rating. Below this median, the usual spread of times puts over one honest person in forty under 1 s."""
_AS_MUCH = 1.25
"""People saw as much as each other if their numbers of answers are within this factor."""
_ENOUGH_PEERS = 10


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    seconds, ratings = respondents.survey.seconds, respondents.survey.answered
    timed = seconds > 0
    if not timed.any():
        return []
    usual = _usual_seconds(seconds, respondents.answered)
    per_rating = seconds / np.where(ratings > 0, ratings, np.nan)
    rated = per_rating[per_rating > 0]
    median_per_rating = float(np.median(rated)) if len(rated) else np.nan
    everyone = np.ones(len(respondents.table), bool)
    premise = None
    if median_per_rating < _SUSPECT_MEDIAN:
        premise = Premise("times_too_short", everyone)
    elif not (seconds[timed] % 60).any():
        premise = Premise("whole_minutes", everyone)
    facts: dict[str, Any] = {
        "seconds": respondents.by_record(seconds),
        "ratings": respondents.by_record(ratings),
        "usual": respondents.by_record(usual),
        "median": float(np.median(seconds[timed])),
        "median_per_rating": median_per_rating,
    }
    signs = [
        Sign("seconds", facts["seconds"], facts),
        Sign("median_share", facts["seconds"] / facts["median"], facts),
        Sign("time_share", respondents.by_record(seconds / usual), facts),
    ]
    if len(rated):
        signs.append(Sign("seconds_per_rating", respondents.by_record(per_rating), facts, premise=premise))
    return signs


def _usual_seconds(seconds: Floats, answered: Ints) -> Floats:
    """The median time of those who answered about as many questions.

    Where they are too few, it is everyone's median, shortened in proportion for someone who answered less.
    """
    timed = seconds > 0
    order = np.argsort(answered[timed], kind="stable")
    counts, times = answered[timed][order], seconds[timed][order]
    overall, typical = np.median(times), max(float(np.median(counts)), 1)
    distinct, which = np.unique(answered, return_inverse=True)
    starts, ends = np.searchsorted(counts, distinct / _AS_MUCH), np.searchsorted(counts, distinct * _AS_MUCH, "right")
    medians = [
        np.median(times[start:end]) if end - start >= _ENOUGH_PEERS else overall * min(max(count, 1) / typical, 1)
        for count, start, end in zip(distinct, starts, ends, strict=True)
    ]
    return np.array(medians)[which]
