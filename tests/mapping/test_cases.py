"""Small made-up exports, one for each way in which a real one can mislead the guesser."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from engine.features.classic import classic_indices
from engine.mapping.doubts import DoubtKey
from engine.mapping.fingerprints import basis_of, fingerprints
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.reports.mapping import doubt_lines

CASES = Path(__file__).with_name("cases")
RIGHT = json.loads((CASES / "expected.json").read_text("utf-8"))


@cache
def read(name):
    table, mapping, _ = open_survey(CASES / name)
    return table, mapping, survey_of(table, mapping)[0]


def scales(name):
    mapping = read(name)[1]
    return [mapping.grids[number].scale for number in mapping.members()]


def cases_with(key):
    return pytest.mark.parametrize("name", [name for name, right in RIGHT.items() if key in right])


@cases_with("rows")
def test_every_record_is_read(name):
    assert len(read(name)[0]) == RIGHT[name]["rows"]


@cases_with("included")
def test_the_right_people_are_included(name):
    assert len(read(name)[2]) == RIGHT[name]["included"]


@cases_with("item_columns")
def test_the_ratings_are_found_and_nothing_else(name):
    assert read(name)[1].columns(Role.ITEM) == RIGHT[name]["item_columns"]


@cases_with("answers")
def test_every_grid_has_the_right_answers_in_order(name):
    answers = tuple(RIGHT[name]["answers"])
    accepted = [{answers}, {answers[::-1]}] if RIGHT[name].get("either_direction") else [{answers}]
    assert {scale.points for scale in scales(name)} in accepted


@cases_with("no_answer")
def test_opt_outs_are_known_as_such(name):
    assert set(RIGHT[name]["no_answer"]) <= set(scales(name)[0].missing)


@cases_with("median_seconds")
def test_the_time_is_found(name):
    assert np.nanmedian(read(name)[2].seconds) == RIGHT[name]["median_seconds"]


def test_a_stray_code_s_doubt_names_its_cell():
    table, mapping, _ = read("one-stray-7.csv")
    line = table.lines[table.columns[12].cells().index("7")]
    assert f"Row {line} has 7 under “q2_3”" in doubt_lines(mapping)[0]


def test_longstring_follows_the_order_shown():
    assert classic_indices(read("shuffled-items.csv")[2])[0]["longstring"][:3].tolist() == [6, 6, 6]


def test_another_question_s_order_is_not_applied_to_looped_items():
    assert read("qualtrics-loop-and-merge.csv")[2].order is None


def test_the_order_is_used_where_rows_have_their_own_tags():
    survey = read("qualtrics-order-with-row-tags.csv")[2]
    assert survey.as_seen(survey.answers)[:10].tolist() == [[item % 5 for item in range(24)]] * 10


def test_a_record_is_known_by_its_id_and_its_event():
    table, mapping, _ = read("redcap-id-per-event.csv")
    keys = fingerprints(table, basis_of(mapping))["id"].tolist()
    assert len(set(keys)) == 200


def test_code_and_text_headings_give_the_platform_id_and_time():
    mapping = read("limesurvey-code-and-text.csv")[1]
    assert mapping.platform == "LimeSurvey"
    assert [mapping.column(role) for role in (Role.ID, Role.START, Role.END)] == [0, 5, 6]


def test_question_times_are_times_and_no_questions():
    survey = read("limesurvey-question-times.csv")[2]
    assert survey.n_questions == 24
    assert survey.page_seconds.shape[1] == 24


def test_a_platform_s_zero_is_an_answer_where_it_behaves_as_one():
    assert {scale.points for scale in scales("unipark-zero-is-common.csv")} == {("0", "1", "2", "3")}


def test_a_platform_s_zero_that_is_taken_as_an_answer_is_asked_about():
    grid = read("unipark-zero-is-common.csv")[1].grids[0]
    assert [doubt.key for doubt in grid.doubt] == [DoubtKey.ZERO_AS_ANSWER]


def test_two_languages_make_one_scale():
    survey = read("two-languages.csv")[2]
    assert set(survey.categories) == {5}
    assert (survey.answers >= 0).all()
