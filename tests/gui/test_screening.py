import threading

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from engine.base.errors import UnwritableFile
from engine.detector.model import Level
from engine.mapping.mapping import Role
from engine.reports.survey.export import Selection
from engine.study.review import View
from gui.base import dialogs
from gui.pages.batch.dialog import BatchDialog
from gui.shell.places import Place
from gui.widgets.save_dialog import SaveDialog
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows, ratings, read_rows, with_columns

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_real_export_goes_from_drop_to_a_cleaned_file_in_five_clicks(user, climate):
    results = user.screen(climate)
    user.click(results.export_button)
    dialog = user.window.findChild(SaveDialog)
    user.click(dialog.choices[Selection.KEPT])
    user.click(dialog.save_button)
    assert user.clicks == 5
    sheet = openpyxl.load_workbook(user.folder / "qualtrics-climate-cleaned.xlsx").active
    flagged = int(results.headline.text().split()[0])
    assert (results.headline.text(), sheet.max_row) == (f"{flagged} of 1,536 look inattentive", 1 + 1_536 - flagged)


def test_review_save_quit_reopen_and_export_the_same(user, climate):
    results = user.screen(climate)
    document, table = user.survey, results.people.table
    worst, best = int(document.ranking[0]), int(document.ranking[-1])
    table.select(worst)
    user.press(table, Qt.Key.Key_K)
    user.click(results.people.buttons["N"], "Known to be honest")
    results.people.search.setText(document.screening.name(best).lower())
    user.qtbot.waitUntil(lambda: table.rows.tolist() == [best])
    table.select(best)
    user.press(table, Qt.Key.Key_R)
    user.press(table, Qt.Key.Key_Z, CONTROL)
    assert not document.outcome.removed[best]
    user.survey.undo.redo()

    user.click(results.levels.buttons[Level.EXTENSIVE])
    results.model.choose("paper")
    user.wait()
    results = user.window.navigator.page(Place.RESULTS)
    results.people.view.choose(View.BY_HAND)
    assert sorted(results.people.table.rows) == sorted([worst, best])
    results.tabs.setCurrentIndex(1)
    assert not results.checks.remove_failers.isEnabled()
    user.click(results.checks.confirmed)
    user.click(results.checks.remove_failers)

    respondent = user.go(Place.RESPONDENT)
    user.click(respondent.borderline_button)
    user.press(respondent.table, Qt.Key.Key_N)
    borderline = document.person
    user.qtbot.keyClicks(respondent.note, "unsure")
    user.click(respondent.next_button)
    assert document.outcome.choice(borderline).note == "unsure"

    impact = user.go(Place.IMPACT)
    alpha = impact.scales.columns[2].text(0)
    user.tick(impact.keying, 0, True)
    assert impact.scales.columns[2].text(0) != alpha
    first = read_rows(user.export(document, "first.csv"))
    dialog = user.commands.report(document)
    user.click(dialog.save_button, "report.pdf")
    user.qtbot.waitUntil((user.folder / "report.pdf").exists, timeout=20_000)
    decisions = document.decisions
    user.answers += [0, "work.heedstudy"]
    assert user.window.close()

    start = user.start().navigator.page(Place.START)
    start.recent.setCurrentRow(0)
    start.recent.itemActivated.emit(start.recent.item(0))
    user.wait()
    assert (user.survey.decisions, user.survey.unsaved) == (decisions, False)
    assert read_rows(user.export(user.survey, "second.csv")) == first
    assert sorted(row[-2] for row in first if "hand" in row[-2]) == ["kept by hand", "removed by hand"]
    assert not list(user.window.workspace.storage.recovery.glob("*.heedstudy"))


def test_the_slider_moves_counts_and_impact_without_scoring_again(user):
    user.click(user.window.navigator.page(Place.START).example_button)
    user.click(user.wizard.finish_button)
    results, screening = user.window.navigator.page(Place.RESULTS), user.survey.screening
    assert any("simulated" in label.text() for label in results.findChildren(QLabel))
    results.levels.slider.setValue(100)
    assert results.headline.text().startswith(f"{(screening.probability >= 0.1).sum()} of")
    assert not any(button.isChecked() for button in results.levels.buttons.values())
    impact = user.go(Place.IMPACT)
    before = impact.groups.columns[3].text(0)
    for step in (300, 600, 1_000):
        impact.levels.slider.setValue(step)
    user.wait()
    assert (before != "0", impact.groups.columns[3].text(0), user.survey.screening) == (True, "0", screening)


