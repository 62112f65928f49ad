import math
import statistics
from itertools import groupby, pairwise

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.stats import chi2

from engine.base.errors import TooLittleData
from engine.features.ozaki import PREDICTORS, chi_square_p, choose_window, predictors, upper_whisker
from tests.samples import ratings, survey_from


def of_pattern(pattern):
    others = ratings(60, 2, 6)[:, : len(pattern)]
    return {
        name: values[0] for name, values in predictors(survey_from([pattern, *others]), np.arange(len(pattern))).items()
    }


def test_the_paper_s_example_of_adjacent_steps():
    found = of_pattern([1, 2, 3, 4, 2, 1])
    assert found["AC"] == pytest.approx(5 * 4 / 6)
    assert found["MAC"] == pytest.approx(5 * 3 / 6)


@pytest.mark.parametrize(
    ("pattern", "longest", "two", "three", "steps", "run"),
    [
        ([2, 2, 2, 2, 3, 3, 2, 2, 2], 4, 1, 1, 2, 1),
        ([4, 5, 4, 5, 4, 5, 4, 5, 5, 5], 3, 1, 1, 7, 7),
        ([1, 2, 3, 4, 5, 4, 3, 2], 1, 0, 0, 7, 7),
        ([1, 3, 5, 5, 3, 1], 2, 0, 1, 0, 0),
        ([3, 3, 0, 3, 3, 3], 5, 1, 1, 0, 0),
    ],
)
def test_the_paper_s_patterns(pattern, longest, two, three, steps, run):
    found, count = of_pattern(pattern), np.count_nonzero(pattern)
    expected = (longest / count, two, three, 5 * steps / count, 5 * run / count)
    assert tuple(found[name] for name in ("LS", "R2C", "R3C", "AC", "MAC")) == pytest.approx(expected)


def test_all_thirteen_against_a_plain_calculation():
    answers = np.vstack([ratings(80), [[4] * 12]]).astype(int)
    seconds = [*range(100, 180), 5_000]
    found = predictors(survey_from(answers, seconds=seconds, n_questions=40), np.arange(12))
    varied = np.array([row for row in answers if len(set(row)) > 1])
    correlations = np.corrcoef(varied.T) - 2 * np.eye(12)
    pair = list(np.unravel_index(correlations.argmax(), (12, 12)))
    for person, row in enumerate(answers):
        whole, two = (
            mahalanobis(row[i], varied[:, i].mean(0), np.linalg.inv(np.cov(varied[:, i].T))) ** 2
            for i in (list(range(12)), pair)
        )
        steps = [abs(a - b) == 1 for a, b in pairwise(row)]
        expected = [
            max(len(list(run)) for _, run in groupby(row)) / 12,
            int(len(set(row)) <= 2),
            int(len(set(row)) <= 3),
            5 * sum(steps) / 12,
            5 * max((len(list(run)) for step, run in groupby(steps) if step), default=0) / 12,
            whole / 144,
            chi2.sf(whole, 12),
            two / 4,
            math.exp(-two / 2),
            np.abs(row - answers.mean(0)).sum() / (12 * 5),
            min(seconds[person], 179) / 40,
            statistics.median(seconds),
            40,
        ]
        assert [found[name][person] for name in PREDICTORS] == pytest.approx(expected)


def test_the_whisker_uses_tukey_s_hinges():
    # The hinges are 2 and 5, so the fence is at 9.5. Interpolated quartiles would put it at 8.5.
    assert upper_whisker(np.array([1, 2, 3, 4, 5, 9.0])) == 9
    assert upper_whisker(np.array([1, 2, 3, 4, 5, 10.0])) == 5


def test_a_constant_item_takes_no_part_in_the_distance():
    answers = np.array([row for row in ratings(80) if len(set(row)) > 1])
    with_constant = predictors(survey_from(np.c_[answers, np.full(len(answers), 3)]), np.arange(13))
    assert with_constant["maha_p"] == pytest.approx(predictors(survey_from(answers), np.arange(12))["maha_p"])


def test_blanks_use_the_items_that_were_answered():
    answers = ratings(80).copy()
    answers[0, :2], answers[1] = 0, 0
    found = predictors(survey_from(answers), np.arange(12))
    assert found["maha_p"][0] == pytest.approx(chi2.sf(found["maha"][0] * 100, 10))
    assert all(np.isnan(found[name][1]) for name in ("LS", "R2C", "AC", "maha", "absdevi"))


def test_a_window_of_straight_lines_gives_its_reason():
    with pytest.raises(TooLittleData, match="Move the window"):
        predictors(survey_from([[3] * 12] * 30), np.arange(12))


def test_the_window_prefers_one_scale_length_and_reversed_items_and_can_be_moved():
    random = np.random.default_rng(0)
    same = np.clip(random.integers(1, 6, (200, 1)) + random.integers(-1, 2, (200, 36)), 1, 5)
    same[:, 13:24:2] = 6 - same[:, 13:24:2]
    assert choose_window(survey_from(same))[0] in (12, 13)
    assert choose_window(survey_from(same, [5] * 18 + [7] * 18))[0] in (6, 18)
    assert choose_window(survey_from(same, window_start=33, window_length=6)).tolist() == list(range(30, 36))


def test_the_chi_square_tail_is_scipy_s():
    values, freedom = np.meshgrid([0, 1e-9, 0.3, 1, 7, 40, 250, 900, np.nan], [1, 2, 3, 4, 11, 12, 199, 200])
    found = chi_square_p(values.ravel(), freedom.ravel())
    np.testing.assert_allclose(found, chi2.sf(values, freedom).ravel(), rtol=1e-11)
