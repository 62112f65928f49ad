from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base.errors import TooLittleData
from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import raw_scores, score
from engine.features import crowd, measures
from engine.features.careless_styles import Style
from engine.mapping.pages import Page
from engine.reports.detector.cautions import cautions
from engine.reports.detector.reasons import reasons
from engine.training.metrics import auc
from engine.training.simulator import CARELESS, Design, careless_mix, simulate
from tests.benchmarks.detection_models import flags
from tests.samples import survey_from

MODEL = bundled_model(Method.DEFAULT)


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize(
    "design",
    [
        Design(),
        Design(scales=1, reversed_share=0, item_means=(0, 0.05)),
        Design(scales=1, items_per_scale=30, reversed_share=0.5),
        Design(scales=3, items_per_scale=8, reversed_share=0, item_means=(1.3, 0.1)),
        Design(scales=8, items_per_scale=3, loadings=(0.45, 0.6)),
        Design(symptom_scales=5, shares={"never": 0.125}),
    ],
    ids=["usual", "one way", "one long scale", "ceiling", "short weak scales", "symptoms"],
)
def test_an_attentive_survey_loses_almost_nobody(design, timed):
    assert flags(simulate(replace(design, timed=timed), 21).survey, MODEL).mean() <= 0.02


@pytest.mark.parametrize("timed", [True, False])
def test_the_careless_are_told_from_the_attentive(timed):
    made = simulate(Design(shares=careless_mix(0.3), timed=timed), 23)
    careless, flagged = np.isin(made.kinds, CARELESS), flags(made.survey, MODEL)
    assert flagged[careless].mean() >= 0.85
    assert flagged[~careless].mean() <= 0.03


@pytest.mark.parametrize("style", ["extreme_style", "midpoint_style", "agreeing_style", "scale_extreme"])
def test_honest_styles_are_spared(style):
    made = simulate(Design(shares={style: 0.15}), 24)
    assert flags(made.survey, MODEL)[made.kinds == style].mean() <= 0.05


def test_straight_lining_is_not_excused_by_a_symptom_scale():
    survey = simulate(Design(symptom_scales=2, shares={"never": 0.1}), 25).survey
    survey.answers[:10] = 0
    assert flags(survey, MODEL)[:10].all()


def test_an_impossible_speed_is_enough():
    survey = simulate(Design(), 26).survey
    survey.seconds[0] = 20
    assert flags(survey, MODEL)[0]


def test_times_in_the_wrong_unit_are_not_an_impossible_speed():
    survey = simulate(Design(), 26).survey
    assert flags(replace(survey, seconds=survey.seconds / 60), MODEL).mean() <= 0.02


def test_mixed_scales_blanks_unseen_blocks_and_shuffled_items_are_coped_with():
    made = simulate(Design(symptom_scales=1, categories=7, shares=careless_mix(0.2)), 26)
    random, answers = np.random.default_rng(0), made.survey.answers
    answers[random.random(answers.shape) < 0.05] = -1
    answers[:300, :10], answers[300:, 10:20] = -1, -1
    order = random.permutation(50)
    survey = replace(made.survey, answers=answers[:, order], categories=made.survey.categories[order])
    careless = np.isin(made.kinds, CARELESS)
    assert auc(score(survey, MODEL).probability, careless) > 0.93
    assert flags(survey, MODEL)[~careless].mean() < 0.05


def probabilities_with_a_quick_page(ratings):
    """Of two people who differ only in that the second left the third page after 4 s."""
    survey = simulate(Design(), 28).survey
    survey.answers[1], survey.seconds[1] = survey.answers[0], survey.seconds[0]
    times = np.random.default_rng(0).lognormal(4, 0.3, (600, 5))
    times[1], times[1, 2] = times[0], 4
    pages = tuple(Page("", count) for count in (10, 10, ratings, 10, 10))
    return score(replace(survey, page_seconds=times, pages=pages), MODEL).probability[:2]


def test_a_quick_page_of_ratings_counts():
    usual, quick = probabilities_with_a_quick_page(10)
    assert quick > 1.5 * usual


def test_a_quick_page_with_nothing_to_read_does_not_count():
    usual, quick = probabilities_with_a_quick_page(0)
    assert quick == usual