def test_the_table_sorts_and_copies(user):
    table = user.screen(EXAMPLE_SURVEY).people.table
    table.sort_by(3), table.sort_by(3)
    assert (np.diff(user.survey.screening.survey.seconds[table.rows]) >= 0).all()
    table.selectRow(0)
    user.press(table, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text().splitlines()[1].startswith(user.survey.screening.name(table.rows[0]) + "\t")


def test_every_guess_can_be_changed_and_the_mapping_reused(user, write_rows):
    labels = ("Never", "Rarely", "Sometimes", "Often", "Always")
    rows = with_columns(
        plain_rows(spell=lambda code: labels[code - 1]),
        Status=["Spam", *["ok"] * 49],
        wave=["1", "1", "2"],
        q=list("2222212"),
        empty=[""],
    )
    user.drop(path := write_rows(rows))
    wizard = user.wizard
    step = user.step(wizard.rows_step)
    user.tick(step.rules, 2, False)  # Spam.
    step.column.choose(15), step.value.choose("2")
    user.click(step.add_button)
    step = user.step(wizard.columns_step)
    for position, role in ((16, Role.CHECK), (13, Role.OTHER), (17, Role.ITEM)):
        step.table.select(position)
        step.role.choose(role)
    assert "cannot be a rating item" in user.error()
    step = user.step(wizard.scales_step)
    step.points.setCurrentRow(0)
    user.click(step.down_button)
    user.tick(step.points, 4, False)
    step = user.step(wizard.summary_step)
    step.window_start.choose(3), step.window_length.setValue(6)
    user.click(wizard.save_button, "m.json")
    edited = wizard.draft.mapping

    user.click(wizard.cancel_button)
    user.drop(path)
    user.click(user.wizard.load_button, [user.folder / "m.json"])
    assert user.wizard.draft.mapping == edited
    user.click(user.wizard.finish_button)
    survey = user.survey.screening.survey
    expected = ratings()[np.arange(150) % 3 < 2]
    assert (survey.answers.shape, survey.checks_failed.any(), survey.window_start) == ((100, 11), True, 1)
    assert np.array_equal(
        survey.answers[:, 0], np.array([0, 1, 0, 2, 3, -1])[expected[user.survey.screening.scores.inputs.people, 0]]
    )


def test_header_rows_can_be_overruled_and_choices_stay_with_their_people(user):
    user.screen(EXAMPLE_SURVEY)
    user.survey.choose([5], True)
    name = user.survey.screening.name(5)
    user.commands.remap(user.survey)
    user.wait()
    user.answers.append(0)
    user.wizard.file_step.header_rows.setValue(5)
    user.wait()
    user.click(user.wizard.finish_button)
    assert len(user.survey.screening.table) == 477
    assert [user.survey.screening.name(person) for person in np.flatnonzero(user.survey.outcome.by_hand)] == [name]


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"%PDF-1.4", "PDF")])
def test_a_bad_file_gets_a_message_and_the_open_work_stays(user, content, cause):
    user.screen(EXAMPLE_SURVEY)
    document = user.survey
    (user.folder / "bad.csv").write_bytes(content)
    user.drop(user.folder / "bad.csv")
    assert (cause in user.error(), user.survey, user.window.navigator.place) == (True, document, Place.RESULTS)


def test_no_items_and_an_unwritable_output_leave_the_user_where_they_were(user, write_rows):
    user.drop(write_rows([["name"], *([f"n{n}"] for n in range(50))]))
    user.click(user.wizard.finish_button)
    assert ("No rating items" in user.error(), user.window.navigator.place) == (True, Place.IMPORT)
    user.screen(source := write_rows(plain_rows()))
    user.export(user.survey, "missing/out.csv")
    assert "does not exist" in user.error()
    user.export(user.survey, source.name)
    assert ("never writes over" in user.error(), read_rows(source)) == (True, plain_rows())
    source.unlink()
    assert len(read_rows(user.export(user.survey, "out.csv"))) == 151


def test_unsaved_work_is_asked_about(user, write_rows):
    user.screen(EXAMPLE_SURVEY)
    document = user.survey
    document.choose([0], True)
    user.answers += [None, 0, ""]
    assert (user.window.close(), user.window.close()) == (False, False)
    user.drop(write_rows(plain_rows()))
    user.click(user.wizard.finish_button, None)
    assert user.survey is document
    user.click(user.wizard.finish_button, 1)
    assert (len(user.survey.screening), user.survey.undo.canUndo()) == (150, False)


