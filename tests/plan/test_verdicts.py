from types import SimpleNamespace

import numpy as np
import pytest

from engine.base.errors import UnreadableFile
from engine.plan.defaults import DEFAULT_PLAN, DETECTOR_PLAN, open_plan, removing_failers, with_cut
from engine.plan.flow import flow_of
from engine.plan.matcher import Matcher, match
from engine.plan.plan import PLAN_FILE, Action
from engine.plan.verdicts import judge
from engine.signs.sign import Premise, Sign

LEVELS = {"minimal": 0.9, "moderate": 0.5, "extensive": 0.3}


def matches_of(plan=DEFAULT_PLAN, accepted=(), failed=0, checks=3, **values):
    """Of one record with these signs."""
    values |= {"checks_failed": failed, "checks_failed_share": failed / checks}
    signs = {
        key: value if isinstance(value, Sign) else Sign(key, np.array([float(value)]), levels=LEVELS)
        for key, value in values.items()
    }
    return match(plan, Matcher([None], SimpleNamespace(), signs, frozenset(accepted)))


def decided(*plan, **values):
    verdicts = judge(matches_of(*plan, **values))
    return int(verdicts.verdict[0]), verdicts.key_of(0)


KEPT, REMOVED, LEFT_OUT = range(3)


@pytest.mark.parametrize(
    ("signs", "expected"),
    [
        ({"probability": 0.1}, (KEPT, "")),
        ({"unfinished": 1, "probability": 0.9}, (LEFT_OUT, "unfinished")),
        ({"answered_share": 0.09}, (LEFT_OUT, "no_answers")),
        ({"seconds_per_rating": 0.9, "time_share": 0.8}, (REMOVED, "too_fast")),
        ({"seconds_per_rating": 1.9, "time_share": 0.3}, (REMOVED, "too_fast")),
        ({"seconds_per_rating": 1.9, "time_share": 0.4}, (KEPT, "")),
        ({"seconds_per_rating": 2.1, "time_share": 0.1}, (KEPT, "")),
        ({"failed": 2, "checks": 6}, (REMOVED, "failed_checks")),
        ({"failed": 2, "checks": 7}, (KEPT, "")),
        ({"failed": 1, "checks": 1}, (KEPT, "")),
        ({"probability": 0.5}, (REMOVED, "inattentive")),
        ({"probability": 0.3}, (KEPT, "")),
        ({"probability": 0.3, "failed": 1}, (REMOVED, "two_doubts")),
        ({"probability": 0.3, "failed": 1, "checks": 10}, (KEPT, "")),
    ],
)
def test_the_default_plan(signs, expected):
    assert decided(**signs) == expected


def test_a_doubt_is_not_met_by_someone_who_meets_its_stricter_rule():
    met = matches_of(failed=3, probability=0.9).met
    assert [key for key, flags in met.items() if flags[0]] == ["failed_checks", "inattentive"]


def test_signs_of_a_shared_computer_are_one_doubt():
    shared = {
        key: Sign(key, np.ones(1), shared_computer=np.ones(1, bool)) for key in ("same_address", "platform_score")
    }
    assert decided(**shared) == (KEPT, "")
    assert decided(**shared, failed=1) == (REMOVED, "two_doubts")


def test_a_sign_whose_premise_is_in_doubt_counts_once_that_is_accepted():
    fast = Sign("seconds_per_rating", np.array([0.1]), premise=Premise("times_too_short", np.ones(1, bool)))
    assert decided(seconds_per_rating=fast) == (KEPT, "")
    assert decided(seconds_per_rating=fast, accepted=["times_too_short"]) == (REMOVED, "too_fast")


def test_the_first_rule_decides():
    assert decided(failed=3, probability=0.9) == (REMOVED, "failed_checks")
    assert decided(DEFAULT_PLAN.swapping("failed_checks", "inattentive"), failed=3, probability=0.9)[1] == "inattentive"


def test_the_detector_s_plan_removes_by_nothing_else():
    assert decided(DETECTOR_PLAN, failed=3, seconds_per_rating=0.1, probability=0.4) == (KEPT, "")
    assert decided(with_cut(DETECTOR_PLAN, 0.4), probability=0.4) == (REMOVED, "inattentive")
    assert decided(removing_failers(DETECTOR_PLAN), failed=1, checks=10) == (REMOVED, "failed_checks")


def test_the_flow_has_only_the_rules_that_the_file_gives_something_to():
    matches = matches_of(DEFAULT_PLAN.acting("some_checks", Action.OFF), failed=3)
    steps = [(step.key, step.records, step.remaining) for step in flow_of(matches, judge(matches))]
    assert steps == [("failed_checks", 1, 0), ("some_checks", 0, 0)]


def test_a_plan_comes_back_from_its_file(tmp_path):
    PLAN_FILE.save(plan := with_cut(DEFAULT_PLAN, 0.25), tmp_path / "p.json")
    assert open_plan(str(tmp_path / "p.json")) == plan


def test_an_unknown_plan_is_refused():
    with pytest.raises(UnreadableFile, match="no plan"):
        open_plan("strict")
