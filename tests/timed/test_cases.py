"""The right result for each file in cases/, as cases/expected.json gives it."""

import json

import numpy as np
import pytest

from engine.cli.commands import WindowServices, run
from engine.reports.timed.findings import findings
from engine.timed.layout import Doubt
from engine.timed.models import ModelKind
from engine.timed.settings import Settings
from tests.samples import read_rows
from tests.timed.samples import CASES, case, layout_of


@pytest.fixture
def heed_test(tmp_path, capsys):
    def heed_test(name, *options):
        """What it printed."""
        run(["test", str(CASES / f"{name}.csv"), "--out", str(tmp_path), *options], WindowServices(None, None))
        return "".join(capsys.readouterr())

    return heed_test


def column(path, name):
    heading, *rows = read_rows(path)
    return [row[heading.index(name)] for row in rows]


def said(name, options=None):
    return " ".join(findings(case(name, options), Settings()))


def test_the_control_has_110_rapid_answers():
    assert case("control").rapid_total == 110


def test_the_control_has_19_people_flagged():
    assert case("control").untrusted(Settings()).sum() == 19


@pytest.mark.parametrize(
    "name",
    ["log-times", "log-seconds-named", "long-y", "long-assist", "long-trial-rows-missed", "true-false-raw-beats-score"],
)
def test_the_same_data_in_another_form_give_the_control_s_results(name):
    np.testing.assert_array_equal(case(name).flags, case("control").flags)
    np.testing.assert_allclose(case(name).score_fit(Settings()).theta, case("control").score_fit(Settings()).theta)


def test_few_guessers_is_given_as_the_reason_beside_a_strong_tie():
    assert "only 24 people were ever rapid" in said("few-guessers-strong-tie")
    assert "no clear tie" not in said("few-guessers-strong-tie")


def test_constructed_items_cannot_be_guessed_and_that_is_said():
    assert not case("constructed-items").fits[ModelKind.THREE_PL].items.c.any()
    assert "10 items that cannot be guessed (c = 0)" in said("constructed-items")


def test_scored_columns_are_taken_before_raw_true_and_false():
    assert [name[-1] in "SC" for name in case("true-false-raw-beats-score").responses.names] == [True] * 10


def test_pisa_s_labels_give_the_control_less_ten_answers():
    scores, control = case("pisa-labels").responses.scores, case("control").responses.scores
    assert (scores < 0).sum() == 10
    np.testing.assert_array_equal(scores[scores >= 0], control[scores >= 0])


def test_minutes_are_read_as_minutes_with_a_doubt():
    assert case("minutes").responses.seconds[0, 3] == pytest.approx(29, abs=0.1)
    assert Doubt.MINUTES in case("minutes").responses.layout.doubts


def test_people_coded_9_and_10000_are_not_scored():
    assert case("missing-9-10000").responses.unscored["no_answers"].tolist() == [0, 1, 2]
    assert case("missing-9-10000").untrusted(Settings()).sum() == 19


def test_9_among_options_1_to_4_is_missing_and_no_option(heed_test, tmp_path):
    heed_test("9-missing", "--key", "111111")
    assert column(tmp_path / "items.csv", "options") == ["4"] * 6
    assert column(tmp_path / "persons.csv", "answered")[0] == "4"


def test_zero_whole_seconds_are_rapid():
    assert case("zero-seconds").untrusted(Settings()).sum() == 8


def test_rapid_omissions_flag_the_control_s_people():
    np.testing.assert_array_equal(case("rapid-omits").untrusted(Settings()), case("control").untrusted(Settings()))


@pytest.mark.parametrize("options", [None, 4])
def test_rapid_answers_that_are_never_right_are_below_chance(options):
    assert "below chance" in said("rapid-never-right", options)
    assert "look like guesses" not in said("rapid-never-right", options)


def test_a_key_that_matches_nothing_is_refused_by_name(heed_test, tmp_path):
    assert "For “answer_0” it is “1”" in heed_test("key-matches-nothing", "--key", "111111")
    assert not (tmp_path / "persons.csv").exists()


def test_a_key_of_true_and_false_is_used(heed_test, tmp_path):
    heed_test("true-false-key", "--key", "True,False,True,False,True,True", "--rule", "fixed", "--seconds", "0")
    assert float(column(tmp_path / "items.csv", "accuracy_effortful")[1]) == pytest.approx(36 / 60)


def test_booklets_that_share_no_item_cannot_be_compared():
    assert "2 sets that share no item" in said("unlinked-booklets")


def test_people_with_one_answer_are_marked_and_get_no_score(heed_test, tmp_path):
    heed_test("one-answer-only")
    assert column(tmp_path / "persons.csv", "heed_status").count("not scored: too few answers") == 20
    assert column(tmp_path / "persons.csv", "theta").count("") == 20


def test_partial_credit_is_scored():
    assert case("partial-credit").fits[ModelKind.MIRT].items.has_step.sum(1).tolist() == [1, 1, 1, 2, 1, 1, 1, 2, 1, 1]


def test_half_points_are_partial_credit():
    halves, wholes = (case(name).score_fit(Settings()).theta for name in ("half-points", "partial-credit"))
    np.testing.assert_array_equal(halves, wholes)


def test_ratings_are_offered_as_a_survey(heed_test):
    assert Doubt.RATINGS in layout_of(CASES / "likert.csv").doubts
    assert "Open it as a survey" in heed_test("likert")


def test_two_sittings_are_refused_with_the_column_that_tells_them_apart(heed_test):
    assert "“run” tells such rows apart (“pre”, “post”)" in heed_test("long-pre-post")


def test_the_user_picks_a_sitting(heed_test, tmp_path):
    heed_test("long-pre-post", "--where", "run=post")
    assert json.loads((tmp_path / "fit.json").read_text())["people"] == 60
