"""Whether rapid answers show ability. Guesses cannot, whatever the number of options."""

from dataclasses import dataclass

import numpy as np

from engine.timed.analysis import Analysis
from engine.timed.answer_cells import Response
from engine.timed.models import ModelKind

_FEWEST_ANSWERS = 20
"""From each half of the people. With fewer, an accuracy has a standard error of 0.1 or more."""
_CLEAR_ERRORS = 3
"""Standard errors. Pure guessing gives such a gap once in 700 tests."""
_LEAST_GAP = 0.1
"""A smaller one means only that a few quick answers are real, as in any large test."""


@dataclass(frozen=True)
class RapidSkill:
    """The share of the points that rapid answers earned, in the abler half of the people and in the other."""

    abler: float
    others: float


def rapid_skill(analysis: Analysis) -> RapidSkill | None:
    """None unless abler people's rapid answers were clearly better, item for item (Mantel and Haenszel's test).

    Ability is the moderated model's, which has not seen those answers.
    """
    responses, theta = analysis.responses, analysis.fits[ModelKind.MODERATED].theta
    people, items = np.nonzero((analysis.flags == 0) & (responses.kinds == Response.ANSWERED))
    scored = ~np.isnan(theta[people])
    if not scored.any():
        return None
    people, items = people[scored], items[scored]
    earned, abler = responses.scores[people, items] / responses.steps[items], theta[people] > np.nanmedian(theta)
    if min(abler.sum(), (~abler).sum()) < _FEWEST_ANSWERS:
        return None
    answers = np.bincount(items)[items]
    surplus, ableness = (each - np.bincount(items, each)[items] / answers for each in (earned, abler))
    spread = np.bincount(items, ableness**2)[items]
    error = np.sqrt((surplus**2 * spread / np.maximum(answers - 1, 1)).sum())
    found = RapidSkill(float(earned[abler].mean()), float(earned[~abler].mean()))
    return found if surplus @ ableness > _CLEAR_ERRORS * error and found.abler - found.others > _LEAST_GAP else None
