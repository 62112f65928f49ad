"""The detector's probability, with the thresholds of its named levels."""

import numpy as np

from engine.detector.model import Level
from engine.detector.scoring import Scores
from engine.signs.sign import Respondents, Sign


def probability_sign(respondents: Respondents, scores: Scores) -> Sign:
    probability = np.full(len(respondents.records), np.nan)
    probability[scores.inputs.people] = scores.probability
    levels = {level.value: scores.threshold(level) for level in Level}
    return Sign("probability", respondents.by_record(probability), levels=levels)
