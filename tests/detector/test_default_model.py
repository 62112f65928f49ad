from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base.errors import TooLittleData
from engine.detector.findings import ReasonKind
from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import score
from engine.features import measures
from engine.reports.detector.cautions import cautions
from engine.reports.detector.reasons import reasons as reasons_for
from engine.training.metrics import auc
from engine.training.simulator import CARELESS, Design, careless_answers, careless_mix, simulate
from tests.samples import survey_from

MODEL = bundled_model(Method.DEFAULT)


def flagged(survey):
    scores = score(survey, MODEL)
    return scores.probability >= scores.curve.threshold(Level.MODERATE)


@pytest.mark.parametrize("timed", [True, False])
def test_the_default_level_is_safe(timed):
    assert flagged(simulate(Design(timed=timed), 21).survey).mean() <= 0.02
    never = simulate(Design(symptom_scales=5, shares={"never": 0.125}, timed=timed), 22)
    assert flagged(never.survey).mean() <= 0.03
    mixed = simulate(Design(shares=careless_mix(0.3), timed=timed), 23)
    careless, flags = np.isin(mixed.kinds, CARELESS), flagged(mixed.survey)
    assert flags[careless].mean() >= 0.85
    assert flags[~careless].mean() <= 0.03


@pytest.mark.parametrize("style", ["extreme_style", "midpoint_style", "agreeing_style", "scale_extreme"])
def test_honest_styles_are_spared(style):
    made = simulate(Design(shares={style: 0.15}), 24)
    assert flagged(made.survey)[made.kinds == style].mean() <= 0.05


def test_straight_lining_is_not_excused_by_a_symptom_scale():
    made = simulate(Design(symptom_scales=2, shares={"never": 0.1}), 25)
    made.survey.answers[:10] = 0
    assert flagged(made.survey)[:10].all()


def test_mixed_scales_blanks_unseen_blocks_and_shuffled_items():
    made, random = (
        simulate(Design(symptom_scales=1, categories=7, shares=careless_mix(0.2)), 26),
        np.random.default_rng(0),
    )
    answers = made.survey.answers
    answers[random.random(answers.shape) < 0.05] = -1
    answers[:300, :10], answers[300:, 10:20] = -1, -1
    order = random.permutation(50)
    survey = replace(made.survey, answers=answers[:, order], categories=made.survey.categories[order])
    careless = np.isin(made.kinds, CARELESS)
    assert auc(score(survey, MODEL).probability, careless) > 0.93
    assert flagged(survey)[~careless].mean() < 0.03


def test_a_recorded_order_reveals_a_pattern_that_columns_hide():
    survey, random = simulate(Design(), 27).survey, np.random.default_rng(0)
    order = random.permuted(np.tile(np.arange(50), (600, 1)), axis=1)
    survey.answers[0, order[0]] = [0, 1, 2, 3, 4, 3, 2, 1] * 6 + [0, 1]
    reasons = reasons_for(score(replace(survey, order=order), MODEL), np.array([0]), ["q"] * 50)[0]
    assert "repeated a pattern of 8 answers over and over" in [reason.text for reason in reasons]


def test_a_fast_page_counts_and_a_missing_time_does_not():
    survey = simulate(Design(), 28).survey
    survey.answers[1:3], survey.seconds[1], survey.seconds[2] = survey.answers[0], survey.seconds[0], np.nan
    pages = np.random.default_rng(0).lognormal(4, 0.3, (600, 5))
    pages[1], pages[1, 2] = pages[0], 4
    probability = score(replace(survey, page_seconds=pages), MODEL).probability
    assert probability[1] > 1.5 * probability[0]
    assert probability[2] < 0.2


def test_the_onset_is_found_and_named():
    survey = simulate(Design(shares=careless_mix(0.1)), 29).survey
    survey.answers[0, 22:], survey.answers[0, 21] = 4, 1
    scores = score(survey, MODEL)
    assert scores.inputs.onset_items(np.array([0]))[0] in (21, 22, 23)
    assert any(
        reason.kind == ReasonKind.GAVE_UP and "from “q2" in reason.text
        for reason in reasons_for(scores, np.array([0]), [f"q{n}" for n in range(50)])[0]
    )


@pytest.mark.parametrize("method", Method)
def test_reasons_use_the_person_s_own_numbers(method):
    survey = simulate(Design(), 30).survey
    survey.answers[0], survey.seconds[0] = 2, 61
    texts = [reason.text for reason in reasons_for(score(survey, bundled_model(method)), np.array([0]), ["q"] * 50)[0]]
    assert len(texts) <= 3
    assert any(text.startswith("finished in 1 min 1 s") for text in texts)
    assert method == Method.PAPER or "gave the same answer 50 times in a row" in texts


def test_contributions_add_up_to_the_score():
    scores = score(simulate(Design(shares=careless_mix(0.2)), 31).survey, MODEL)
    middling = np.flatnonzero((scores.probability > 0.05) & (scores.probability < 0.95))
    odds = np.log(scores.probability[middling] / (1 - scores.probability[middling]))
    assert np.ptp(odds - scores.contributions(middling).sum(1)) < 0.005


def test_scores_do_not_depend_on_chunks_or_the_order_of_people(monkeypatch):
    survey = simulate(Design(2_500, 2, 8, shares=careless_mix(0.1)), 32).survey
    whole = score(survey, MODEL).probability
    monkeypatch.setattr(measures, "CHUNK_CELLS", 16)
    np.testing.assert_allclose(score(survey.people(slice(None, None, -1)), MODEL).probability[::-1], whole, atol=0.02)


def test_items_that_do_not_go_together_get_a_caution():
    random = np.random.default_rng(0)
    scores = score(survey_from([careless_answers("random", np.full(40, 5), random) + 1 for _ in range(400)]), MODEL)
    assert "hardly go together" in cautions(scores)[0]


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
    st.integers(0, 99),
)
def test_any_answers_give_probabilities_or_a_reason(method, people, items, size, blank, constant, seed):
    random = np.random.default_rng(seed)
    answers = random.integers(1, size + 1, (people, items))
    answers[:, random.random(items) < constant] = 1
    answers[random.random(answers.shape) < blank] = 0
    seconds = np.where(random.random(people) < blank, np.nan, random.integers(1, 900, people))
    try:
        scores = score(survey_from(answers, size, seconds), bundled_model(method))
    except TooLittleData:
        return
    assert ((scores.probability >= 0) & (scores.probability <= 1)).all()
    assert all(len(each) <= 3 for each in reasons_for(scores, np.arange(5), ["q"] * items))
