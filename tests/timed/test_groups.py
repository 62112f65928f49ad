import numpy as np
import pytest

from engine.base.errors import HeedError
from engine.timed.groups import groups_of
from engine.timed.settings import Settings
from tests.timed.samples import analysed, wide, with_column

BY_SCHOOL = Settings(group="school")


@pytest.fixture
def analysis(write_rows):
    return analysed(write_rows(with_column(wide(), "school", lambda n: ["North 10", "north 10", "North 9", ""][n % 4])))


def test_spellings_of_one_name_are_one_group_and_blanks_come_last(analysis):
    assert groups_of(analysis, BY_SCHOOL).names == ["North 9", "North 10", ""]
    assert groups_of(analysis, BY_SCHOOL).people.tolist() == [30, 60, 30]


def test_a_group_s_ability_is_the_mean_of_its_people_s(analysis):
    theta, groups = analysis.score_fit(BY_SCHOOL).theta[2::4], groups_of(analysis, BY_SCHOOL)
    assert groups.theta[0] == pytest.approx(theta.mean())


def test_a_group_s_error_counts_its_spread_and_its_people_s_errors(analysis):
    fit = analysis.score_fit(BY_SCHOOL)
    variance = fit.theta[2::4].var() + np.mean(fit.se_theta[2::4] ** 2)
    assert groups_of(analysis, BY_SCHOOL).se[0] == pytest.approx(np.sqrt(variance / 29))


def test_a_group_s_effort_is_its_share_of_rapid_answers(analysis):
    assert groups_of(analysis, BY_SCHOOL).rapid_share[0] == pytest.approx((analysis.flags[2::4] == 0).mean())


def test_the_groups_gains_add_up_to_the_mean_shift(analysis):
    groups = groups_of(analysis, BY_SCHOOL)
    assert np.average(groups.without_guesses - groups.with_guesses, weights=groups.people) == pytest.approx(
        analysis.mean_shift
    )


def test_an_unknown_column_is_refused_with_those_that_there_are(analysis):
    with pytest.raises(HeedError, match="It has “school”"):
        groups_of(analysis, Settings(group="class"))