def test_a_missing_time_does_not_count():
    survey = simulate(Design(), 28).survey
    survey.seconds[:100] = np.nan
    assert flags(survey, MODEL)[:100].mean() <= 0.02


def test_contributions_add_up_to_the_raw_score():
    scores = score(simulate(Design(shares=careless_mix(0.2)), 31).survey, MODEL)
    assert np.ptp(raw_scores(MODEL.parts, scores.inputs) - scores.contributions(np.arange(600)).sum(1)) < 1e-6


def test_scores_do_not_depend_on_the_order_of_the_rows_even_when_a_sample_is_fitted(monkeypatch):
    monkeypatch.setattr(crowd, "FIT_PEOPLE", 500)
    survey = simulate(Design(2_500, 2, 8, shares=careless_mix(0.1)), 32).survey
    order = np.random.default_rng(0).permutation(2_500)
    shuffled = score(survey.people(order), MODEL).probability
    np.testing.assert_allclose(shuffled, score(survey, MODEL).probability[order], atol=1.5e-4)


def test_scores_do_not_depend_on_the_chunks(monkeypatch):
    survey = simulate(Design(2_500, 2, 8, shares=careless_mix(0.1)), 32).survey
    whole = score(survey, MODEL).probability
    monkeypatch.setattr(measures, "CHUNK_CELLS", 16)
    np.testing.assert_allclose(score(survey, MODEL).probability, whole, atol=1.5e-4)


@pytest.mark.parametrize("seed", range(5))
def test_one_odd_row_in_a_small_survey_casts_no_doubt_on_the_others(seed):
    survey = simulate(Design(people=60), seed).survey
    survey.answers[0, 15:] = np.random.default_rng(seed).integers(5, size=35)
    assert flags(survey, MODEL)[1:].sum() <= 1


def test_a_line_with_regular_blanks_is_no_pattern():
    survey = simulate(Design(people=100), 1).survey
    survey.answers[0] = np.resize([-1, 4, 4, 4], 50)
    assert score(survey, MODEL).inputs.answers.style[0] != Style.PATTERN


def test_bold_answers_that_follow_a_repeating_questionnaire_are_not_blatant():
    """As in a game of twelve like rounds, on a scale so long that a small sample never shows its ends."""
    random = np.random.default_rng(0)
    answers = np.clip(np.round(np.resize([7, 6, 3], 36) + random.normal(0, 1.2, (60, 36))), 0, 10)
    answers[0] = np.resize([10, 9, 0], 36)
    survey = replace(simulate(Design(60, 3, 12, 11, timed=False), 0).survey, answers=answers.astype(np.int8))
    found = score(survey, MODEL).inputs.answers
    assert (found.blatancy.margin[0] < 0, found.style[0]) == (True, -1)


def test_the_levels_are_in_order():
    assert MODEL.threshold(Level.EXTENSIVE) < MODEL.threshold(Level.MODERATE) < MODEL.threshold(Level.MINIMAL)


@pytest.mark.parametrize(
    ("people", "items", "cause"),
    [(10, 20, "Too few people"), (100, 5, "only 5 rating items"), (100, 0, "No rating items")],
)
def test_too_little_to_judge_is_said(people, items, cause):
    with pytest.raises(TooLittleData, match=cause):
        score(survey_from(np.ones((people, items))), MODEL)


@given(
    st.sampled_from(list(Method)),
    st.integers(20, 60),
    st.integers(8, 70),
    st.sampled_from([2, 3, 5, 11, 101]),
    st.floats(0, 0.6),
    st.floats(0, 1),
    st.integers(1, 60),
    st.integers(0, 99),
)
def test_any_answers_give_probabilities_and_words_or_an_error(method, people, items, size, blank, constant, rows, seed):
    random = np.random.default_rng(seed)
    answers = random.integers(1, size + 1, (rows, items))
    answers[:, random.random(items) < constant] = 1
    answers[random.random(answers.shape) < blank] = 0
    seconds = np.where(random.random(people) < blank, np.nan, random.integers(1, 900, people))
    try:
        scores = score(survey_from(answers[np.arange(people) % rows], size, seconds), bundled_model(method))
    except TooLittleData:
        return
    assert ((scores.probability >= 0) & (scores.probability <= 1)).all()
    assert all(len(each) <= 3 for each in reasons(scores, np.arange(5), ["q"] * items))
    assert all(cautions(scores))
