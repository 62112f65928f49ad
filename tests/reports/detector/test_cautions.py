import numpy as np
import pytest

from engine.detector.model import Method, bundled_model
from engine.detector.scoring import score
from engine.reports.detector.cautions import cautions
from engine.reports.survey.profile import facts_about
from engine.reports.survey.summary import headline
from engine.training.simulator import Design, simulate
from tests.samples import outcome_of, plain_rows, survey_from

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


def test_the_headline_says_when_much_of_a_survey_looks_bad(write_rows):
    rows = plain_rows(scales=2)
    flood = [[f"bot{n}", "200", *"152415124251"] for n in range(100)]
    assert headline(outcome_of(write_rows(rows + flood))).startswith("Much of this survey looks bad: ")


def test_the_headline_of_an_ordinary_survey_only_counts():
    assert headline(outcome_of())[0].isdigit()


def test_a_long_run_is_among_a_person_s_facts_whatever_their_score(write_rows):
    rows = plain_rows()
    rows[1][2:] = "5" * 12
    assert "Chose the same position on the scale 12 times in a row." in facts_about(
        outcome_of(write_rows(rows)).screening, 0
    )
