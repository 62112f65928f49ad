import numpy as np
import pytest

from engine.detector.model import Method, bundled_model
from engine.detector.scoring import score
from engine.reports.detector.cautions import cautions
from engine.training.simulator import Design, simulate
from tests.samples import survey_from

MODEL = bundled_model(Method.DEFAULT)


@pytest.mark.parametrize("people", [40, 400])
def test_unrelated_items_are_called_so(people):
    answers = np.random.default_rng(0).integers(1, 6, (people, 40))
    assert "little relation to each other" in cautions(score(survey_from(answers), MODEL))[0]


@pytest.mark.parametrize("people", [60, 600])
def test_a_reliable_scale_worded_one_way_is_not_called_unrelated(people):
    survey = simulate(Design(people, 1, reversed_share=0, item_means=(0, 0.05)), 1).survey
    assert "much alike" in cautions(score(survey, MODEL))[0]


def test_a_questionnaire_that_shows_much_gets_no_caution():
    assert not cautions(score(simulate(Design(), 1).survey, MODEL))
