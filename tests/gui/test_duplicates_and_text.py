import pytest
from PySide6.QtCore import Qt

from engine.mapping.mapping import Role
from gui.pages.results.duplicates import DuplicatesTab
from gui.pages.results.open_text import OpenTextTab
from tests.samples import plain_rows, read_rows, with_columns
from tests.signs.samples import QUESTION, honest_answers

FIRST, AGAIN, MASHER = 4, 90, 12


@pytest.fixture
def survey_file(write_rows):
    ids, answers = [f"AB{n:04}X" for n in range(150)], honest_answers(150)
    ids[AGAIN], answers[MASHER] = ids[FIRST], "fdbfdsbyxfb"
    return write_rows(with_columns(plain_rows(), workerId=ids, **{QUESTION: answers}))


def opened(user, path, kind):
    page = user.screen(path)
    inner = page.findChild(kind)
    page.tabs.setCurrentWidget(inner.parentWidget())
    user.wait()
    return inner


def removed(user):
    return user.survey.outcome.verdicts.removed[[FIRST, AGAIN]].tolist()


def test_a_set_is_shown_side_by_side(user, survey_file):
    comparison = opened(user, survey_file, DuplicatesTab).comparison
    assert [column.title for column in comparison.columns[2:]] == ["1. Row 6", "2. Row 92"]
    assert [column.text(0) for column in comparison.columns] == ["id", "≠", "p4", "p90"]


def test_only_what_differs_hides_the_shared_cells(user, survey_file):
    tab = opened(user, survey_file, DuplicatesTab)
    user.click(tab.differences)
    assert 14 not in tab.comparison.rows


def test_a_key_keeps_the_later_sitting_instead(user, survey_file):
    user.press(opened(user, survey_file, DuplicatesTab).sets, Qt.Key.Key_2)
    assert removed(user) == [True, False]


def test_one_undo_takes_back_the_choice_of_a_sitting(user, survey_file):
    user.press(opened(user, survey_file, DuplicatesTab).sets, Qt.Key.Key_2)
    assert removed(user) == [True, False]
    user.press(user.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert removed(user) == [False, True]


def test_a_set_can_be_kept_whole(user, survey_file):
    user.click(opened(user, survey_file, DuplicatesTab).keep_all)
    assert removed(user) == [False, False]


def test_the_poorest_answer_comes_first(user, survey_file):
    assert opened(user, survey_file, OpenTextTab).answer.toPlainText() == "fdbfdsbyxfb"


def test_a_key_removes_the_writer_and_moves_on(user, survey_file):
    tab = opened(user, survey_file, OpenTextTab)
    user.press(tab.table, Qt.Key.Key_R)
    assert user.survey.outcome.verdicts.key_of(MASHER) == "by_hand"
    assert tab.table.currentIndex().row() == 1


def test_a_column_that_the_user_says_is_no_open_text_is_not_judged(user, survey_file):
    user.drop(survey_file)
    step = user.select_column(15)
    step.editor.role.choose(Role.OTHER)
    user.click(user.wizard.finish_button)
    assert "poor_text" not in user.survey.screening.signs


def test_a_file_of_ids_and_text_goes_from_drop_to_export(user, write_rows):
    user.screen(write_rows([["id", QUESTION], *enumerate(["fdbfdsbyxfb", *honest_answers(60)])]))
    heading, masher, *_others = read_rows(user.export(user.survey, "out.csv"))
    assert masher[heading.index("heed_signs")] == "poor_text"
    assert float(masher[heading.index("heed_text_score")]) >= 3
