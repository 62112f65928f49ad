"""The detectors that the benchmark compares, and whom each one flags."""

from pathlib import Path

import numpy as np

from engine.base.errors import TooLittleData
from engine.detector.model import MODEL_FILE, Level, Method
from engine.detector.scoring import score
from engine.training.train import Recipe, prepare, train

SEED = 9_200
"""The detector's constants were chosen on other seeds."""
KEPT_ASIDE = "lindsay"
NAMES = ("Default", "Heed 0.1")


def released_model():
    """The default model of Heed 0.1. It learnt from all the public surveys, so its figures on them are hopeful."""
    return MODEL_FILE.load(Path(__file__).parents[1] / "formats" / "v1" / "additive.heedmodel")


class Detectors:
    def __init__(self, surveys):
        self.surveys = surveys
        self.trained = train("", prepare(surveys, Method.DEFAULT), Recipe())
        self._without = {each.examples.group: each.fits[0][0] for each in self.trained.workings}
        self._released = released_model()

    def held_out(self, labelled):
        """The default model as trained without this survey's group."""
        return self._without[labelled.group]

    def both(self, labelled):
        """In the order of `NAMES`."""
        return self.held_out(labelled), self._released


def flags(survey, model, level=Level.MODERATE):
    """For everyone in the survey. Those who cannot be scored are not flagged."""
    flagged = np.zeros(len(survey), bool)
    try:
        scores = score(survey, model)
    except TooLittleData:
        return flagged
    flagged[scores.inputs.people] = scores.probability >= scores.threshold(level)
    return flagged
