import numpy as np
import pandas as pd
import pytest

from engine.plan.defaults import DETECTOR_PLAN, with_cut
from engine.reports.survey.groups import group_name, group_table, uneven_conditions
from engine.reports.survey.impact import shifted_means
from engine.study.decisions import Decisions
from engine.study.groups import groups_by
from engine.study.impact import Scales, impact_of, reversed_items
from tests.samples import outcome_of, plain_rows, ratings, with_columns


@pytest.fixture
def removing(write_rows):
    """An outcome in which exactly these records are removed."""

    def run(records, **columns):
        decisions = Decisions(with_cut(DETECTOR_PLAN, 1.0)).choosing([record + 2 for record in records], True)
        return outcome_of(write_rows(with_columns(plain_rows(), **columns)), decisions=decisions)

    return run


def impact(outcome):
    return impact_of(Scales(outcome.screening, reversed_items(outcome.screening, outcome.decisions)), outcome.verdicts)


def test_scale_figures_match_pandas(removing):
    outcome = removing(range(20))
    found = impact(outcome)
    keyed = pd.DataFrame(np.where(found.scales.reverse, 6 - ratings(), ratings())[20:])
    scales = [keyed.iloc[:, :6], keyed.iloc[:, 6:]]
    means = [scale.mean(axis=1) for scale in scales]
    assert found.after.alpha == pytest.approx([6 / 5 * (1 - s.var().sum() / s.sum(axis=1).var()) for s in scales])
    assert found.after.mean == pytest.approx([mean.mean() for mean in means])
    assert found.after.sd == pytest.approx([mean.std() for mean in means])
    assert found.after.correlations[0, 1] == pytest.approx(means[0].corr(means[1]))


def test_keying_can_be_overruled():
    screening = outcome_of().screening
    inferred = reversed_items(screening, Decisions())
    overruled = reversed_items(screening, Decisions(keying={screening.item_columns[0]: not inferred[0]}))
    assert np.flatnonzero(inferred != overruled).tolist() == [0]


def test_nobody_kept_is_no_error(removing):
    assert np.isnan(impact(removing(range(150))).after.alpha).all()


def test_a_mean_that_moves_by_over_a_tenth_of_an_sd_is_pointed_out(removing):
    reverse = impact(removing([])).scales.reverse
    lowest = np.argsort(np.where(reverse, 6 - ratings(), ratings())[:, :6].sum(1))[:15].tolist()
    assert shifted_means(impact(removing(lowest)))[0].startswith("The removals move the mean of “a”")


def test_a_small_move_is_not(removing):
    assert shifted_means(impact(removing([0, 1]))) == []


def test_removals_that_fall_on_one_condition_are_pointed_out(removing):
    (sentence,) = uneven_conditions(removing(range(0, 60, 3), Condition=["A", "B", "C"]))
    assert "40.0% of “A” against 0.0% of “B”" in sentence


def test_even_removals_are_not(removing):
    assert uneven_conditions(removing(range(21), Condition=["A", "B", "C"])) == []


def test_a_group_that_loses_more_than_the_rest_is_marked(removing):
    outcome = removing(range(0, 150, 6), vendor=["A", "B", "C"])
    assert group_table(outcome, groups_by(outcome.screening, 14)).rows[0] == ["A", "▲ higher", "50", "25", "50.0%"]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (range(18, 68), ["18 to 27", "28 to 37", "38 to 47", "48 to 57", "58 to 67"]),
        (["Male", "male ", "Male", "Female", ""], ["Male", "Female", "(blank)"]),
        (["10", "9", "9.0"], ["9", "10"]),
    ],
    ids=["ages are banded", "spellings are one group", "numbers go by size"],
)
def test_groups(removing, cells, names):
    assert [group_name(group) for group in groups_by(removing([], about=cells).screening, 14).groups] == names


def test_means_are_in_the_files_own_evenly_spaced_codes(write_rows):
    random = np.random.default_rng(0)
    answers = np.clip(random.normal(5, 2, (60, 1)) + random.normal(0, 1.5, (60, 8)), 0, 10).round(1)
    found = impact(outcome_of(write_rows([[f"trust_{n}" for n in range(8)], *answers.tolist()]))).before
    np.testing.assert_allclose([found.mean[0], found.sd[0]], [answers.mean(), answers.mean(1).std(ddof=1)], rtol=1e-4)
