"""How far a person's answers lean as those of the survey's other doubtful people do."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.base.threads import slices, spread
from engine.features.measures import CHUNK_CELLS, Measures
from engine.features.regression import Regression, RidgeInverse
from engine.mapping.survey import Survey

_RIDGE = 500
"""In people, so that a small survey's few doubtful people lend others little."""
_LAPSES_IN_SUSPICION = 0.2
"""Puts log(lapse) on about the scale of the fit."""


def resemblance(items: Regression, survey: Survey, sample: Ints, measures: Measures, progress: Progress) -> Floats:
    """The ridge regression, in the sample, of 0.2 log(lapse) - fit on the standardised answers.

    Those in the sample get their leave-one-out prediction, (fitted - leverage × own) / (1 - leverage) (Allen, 1974).
    """
    suspicion = _LAPSES_IN_SUSPICION * np.log(measures.lapse[sample]) - measures.fit[sample]
    target = (suspicion - suspicion.mean()).astype(np.float32)
    z = items.standardised(survey.answers[sample].T)
    centre = z.mean(1, keepdims=True)
    z -= centre
    solved = RidgeInverse(z, _RIDGE) @ z
    slopes = solved @ target
    chunks = slices(len(survey), CHUNK_CELLS // len(z))
    leanings = spread(lambda chunk: slopes @ items.standardised(survey.answers[chunk].T), chunks, progress)
    fitted = np.concatenate(leanings) - slopes @ centre
    leverage = np.einsum("jn,jn->n", solved, z)
    fitted[sample] = (fitted[sample] - leverage * target) / (1 - leverage)
    return fitted
