from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import HeedError
from engine.tables.read import read_table
from engine.timed.answer_cells import Response
from engine.timed.editing import with_answer_codes, with_codes, with_keys, with_scores
from engine.timed.layout import RowFilter
from engine.timed.responses import responses_of
from tests.timed.samples import SCORES, SECONDS, is_the_example, layout_of, read, wide


def with_blanks():
    """The first person skipped item 2 in a second, left item 3 without a time, and stopped after item 20."""
    rows = wide()
    rows[1][3:7], rows[1][41:] = ["", 1, "", ""], [""] * 8
    return rows


def read_as(path, **changes):
    return responses_of(read_table(path), replace(layout_of(path), **changes))


def test_a_blank_with_a_time_was_omitted(write_rows):
    assert read(write_rows(with_blanks())).kinds[0, 1] == Response.OMITTED


def test_a_blank_in_the_middle_of_everyone_s_test_was_omitted(write_rows):
    assert read(write_rows(with_blanks())).kinds[0, 2] == Response.OMITTED


def test_blanks_at_the_end_were_not_reached(write_rows):
    assert read(write_rows(with_blanks())).kinds[0, 20:].tolist() == [Response.NOT_REACHED] * 4


def test_another_booklet_s_items_were_not_given(write_rows):
    rows = wide()
    for n, row in enumerate(rows[1:]):
        row[1 + 16 * (n % 3) : 17 + 16 * (n % 3)] = [""] * 16
    assert set(read(write_rows(rows)).counts[Response.NOT_GIVEN]) == {8}


def test_no_blank_is_wrong_unless_asked(write_rows):
    assert (read(write_rows(with_blanks())).scores[0] < 0).sum() == 6


def test_omissions_can_be_wrong_while_unreached_items_are_not(write_rows):
    assert read_as(write_rows(with_blanks()), omitted_is_wrong=True).scores[0, [1, 2, 23]].tolist() == [0, 0, -1]


def test_unreached_items_can_be_wrong(write_rows):
    assert read_as(write_rows(with_blanks()), not_reached_is_wrong=True).scores[0, [1, 23]].tolist() == [-1, 0]


def test_an_omission_s_time_can_be_ignored(write_rows):
    assert np.isnan(read_as(write_rows(with_blanks()), omissions_are_timed=False).seconds[0, 1])


def test_someone_without_any_time_is_not_scored(write_rows):
    rows = wide()
    rows[3][2::2] = [0] * 24
    assert read(write_rows(rows)).unscored["no_times"].tolist() == [2]


def test_a_filter_leaves_rows_of_a_wide_file_unscored(write_rows):
    found = read_as(write_rows(wide()), filters=(RowFilter("id", ("p1", "p5"), keep=False),))
    assert found.unscored["chosen"].tolist() == [1, 5]


def test_a_filter_that_leaves_nothing_is_refused(write_rows):
    with pytest.raises(HeedError, match="leaves no row"):
        read_as(write_rows(wide()), filters=(RowFilter("id", ("nobody",)),))


def test_a_saved_layout_finds_columns_that_moved_and_changed_case(write_rows):
    later = write_rows([row[::-1] for row in wide("R_{}", "T_{}")], "later.csv")
    assert is_the_example(responses_of(read_table(later), layout_of(write_rows(wide()))))


def test_a_saved_layout_names_a_column_that_is_gone(write_rows):
    later = write_rows([row[:-1] for row in wide()], "later.csv")
    with pytest.raises(HeedError, match="no column “t_24”"):
        responses_of(read_table(later), layout_of(write_rows(wide())))


def test_a_score_that_the_layout_does_not_know_is_refused_by_row(write_rows):
    rows, layout = wide(), layout_of(write_rows(wide()))
    rows[7][1] = 2
    with pytest.raises(HeedError, match=r"Row 8 .* should be 0, 1 or blank"):
        responses_of(read_table(write_rows(rows)), layout)


def test_a_given_code_that_is_an_ordinary_time_stays_a_time(write_rows):
    path = write_rows(wide(seconds=np.ceil(SECONDS / 3)))
    assert with_codes(read_table(path), layout_of(path), ["9", "10000"]).missing_times == (10000,)


def test_a_new_code_turns_choices_back_into_scores(write_rows):
    path = write_rows(wide(scores=np.where(SECONDS < 15, "zz", SCORES.astype(str))))
    assert {item.key for item in with_answer_codes(read_table(path), layout_of(path), ["zz"]).items} == {None}


def test_scores_from_1_can_be_declared(write_rows):
    path = write_rows(wide(scores=SCORES + 1))
    assert is_the_example(responses_of(read_table(path), with_scores(read_table(path), layout_of(path))))


def test_one_wrong_letter_in_a_key_is_refused(write_rows):
    path = write_rows(wide(scores=np.array(["A", "B"])[SCORES]))
    with pytest.raises(HeedError, match="matches no answer to “r_24”"):
        responses_of(read_table(path), with_keys(read_table(path), layout_of(path), [*"B" * 23, "X"]))
