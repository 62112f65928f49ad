import numpy as np
import pytest

from engine.detector.model import Method, bundled_model
from engine.training.simulator import Design, simulate
from tests.benchmarks.detection_floods import KINDS, flooded
from tests.benchmarks.detection_models import flags
from tests.samples import read_survey

MODEL = bundled_model(Method.DEFAULT)


@pytest.mark.parametrize("share", [0.05, 0.7])
@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_flood_goes_and_the_honest_stay(kind, share):
    flagged = flags(flooded(simulate(Design(200), 40).survey, kind, share, np.random.default_rng(0)), MODEL)
    assert flagged[200:].mean() >= 0.9
    assert flagged[:200].mean() <= 0.05


def test_a_large_flood_that_agrees_at_random_goes():
    flagged = flags(flooded(simulate(Design(200), 40).survey, KINDS[-1], 0.5, np.random.default_rng(0)), MODEL)
    assert flagged[200:].mean() >= 0.9
    assert flagged[:200].mean() <= 0.08


def test_a_questionnaire_on_which_many_show_no_fit_is_not_a_flood():
    design = Design(2_000, 2, 30, 4, reversed_share=0, loadings=(0.495, 0.645), item_means=(0, 0.05))
    assert flags(simulate(design, 1_635_503_565).survey, MODEL).mean() <= 0.02


@pytest.mark.parametrize("among", ["straight", "random"])
@pytest.mark.parametrize(
    ("design", "point"),
    [(Design(scales=3, symptom_scales=3), 0), (Design(scales=3, reversed_share=0, item_means=(1.1, 0.2)), 4)],
    ids=["never", "top marks"],
)
def test_honest_straight_lines_stay_even_in_a_flood(design, point, among):
    survey = simulate(design, 41).survey
    survey.answers[:30] = point
    assert not flags(flooded(survey, among, 0.3, np.random.default_rng(0)), MODEL)[:30].any()


def test_one_who_sent_the_form_twice_is_not_a_flood():
    survey = simulate(Design(200), 42).survey
    survey.answers[1] = survey.answers[0]
    assert not flags(survey, MODEL)[:2].any()


@pytest.mark.parametrize(
    ("name", "bad", "most_others"),
    [
        ("copies-are-the-majority", 150, 0),
        ("copies-hide-each-other", 5, 1),
        ("many-straight-liners", 60, 2),
        ("five-seconds", 10, 1),
        ("one-scale-all-attentive", 0, 1),
        ("ceiling", 0, 10),
    ],
)
def test_the_bad_rows_of_each_known_case_go(shared, name, bad, most_others):
    flagged = flags(read_survey(shared / "cases" / "scoring" / f"{name}.csv")[1], MODEL)
    assert flagged[:bad].all()
    assert flagged[bad:].sum() <= most_others
