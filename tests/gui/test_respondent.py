import pytest

from gui.shell.places import Place
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows, with_columns
from tests.signs.samples import QUESTION, honest_answers

MARKED_UP = "<b>bold</b> & " + "a long and winding answer " * 30 + "to the end"


@pytest.fixture
def person(user, write_rows):
    """The page for a record of a survey with every kind of column."""
    columns = {
        "Please select 2 for this row": ["4", *["2"] * 9],
        QUESTION: ["fdbfdsbyxfb", MARKED_UP, *honest_answers(148)],
        "p1_Page Submit": ["3.5", "20.5", "20.5", "31.5"],
        "team": ["North", "South"],
    }
    user.screen(write_rows(with_columns(plain_rows(), **columns)))

    def page(record):
        user.survey.person = record
        return user.go(Place.RESPONDENT)

    return page


def rows_of(table):
    return [[column.text(row) for column in table.columns] for row in table.rows.tolist()]


def test_a_failed_check_is_shown_with_its_wording_and_answers(person):
    assert "✕ Failed “Please select 2 for this row”: gave “4”, not “2”." in person(0).profile.toPlainText()


def test_open_text_is_shown_with_its_question_and_finding(person):
    assert f"{QUESTION}\nfdbfdsbyxfb\n⚠ Random keys" in person(0).profile.toPlainText()


def test_a_long_answer_is_shown_whole_and_as_it_was_typed(person):
    assert MARKED_UP in person(1).profile.toPlainText()


def test_page_times_stand_beside_the_median(person):
    ((page, own, median),) = rows_of(person(0).pages)
    assert page == "p1_Page Submit"
    assert float(own.split()[0]) < 5 < 20 <= float(median.split()[0])


def test_other_columns_begin_with_the_person_s_own_answers(person):
    assert rows_of(person(1).others)[0] == ["team", "South"]


def test_a_laptop_s_screen_shows_at_least_sixteen_ratings(user):
    user.window.resize(1366, 768)
    user.screen(EXAMPLE_SURVEY)
    table = user.go(Place.RESPONDENT).table
    assert table.viewport().height() // table.rowHeight(0) >= 16
