"""Each sentence, where it should appear and where it should not."""

from dataclasses import replace

import numpy as np
import pytest

from engine.reports.timed.findings import findings, headline
from engine.timed import models
from engine.timed.analysis import analyse
from engine.timed.models import ModelKind
from engine.timed.settings import ItemModel, Settings
from engine.timed.thresholds import Flagging, Rule
from tests.timed.samples import case, read, rows_of, simulated, wide

NO_THRESHOLD = Flagging(Rule.MIXTURE)


@pytest.fixture
def said(write_rows):
    def said(made, options=4, **settings):
        rows = made if isinstance(made, list) else rows_of(made)
        analysis = analyse(read(write_rows(rows), options), Settings(**settings))
        return " ".join([headline(analysis), *findings(analysis, Settings(**settings))])

    return said


def only_rapid(people, items=slice(None)):
    made = simulated()
    kept = made.flags[people, items].copy()
    made.flags[:] = 1
    made.flags[people, items] = kept
    return made


@pytest.mark.parametrize(
    "sentence",
    [
        "no clear tie",
        "were ever rapid",
        "Too few items",
        "did not converge",
        "above chance",
        "below chance",
        "too few to tell",
        "could be luck",
        "CUMP",
        "Judging by",
        "skipped",
        "Nobody was rapid",
        "cannot be compared",
        "too few answers",
        "no threshold",
        "Abler people do worse",
        "do not follow",
        "held fixed",
        "By your choice",
    ],
)
def test_an_ordinary_test_gets_no_warning(said, sentence):
    assert sentence not in said(simulated(correlation=0.8))


@pytest.mark.parametrize(
    ("correlation", "sentence"),
    [(0.8, "MIRT scores: effort goes with ability"), (-0.8, "abler people gave less effort"), (0, "no clear tie")],
)
def test_the_advice_follows_the_correlation(said, correlation, sentence):
    assert sentence in said(simulated(people=1_000, correlation=correlation))


def test_few_guessers_are_the_reason_whatever_the_correlation(said):
    assert "were ever rapid" in said(only_rapid(slice(20)))


def test_guessing_on_one_item_cannot_measure_effort(said):
    assert "Too few items have both" in said(only_rapid(slice(None), slice(1)))


def test_without_guessing_the_plain_model_is_advised_by_its_own_name(said):
    assert "Use the Rasch scores" in said(only_rapid(slice(0)), item_model=ItemModel.RASCH)


def test_without_guessing_nothing_is_said_of_guesses(said):
    assert "Leaving out" not in said(only_rapid(slice(0)))
    assert "Rapid answers" not in said(only_rapid(slice(0)))


def test_a_fit_that_did_not_converge_is_not_advised(said, monkeypatch):
    monkeypatch.setattr(models, "MAX_STEPS", 2)
    assert "The MIRT model did not converge" in said(simulated())
    assert "Use the MIRT" not in said(simulated())


def test_the_user_s_own_model_is_named(said):
    assert "the scores given are the 3PL model's" in said(simulated(), score_model=ModelKind.THREE_PL)


@pytest.mark.parametrize(
    ("rate", "options", "sentence"),
    [
        (0.25, 4, "do look like guesses"),
        (0.6, 4, "well above chance (25%)"),
        (0.02, 4, "well below chance (25%)"),
        (0, 8, "well below chance (12%)"),
        (0, 0, "earned 0% of the points"),
        (0.8, None, "above chance for any number of options"),
        (0.25, None, "for other answers to the same items"),
    ],
)
def test_rapid_accuracy_is_judged_against_chance(said, rate, options, sentence):
    assert sentence in said(simulated(guess_rate=rate), options)


def test_rapid_answers_as_good_as_the_rest_are_doubted(said):
    made = simulated()
    made.scores[made.flags == 0] = np.resize([1, 0, 1, 0, 1, 0, 1, 0, 1], (made.flags == 0).sum())
    made.scores[made.flags == 1] = np.resize([1, 0, 1, 0, 1], (made.flags == 1).sum())
    assert "about as often as other answers" in said(made, options=None)


def test_options_judged_by_accuracy_do_not_confirm_it(said):
    assert "look like guesses" not in said(simulated(), options=None)


def test_judged_options_are_not_mentioned_where_no_model_uses_them(said):
    assert "Judging by" not in said(simulated(), options=None, item_model=ItemModel.TWO_PL)


def test_cump_s_thresholds_are_not_confirmed_by_the_accuracy_that_chose_them(said):
    text = said(simulated(guess_rate=0.2), flagging=Flagging(Rule.CUMP))
    assert "no check on them" in text
    assert "look like guesses" not in text


def test_a_handful_of_rapid_answers_shows_nothing(said):
    assert "too few to tell" in said(only_rapid(slice(5)))


def test_a_gap_that_could_be_luck_is_called_so(said):
    made = only_rapid(slice(0))
    made.flags[:25, 0], made.scores[:25, 0] = 0, np.arange(25) < 10
    assert "the gap could be luck" in said(made)


def test_without_thresholds_nobody_is_said_to_have_given_effort(said):
    text = said(only_rapid(slice(0)), flagging=NO_THRESHOLD)
    assert text.startswith("The rule finds no threshold for any item")
    assert "Nobody was rapid" not in text


def reversed_item(answers):
    made = simulated(people=2_000)
    made.scores[:, 0] = made.theta < 0
    rows = rows_of(made)
    for row in rows[1 + answers :]:
        row[1:3] = "", ""
    return rows


def test_a_reversed_scored_item_is_named_without_blaming_a_key(said):
    assert "do worse on “r_1”. Check how the answers were scored" in said(reversed_item(2_000))


def test_a_reversed_keyed_item_blames_the_key(said):
    heading, *rows = reversed_item(2_000)
    assert "do worse on “r_1”. Check the key" in said([heading, ["key", *["1", ""] * 12], *rows])


def test_twenty_answers_do_not_condemn_an_item(said):
    assert "do worse" not in said(reversed_item(20))


def test_an_item_that_only_middling_people_get_right_does_not_fit(said):
    made = simulated(people=2_000, items=40)
    made.scores[:, 0] = np.abs(made.theta) < 0.7
    assert "“r_1” do not follow the model's curve" in said(made)


def test_booklets_with_common_items_can_be_compared(said):
    rows = wide()
    for n, row in enumerate(rows[1:]):
        row[1 + 32 * (n % 2) : 17 + 32 * (n % 2)] = [""] * 16
    assert "cannot be compared" not in said(rows)


def test_skips_are_not_called_answers():
    assert headline(case("rapid-omits")) == "5.5% of responses were rapid guesses or skips (110)"


def test_a_tiny_share_is_not_rounded_to_nothing():
    analysis = replace(case("control"), timed_counts=np.array([10**7]))
    assert headline(analysis).startswith("0.001%")


def test_rapid_answers_that_show_ability_put_the_verdicts_in_doubt(said):
    made = simulated(people=1_000, items=20, correlation=0)
    returned_to = np.random.default_rng(1).random(made.flags.shape) < 0.1
    made.flags[:] = ~returned_to
    assert "Many rapid answers are not guesses" in said(made, options=None)
    assert "were rapid on more than 10% of their items" in said(made, options=None)
    assert "Do not trust" not in said(made, options=None)


@pytest.mark.parametrize("seed", range(5))
def test_true_guesses_show_no_ability(said, seed):
    assert "Do not trust their scores" in said(simulated(seed, correlation=0.8))
