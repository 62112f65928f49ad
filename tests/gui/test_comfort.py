"""What makes the window comfortable: room for people, the user's own columns, remembered sizes, and languages."""

import pytest
from PySide6.QtCore import QPoint, QSize, Qt

from engine.base.language import set_language
from engine.base.suffixes import STUDY
from engine.reports.figures import Figures
from engine.study.study_file import STUDY_FILE
from gui.base import theme
from gui.shell.places import Place
from gui.widgets.controls import Chooser
from gui.widgets.table import TableView
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows

LAPTOP = QSize(1366, 700)
"""A 1366 × 768 screen, less the task bar and the title bar."""


@pytest.fixture
def results(user):
    user.window.resize(LAPTOP)
    return user.screen(EXAMPLE_SURVEY)


@pytest.fixture
def speak(user, qtbot):
    def choose(code, first_place):
        user.window.choose_language(code)
        qtbot.waitUntil(lambda: user.window.rail.item(0).text() == first_place)
        user.wait()

    yield choose
    set_language("en")


def show_column(user, people, heading):
    dialog = people.own_columns.choose()
    dialog.search.setText(heading.upper())
    user.tick(dialog.columns, next(n for n in range(dialog.columns.count()) if not dialog.columns.isRowHidden(n)), True)
    user.click(dialog.save_button)


def test_a_laptop_shows_fourteen_people(results):
    table = results.people.table
    assert table.viewport().height() // table.rowHeight(0) >= 14


@pytest.mark.parametrize(("code", "first_place"), [("en", "Start"), ("ja", "スタート")])
def test_every_place_fits_a_laptop(user, results, speak, code, first_place):
    speak(code, first_place)
    for place in Place:
        user.go(place)
    assert user.window.size() == LAPTOP


def test_the_longest_verdict_is_not_cut_short(user, results):
    table = results.people.table
    user.survey.choose([table.current()], True)
    assert table.fontMetrics().horizontalAdvance(table.columns[1].text(table.current())) < table.columnWidth(1) - 10


def test_an_own_column_is_shown_and_saved(user, results):
    show_column(user, results.people, "department")
    user.answers.append(f"study{STUDY}")
    user.window.workspace.save()
    user.wait()
    assert "department" in [column.title for column in results.people.table.columns]
    assert STUDY_FILE.load(user.folder / f"study{STUDY}").own_columns == ("department",)


def test_filtering_by_an_own_column_lists_only_that_value(user, results):
    people = results.people
    show_column(user, people, "department")
    people.own_columns.list_choices()
    people.own_columns.actions()[-1].menu().actions()[1].trigger()
    shown = people.table.columns[-2]
    (value,) = {shown.text(record) for record in people.table.rows}
    assert shown.title == f"department = {value}"


def test_taking_a_column_away_lifts_its_filter(user, results):
    people, everyone = results.people, len(results.people.table.rows)
    show_column(user, people, "department")
    people.own_columns.list_choices()
    people.own_columns.actions()[-1].menu().actions()[1].trigger()
    user.survey.undo.undo()
    assert len(people.table.rows) == everyone


def test_panes_keep_their_size_in_the_next_run(user, results):
    results.splitter.moveSplitter(420, 1)
    width = results.plan.width()
    user.window.close()
    user.start().resize(LAPTOP)
    assert user.screen(EXAMPLE_SURVEY).plan.width() == width


def test_the_language_changes_at_once_and_keeps_the_work(user, results, speak):
    user.survey.choose([0], True)
    speak("ja", "スタート")
    assert "除外" in user.window.navigator.currentWidget().headline.text()
    assert user.window.menuBar().actions()[0].text().startswith("ファイル")
    assert user.survey.undo.canUndo()


