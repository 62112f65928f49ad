"""The expected values come from Heed 0.1 itself."""

from dataclasses import replace

import numpy as np
import pytest

from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import score
from engine.training.simulator import Design, careless_mix, simulate
from tests.benchmarks.detection_models import released_model


def scored(model):
    """With blanks, page times and more people than the content model is fitted to."""
    survey = simulate(Design(4_500, 3, 8, shares=careless_mix(0.2)), 50).survey
    survey.answers[::7, ::5] = -1
    return score(replace(survey, page_seconds=np.random.default_rng(0).lognormal(2, 0.5, (4_500, 3))), model)


def test_the_released_default_gives_the_probabilities_that_it_did():
    assert scored(released_model()).probability.sum() == pytest.approx(896.2492, abs=0.05)


def test_the_released_default_keeps_its_threshold():
    assert scored(released_model()).threshold(Level.MODERATE) == 0.361


def test_the_paper_s_model_gives_the_probabilities_that_it_did():
    assert scored(bundled_model(Method.PAPER)).probability.sum() == pytest.approx(2122.452, abs=0.05)
