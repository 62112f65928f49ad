"""What the data decide, where words and positions would mislead."""

import numpy as np
import pytest

from engine.mapping.doubts import Doubt, DoubtKey
from engine.mapping.mapping import Role
from tests.samples import plain_rows, ratings, read_survey, with_columns

ITEMS = list(range(2, 14))
AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


def doubt_keys(mapping):
    return {doubt.key for _name, doubts in mapping.doubts() for doubt in doubts}


def test_a_middle_answer_that_was_added_last_is_put_in_its_place(write_rows):
    mapping = read_survey(write_rows(plain_rows(400, lambda code: "12734"[code - 1])))[0]
    assert mapping.grids[0].scale.points == tuple("12734")


def test_a_top_code_that_behaves_like_no_opinion_is_asked_about(write_rows):
    mapping = read_survey(write_rows(plain_rows(400, lambda code: "12534"[code - 1])))[0]
    assert Doubt(DoubtKey.ORDER_CONTRADICTED, ("5",)) in mapping.grids[0].doubt


def test_words_overrule_codes_that_are_out_of_turn(write_rows):
    spelled = [f"{label} ({code})" for label, code in zip(AGREEMENT, "12845", strict=True)]
    survey = read_survey(write_rows(plain_rows(spell=lambda code: spelled[code - 1])))[1]
    assert np.array_equal(survey.answers + 1, ratings())


def test_counts_are_no_ratings_though_they_go_together(write_rows):
    random = np.random.default_rng(0)
    size = random.gamma(2, 0.3, 600)
    counts = {f"home_{n}": random.poisson(size) for n in range(6)}
    assert read_survey(write_rows(with_columns(plain_rows(600), **counts)))[0].columns(Role.ITEM) == ITEMS


def test_unrelated_codes_side_by_side_are_no_ratings(write_rows):
    random = np.random.default_rng(0)
    codes = {name: random.integers(1, 5, 150) for name in ("colour", "shop", "bus")}
    assert read_survey(write_rows(with_columns(plain_rows(), **codes)))[0].columns(Role.ITEM) == ITEMS


def test_a_close_call_is_asked_about(write_rows):
    random = np.random.default_rng(0)
    codes = {f"shop_{n}": random.integers(1, 5, 150) for n in range(3)}
    mapping = read_survey(write_rows(with_columns(plain_rows(), **codes)))[0]
    assert doubt_keys(mapping) == {DoubtKey.NOT_TAKEN_AS_RATINGS}


def test_a_few_typed_answers_do_not_hide_a_rating(write_rows):
    rows = plain_rows(spell=lambda code: AGREEMENT[code - 1])
    for person, typed in enumerate(("it depends", "my cat", "ask later", "huh", "see above", "pass"), 1):
        rows[person][2] = typed
    mapping = read_survey(write_rows(rows))[0]
    assert mapping.columns(Role.ITEM) == ITEMS
    assert mapping.grid_of(2).scale.points == AGREEMENT


def test_a_scale_without_a_middle_does_not_get_another_grid_s(write_rows):
    rows = plain_rows(spell=lambda code: AGREEMENT[code - 1])
    for row in rows[1:]:
        row[8:] = ["Agree" if cell == "Neutral" else cell for cell in row[8:]]
    assert read_survey(write_rows(rows))[1].categories.tolist() == [5] * 6 + [4] * 6


def test_not_sure_is_no_answer_beside_a_true_middle(write_rows):
    rows = plain_rows(spell=lambda code: AGREEMENT[code - 1])
    for row in rows[1::9]:
        row[3] = "Not sure"
    assert read_survey(write_rows(rows))[0].grid_of(3).scale.points == AGREEMENT


def test_a_row_on_which_nobody_went_high_stays_in_its_grid(write_rows):
    rows = plain_rows()
    for row in rows[1:]:
        row[7] = "1" if row[7] in "123" else "2"
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == ITEMS


def test_a_mean_beside_some_ratings_does_not_hide_them(write_rows):
    rows = [[*row[:3], f"{np.mean(row[:3]):.4f}"] for row in ratings(40).tolist()]
    assert read_survey(write_rows([["bus", "tram", "train", "all"], *rows]))[0].columns(Role.ITEM) == [0, 1, 2]


def test_contented_people_s_ratings_are_found_in_a_small_sample(write_rows):
    answers = np.clip(np.random.default_rng(0).normal(5.8, 0.9, (30, 8)).round(), 1, 7).astype(int)
    rows = [["bus", "tram", "train", "ferry", "taxi", "bike", "metro", "cable"], *answers.tolist()]
    assert len(read_survey(write_rows(rows))[0].columns(Role.ITEM)) == 8


def test_a_pilot_of_previews_shows_what_its_columns_are(write_rows):
    rows = with_columns(plain_rows(), Status=["IP Address", *["Survey Preview"] * 149])
    assert read_survey(write_rows(rows))[0].grids[0].scale.points == tuple("12345")


def test_ratings_named_like_page_times_are_ratings_despite_a_99(write_rows):
    rows = plain_rows()
    rows[0][2:] = [f"T_p9_{number}" for number in range(1, 13)]
    rows[5][2:] = ["99"] * 12
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == ITEMS


