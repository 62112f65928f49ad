"""Each vectorised formula against a plain version of it."""

import math
from itertools import groupby

import numpy as np
import pytest

from engine.base.progress import unwatched
from engine.features.careless_styles import Style, log_ratios, score_styles
from engine.features.content import fit_content
from engine.features.lapses import lapsed_items, own_mix
from engine.features.measures import measure
from engine.features.regression import RidgeInverse, fit_regression
from engine.features.runs import longest_run, sums_from_here_on, tally
from tests.samples import ratings, survey_from

RANDOM = np.random.default_rng(0)
SIZES = np.repeat([3, 5, 3], 10)
ANSWERS = RANDOM.integers(-1, SIZES[:, None], (30, 12)).astype(np.int8)
RATIOS = (RANDOM.normal(size=ANSWERS.shape) * (ANSWERS >= 0)).astype(np.float32)


def test_a_tally_counts_beyond_one_byte():
    flags = RANDOM.random((700, 4)) < 0.9
    assert tally(flags).tolist() == np.count_nonzero(flags, 0).tolist()


def test_sums_from_here_on_are_a_cumulative_sum_from_the_end():
    assert sums_from_here_on(RATIOS) == pytest.approx(np.cumsum(RATIOS[::-1], 0)[::-1])


def test_the_longest_run_is_the_longest_group():
    flags = RANDOM.random((20, 40)) < 0.7
    assert longest_run(flags).tolist() == [max(sum(run) for _, run in groupby(row)) for row in flags.tolist()]


def test_an_expected_answer_never_counts_towards_a_style():
    content = np.log(np.float32([0.7, 0.7, 0.1]))
    assert log_ratios(np.log(np.float32([0.9, 0.35, 0.2])), content) == pytest.approx(np.log([1, 0.5, 2]))


def test_the_own_mix_is_laplace_s_rule_on_later_answers_of_that_scale_length():
    mix = own_mix(ANSWERS, SIZES[:, None])
    for item, person in np.argwhere(ANSWERS >= 0):
        later = [ANSWERS[j, person] for j in range(item + 1, 30) if SIZES[j] == SIZES[item] and ANSWERS[j, person] >= 0]
        assert mix[item, person] == pytest.approx((later.count(ANSWERS[item, person]) + 1) / (len(later) + SIZES[item]))


def test_lapses_are_a_two_state_filter():
    def plain(ratios):
        chance, total = 0.1, 0
        for ratio in reversed(ratios):
            lapsed = chance * math.exp(0.7 * ratio)
            lapsed /= lapsed + 1 - chance
            chance, total = 0.97 * lapsed + 0.01 * (1 - lapsed), total + lapsed
        return total

    expected = [plain(ratios[answers >= 0]) for ratios, answers in zip(RATIOS.T, ANSWERS.T, strict=True)]
    assert lapsed_items(RATIOS, ANSWERS >= 0) == pytest.approx(expected, rel=1e-4)


def styles():
    return score_styles(ANSWERS, 4, -np.abs(RATIOS), own_mix(ANSWERS, SIZES[:, None]), RATIOS, RATIOS[:2])


def test_a_tail_is_the_mean_ratio_over_its_onsets():
    expected = np.log(np.mean([np.exp(RATIOS[onset:].sum(0)) for onset in range(4, 22)], 0))
    assert styles().ratios[Style.RANDOM_TAIL] == pytest.approx(expected, abs=1e-4)


def test_the_onset_is_where_the_tail_s_ratio_is_highest():
    tails = np.array([RATIOS[onset:].sum(0) for onset in range(23)])
    assert tails[styles().onsets[Style.RANDOM_TAIL], range(12)] == pytest.approx(tails[1:].max(0), abs=1e-5)


@pytest.mark.parametrize("people", [5, 50])
def test_the_ridge_inverse_is_the_inverse_with_few_people_or_many(people):
    z = RANDOM.normal(size=(10, people)).astype(np.float32)
    plain = np.linalg.inv(z @ z.T + 2 * np.eye(10))
    assert RidgeInverse(z, 2) @ np.eye(10) == pytest.approx(plain, abs=1e-5)
    assert RidgeInverse(z, 2).diagonal == pytest.approx(plain.diagonal(), abs=1e-5)


def test_a_prediction_is_a_ridge_regression_fitted_without_that_person():
    answers, weights = (ratings(40) - 1).T, np.ones(40)
    regression = fit_regression(answers, weights, 0.1)
    z = regression.standardised(answers)
    others, target = z[1:, 1:], z[0, 1:]
    slopes = np.linalg.solve(others @ others.T + (0.1 * 40 + 12) * np.eye(11), others @ target)
    assert regression.predict(answers, weights)[0, 0] == pytest.approx(slopes @ z[1:, 0], abs=1e-4)


def test_the_fit_is_the_correlation_with_the_expected_answers():
    survey, weights = survey_from(ratings()), np.ones(150)
    model = fit_content(survey.answers.T, survey.categories, weights, unwatched)
    expected = model.by_cell(model.chances @ np.arange(5)[:, None])[model.cells(survey.answers.T, weights)]
    varied = np.flatnonzero(survey.answers.std(1) > 1)
    plain = [np.corrcoef(survey.answers[person], expected[:, person])[0, 1] for person in varied]
    assert measure(model, survey, weights, unwatched).fit[varied] == pytest.approx(plain, abs=0.02)


@pytest.mark.parametrize("items", [250, 251, 300])
def test_the_own_mix_counts_a_long_straight_line_in_full(items):
    later = np.arange(items)[::-1, None]
    assert own_mix(np.full((items, 1), 2, np.int8), np.full((items, 1), 5)) == pytest.approx((later + 1) / (later + 5))
