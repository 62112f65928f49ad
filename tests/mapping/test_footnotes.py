import pytest

from engine.mapping.reuse import open_survey
from engine.mapping.rows import included_rows
from tests.samples import plain_rows, ratings

MEANS = ["", "", *ratings().mean(0).round(3)]
COUNTS = [["", f"gave {code}", *(ratings() == code).sum(0)] for code in range(1, 6)]
NOTE = ["Checked on Monday; see the other sheet", *[""] * 13]
MEDIANS = ["", "", *["3"] * 12]


def included(path):
    table, mapping, _ = open_survey(path)
    assert mapping.grids[0].scale.points == tuple("12345")
    return included_rows(table, mapping.rules).tolist()


@pytest.mark.parametrize("foot", [[MEANS], COUNTS, [NOTE], [[""] * 14, NOTE, MEANS, MEDIANS, *COUNTS]])
def test_what_stands_under_the_data_is_nobody(write_rows, foot):
    assert included(write_rows(plain_rows() + foot)) == list(range(150))


def test_means_are_known_in_a_file_without_ids(write_rows):
    assert included(write_rows([row[2:] for row in [*plain_rows(), MEANS]])) == list(range(150))


def test_answers_typed_in_without_an_id_are_a_person(write_rows):
    rows = plain_rows()
    rows[-1][:2] = "", ""
    assert len(included(write_rows(rows))) == 150


def test_a_last_person_who_answered_nothing_is_a_record(write_rows):
    assert len(included(write_rows([*plain_rows(), ["p150", *[""] * 13]]))) == 151


def test_a_later_group_that_was_asked_other_questions_are_people(write_rows):
    heading, *rows = (row[2:] for row in plain_rows())
    first, later = [row[:6] + [""] * 6 for row in rows[:110]], [[""] * 6 + row[6:] for row in rows[110:]]
    assert len(included(write_rows([heading, *first, [""] * 12, *later]))) == 150
