import pytest

from tests.samples import outcome_of


@pytest.fixture(scope="module")
def outcome():
    return outcome_of()


@pytest.mark.parametrize(
    ("rule", "planted"), [("preview", 2), ("no_consent", 2), ("unfinished", 7), ("duplicate", 3), ("same_address", 2)]
)
def test_the_example_s_planted_cases_are_found_and_no_others(outcome, rule, planted):
    assert outcome.matches.met[rule].sum() == planted


@pytest.mark.parametrize("rule", ["too_fast", "failed_checks", "inattentive", "some_checks", "poor_text", "two_doubts"])
def test_the_example_shows_a_rule_at_work(outcome, rule):
    assert outcome.matches.met[rule].any()