def test_a_rating_with_worded_ends_may_be_called_a_score(write_rows):
    ends = {1: "Not at all - 1", 5: "Extremely - 5"}
    rows = plain_rows(spell=lambda code: ends.get(code, str(code)))
    rows[0][2:] = [f"{number}_ai_score" for number in range(1, 13)]
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == ITEMS


def test_a_ranking_beside_ratings_on_the_same_numbers_is_left_alone(write_rows):
    ranks = np.random.default_rng(0).permuted(np.tile(np.arange(1, 6), (150, 1)), axis=1)
    rows = [[f"Q{number}" for number in range(17)], *np.hstack([ratings(), ranks]).tolist()]
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == list(range(12))


def test_two_rows_of_a_question_that_go_together_are_ratings(write_rows):
    rows = [["LP03_01", "LP03_02"], *ratings()[:, :2].tolist()]
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == [0, 1]


def test_a_quiz_of_true_false_and_do_not_know_is_no_grid(write_rows):
    quiz = {f"know{n}": np.random.default_rng(n).integers(1, 4, 150) for n in range(6)}
    assert read_survey(write_rows(with_columns(plain_rows(), **quiz)))[0].columns(Role.ITEM) == ITEMS


def test_three_counts_with_one_prefix_are_known_by_their_wording(write_rows):
    counts = {
        f"How many trips do you make? [{way}]": ratings()[::-1, n] for n, way in enumerate(("bus", "car", "ship"))
    }
    assert read_survey(write_rows(with_columns(plain_rows(), **counts)))[0].columns(Role.ITEM) == ITEMS


@pytest.mark.parametrize("brands", ["12345", ("Zorp", "Blix", "Quam", "Fenn")])
def test_first_second_and_third_mentions_are_no_grid(write_rows, brands):
    random = np.random.default_rng(0)
    named = [[*random.permutation(list(brands))[: random.integers(1, 4)], "", ""][:3] for _person in range(150)]
    slots = {f"brand_{n}": cells for n, cells in enumerate(zip(*named, strict=True))}
    assert read_survey(write_rows(with_columns(plain_rows(), **slots)))[0].columns(Role.ITEM) == ITEMS


def test_a_yes_or_no_among_a_section_s_ratings_is_left_alone(write_rows):
    rows = plain_rows(spell=lambda code: f"{code} - {AGREEMENT[code - 1]}")
    for row in rows[1:]:
        row[4] = "1 - Yes" if row[4][0] in "123" else "2 - No"
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == [2, 3, *range(5, 14)]


def test_a_label_mistyped_in_one_question_is_the_same_answer(write_rows):
    rows = plain_rows(spell=lambda code: AGREEMENT[code - 1])
    for row in rows[1:]:
        row[4] = row[4].replace("Strongly", "Stongly")
    assert np.array_equal(read_survey(write_rows(rows))[1].answers + 1, ratings())


def test_neighbouring_grids_keep_their_own_worded_ends(write_rows):
    rows = plain_rows()
    rows[0][2:] = [f"Question {letter}" for letter in "abcdefghijkl"]
    ends = [{"1": "Not at all likely", "5": "Very likely"}] * 6 + [{"1": "Very bad", "5": "Very good"}] * 6
    for row in rows[1:]:
        row[2:] = [words.get(cell, cell) for words, cell in zip(ends, row[2:], strict=True)]
    assert np.array_equal(read_survey(write_rows(rows))[1].answers + 1, ratings())


def test_reversed_copies_are_known_in_a_small_sample(write_rows):
    copies = {f"r_{item}": 6 - ratings(25)[:, item] for item in range(4)}
    assert read_survey(write_rows(with_columns(plain_rows(25), **copies)))[0].columns(Role.ITEM) == ITEMS


@pytest.mark.parametrize("refused", ["-1", "a", ".b"])
def test_a_code_for_refusing_does_not_make_yes_and_no_a_scale(write_rows, refused):
    rows = plain_rows(300)
    two_way = {f"owns_{n}": np.where(ratings(300)[:, n] > 3, "1", "2").tolist() for n in range(6)}
    rows = with_columns(rows, **two_way)
    for row in rows[1::20]:
        row[8:] = [refused] * 12
    mapping = read_survey(write_rows(rows))[0]
    assert mapping.columns(Role.ITEM) == ITEMS
    assert mapping.grid_of(8).scale.points == tuple("12345")


def test_a_bare_code_that_goes_with_the_items_only_weakly_is_asked_about(write_rows):
    random = np.random.default_rng(0)
    outlook = np.where(random.random(600) < 0.5, ratings(600)[:, 0] + 1, random.integers(1, 8, 600))
    mapping = read_survey(write_rows(with_columns(plain_rows(600), outlook=outlook)))[0]
    assert (mapping.columns(Role.ITEM), doubt_keys(mapping)) == (ITEMS, {DoubtKey.PERHAPS_A_RATING})


def test_typed_lengths_of_time_are_no_ratings(write_rows):
    typed = np.array(["0h", "30 min", "1h30", "2 hours", "3h"])[ratings()[::-1, :3] - 1]
    times = dict(zip(("sleep", "sport", "screen"), typed.T.tolist(), strict=True))
    assert read_survey(write_rows(with_columns(plain_rows(), **times)))[0].columns(Role.ITEM) == ITEMS
