"""The detector's probability, with the thresholds of its named levels."""

import numpy as np

from engine.base.progress import Progress
from engine.detector.model import Level
from engine.signs.sign import Respondents, Sign


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    if (scores := respondents.scores) is None:
        return []
    probability = np.full(len(respondents.records), np.nan)
    probability[scores.inputs.people] = scores.probability
    levels = {level.value: scores.threshold(level) for level in Level}
    return [Sign("probability", respondents.by_record(probability), levels=levels)]