def test_shortcuts_work_after_the_language_has_changed(user, results, speak):
    speak("ja", "スタート")
    user.window.activateWindow()
    user.press(user.window.rail, Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    assert user.window.navigator.place == Place.START


def test_an_open_wizard_changes_language_at_its_step(user, speak):
    user.drop(EXAMPLE_SURVEY)
    draft = user.wizard.draft
    user.wizard.tabs.setCurrentIndex(2)
    speak("ja", "スタート")
    assert user.wizard.draft is draft
    assert user.wizard.tabs.currentIndex() == 2
    assert user.wizard.finish_button.text() != "Finish"


def test_a_simulation_outlasts_a_change_of_language(user, speak):
    page = user.go(Place.SIMULATION)
    for box in page.lists.values():
        box.setText(box.text().split(",")[0])
    for name, number in {"replications": 1, "people": 200, "items": 10}.items():
        page.numbers[name].setValue(number)
    user.click(page.run_button)
    simulation = page.simulation
    speak("ja", "スタート")
    assert user.window.navigator.currentWidget().simulation is simulation


def test_icons_follow_the_theme(user, qapp):
    light = user.window.navigator.page(Place.START).example_button.icon().pixmap(16).toImage()
    theme.apply(qapp, theme.DARK)
    dark = user.window.navigator.page(Place.START).example_button.icon().pixmap(16).toImage()
    theme.apply(qapp, theme.LIGHT)
    assert dark != light


def test_a_laptop_shows_reasons_beside_long_ids_without_scrolling(user, write_rows):
    user.window.resize(LAPTOP)
    rows = plain_rows(120)
    for number, cells in enumerate(rows[1:]):
        cells[0] = f"R_{number * 2654435761:024x}"
    table = user.screen(write_rows(rows)).people.table
    assert table.columns[0].text(0).startswith("R_")
    assert table.horizontalScrollBar().maximum() == 0
    assert table.columnWidth(len(table.columns) - 1) > 0.3 * table.viewport().width()


@pytest.fixture
def table(qtbot, themed):
    made = TableView("Scales")
    qtbot.addWidget(made)
    made.resize(420, 200)
    made.show_figures(Figures(["Scale", "Mean", "SD"], [["How far do you agree? " * 3, "4.45 → 4.46", "0.56"]] * 60))
    return made


def test_a_long_name_gives_way_to_the_figures_and_takes_the_room_back(table):
    table.show()
    narrow = table.columnWidth(0)
    assert table.horizontalHeader().length() <= table.viewport().width()
    table.resize(900, 200)
    assert table.columnWidth(0) > narrow


def test_a_width_that_was_dragged_is_kept(table, qtbot):
    table.show()
    header, edge = table.horizontalHeader().viewport(), table.columnWidth(0)
    qtbot.mousePress(header, Qt.MouseButton.LeftButton, pos=QPoint(edge - 1, 8))
    qtbot.mouseMove(header, QPoint(edge - 61, 8))
    qtbot.mouseRelease(header, Qt.MouseButton.LeftButton, pos=QPoint(edge - 61, 8))
    table.resize(900, 200)
    assert table.columnWidth(0) == edge - 60


def test_the_chosen_row_stays_in_view_as_the_table_shrinks(table):
    table.resize(420, 400)
    table.select(40)
    table.show()
    table.resize(420, 200)
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())


def test_a_long_option_is_whole_in_the_list_and_is_shown_from_its_start(qtbot, themed):
    text = "answers, as a share of the median finisher's"
    chooser = Chooser("What to test", [(0, "doubts"), (1, text)])
    qtbot.addWidget(chooser)
    chooser.make_searchable()
    chooser.show()
    chooser.showPopup()
    assert chooser.view().viewport().width() >= chooser.fontMetrics().horizontalAdvance(text) > chooser.width()
    chooser.hidePopup()
    chooser.choose(1)
    assert (chooser.currentText(), chooser.lineEdit().cursorPosition()) == (text, 0)


def test_japanese_is_drawn_in_a_japanese_font(user, speak):
    own = user.window.rail.font().family()
    speak("ja", "スタート")
    assert user.window.rail.font().families()[0] == own
    assert "Yu Gothic UI" in user.window.rail.font().families()
    speak("en", "Start")
    assert user.window.rail.font().families() == [own]