def test_a_moved_then_changed_source_is_relinked(user, write_rows):
    rows = plain_rows()
    user.screen(source := write_rows(rows))
    user.survey.choose([7], True)
    user.window.workspace.save()
    user.wait()
    source.unlink()
    user.answers += [0, [write_rows([rows[0], *rows[5:]], "newer.csv")], 0]
    user.drop(user.folder / "survey.heedstudy")
    assert [user.survey.screening.name(person) for person in np.flatnonzero(user.survey.outcome.by_hand)] == ["p7"]
    assert user.survey.unsaved


def test_work_is_recovered_after_a_crash_but_not_taken_from_a_running_heed(user):
    user.screen(EXAMPLE_SURVEY)
    user.survey.note([3], "halfway")
    crashed = user.window.workspace.documents.recovery
    user.qtbot.waitUntil(lambda: bool(list(user.window.workspace.storage.recovery.glob("[!.]*.heedstudy"))))
    user.wait()
    workspace = user.start().workspace
    assert workspace.documents.recovery.abandoned() == []
    crashed._lock.unlock()
    user.answers.append(0)
    workspace.offer_recovery()
    user.wait()
    assert (user.survey.outcome.choice(3).note, user.survey.unsaved, user.survey.path) == ("halfway", True, None)
    user.answers.append(1)
    user.window.close()
    assert not list(user.window.workspace.storage.recovery.iterdir())


def test_a_second_drop_cancel_and_closing_all_stop_the_work(user, write_rows):
    stopped = []

    def endless(progress):
        try:
            while True:
                progress(0.5)
                threading.Event().wait(0.001)
        finally:
            stopped.append(threading.current_thread() is not threading.main_thread())

    user.window.tasks.run("Opening", endless, pytest.fail, "open")
    user.drop(EXAMPLE_SURVEY, wait=False)
    user.drop(write_rows(plain_rows()))
    assert user.wizard.draft.table.path.name == "survey.csv"
    user.window.tasks.run("Training", endless, pytest.fail, "train")
    user.qtbot.waitUntil(user.window.task_bar.cancel_button.isVisible)
    user.click(user.window.task_bar.cancel_button)
    user.window.tasks.run("Training", endless, pytest.fail, "train")
    user.window.close()
    assert stopped == [True, True, True]


@pytest.mark.parametrize("fails", [False, True])
def test_closing_waits_for_a_save_without_freezing_and_stays_if_it_fails(user, fails):
    written = threading.Event()

    def save(progress):
        written.wait()
        progress(1)
        if fails:
            raise UnwritableFile("The disk is full.")

    user.window.tasks.run("Saving", save, bool, None)
    user.window.close()
    waiting = (user.window.isVisible(), user.window.status.text())
    written.set()
    assert waiting == (True, "Heed will close when it has finished saving.")
    user.wait()
    user.qtbot.wait(250)
    assert user.window.isVisible() == fails
    assert not fails or user.error() == "The disk is full."


def test_a_file_that_finishes_opening_waits_for_an_open_dialog(user, qtbot, write_rows):
    user.screen(EXAMPLE_SURVEY)
    user.window.workspace.open([write_rows(plain_rows())])
    dialog = user.commands.export(user.survey)
    qtbot.waitUntil(lambda: user.window.tasks.shown().isFinished())
    qtbot.wait(20)
    assert user.window.navigator.place == Place.RESULTS
    dialog.reject()
    user.wait()
    assert user.window.navigator.place == Place.IMPORT


def test_an_unexpected_error_quotes_no_data():
    try:
        int("my secret answer")
    except ValueError as error:
        details = dialogs.error_details(error)
    assert ("ValueError" in details, "secret" in details, "gui/test_screening.py" in details) == (True, False, True)


def test_a_batch_with_the_open_survey_s_mapping(user, write_rows):
    user.screen(write_rows(plain_rows(), "week1.csv"))
    user.drop(write_rows(plain_rows(90), "week2.csv"), write_rows([["other"], [1]], "other.csv"))
    dialog = user.window.findChild(BatchDialog)
    dialog.mapping.choose(user.survey.screening.mapping), dialog.format.choose(".csv")
    user.click(dialog.run_button, user.folder / "out")
    assert dialog.message.text().startswith("1 of 2 files")
    assert len(read_rows(user.folder / "out" / "week2-screened.csv")) == 91


def test_charts_can_be_copied_and_saved(user):
    chart = user.screen(EXAMPLE_SURVEY).histogram
    chart.copy(), chart.save()
    assert QApplication.clipboard().image().width() == 3 * chart.width()
    assert (user.folder / "chart.png").read_bytes().startswith(b"\x89PNG")
