"""Whole jobs, on the built-in example and, where it is at hand, on a real export."""

import openpyxl
import pytest
from PySide6.QtCore import Qt

from engine.detector.model import Level
from engine.reports.survey.export import Selection
from engine.study.decisions import Decisions
from gui.pages.batch.dialog import BatchDialog
from gui.shell.places import Place
from gui.widgets.save_dialog import SaveDialog
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows, read_rows

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(params=["example", "real"])
def export(request):
    return EXAMPLE_SURVEY if request.param == "example" else request.getfixturevalue("climate")


def test_an_export_goes_from_drop_to_a_cleaned_file_in_five_clicks(user, export):
    results = user.screen(export)
    user.click(results.export_button)
    dialog = user.window.findChild(SaveDialog)
    user.click(dialog.choices[Selection.KEPT])
    user.click(dialog.save_button)
    sheet = openpyxl.load_workbook(user.folder / f"{export.stem}-cleaned.xlsx").active
    assert user.clicks == 5
    assert results.headline.text().endswith(f" {sheet.max_row - 1:,} kept")


def review(user, export):
    results = user.screen(export)
    results.people.table.selectRow(0)
    user.press(results.people.table, Qt.Key.Key_K)
    user.click(results.people.buttons["N"], "Known to be honest")
    results.plan.flow.choose("inattentive")
    user.click(results.rule.detector.levels.buttons[Level.EXTENSIVE])
    results.rule.detector.model.choose("paper")
    user.wait()
    user.tick(user.go(Place.IMPACT).keying, 0, True)


def test_review_save_quit_reopen_and_export_the_same(user, export):
    review(user, export)
    first, decisions = read_rows(user.export(user.survey, "first.csv")), user.survey.decisions
    user.answers += [0, "work.heedstudy"]
    user.window.close()
    start = user.start().navigator.page(Place.START)
    start.recent.setCurrentRow(0)
    start.recent.itemActivated.emit(start.recent.item(0))
    user.wait()
    assert user.survey.decisions == decisions
    assert not user.survey.unsaved
    assert read_rows(user.export(user.survey, "second.csv")) == first


def test_every_step_of_a_review_can_be_undone(user):
    review(user, EXAMPLE_SURVEY)
    while user.menu("&Undo").isEnabled():
        user.menu("&Undo").trigger()
        user.wait()
    assert user.survey.decisions == Decisions()
    assert user.survey.screening.model.name == "default"


@pytest.mark.parametrize(("suffix", "start"), [(".pdf", b"%PDF"), (".docx", b"PK")])
def test_a_report_is_saved(user, suffix, start):
    user.screen(EXAMPLE_SURVEY)
    dialog = user.commands.report(user.survey)
    dialog.format.show_value(suffix)
    user.click(dialog.save_button, f"report{suffix}")
    user.qtbot.waitUntil((user.folder / f"report{suffix}").exists, timeout=60_000)
    assert (user.folder / f"report{suffix}").read_bytes().startswith(start)


def test_a_batch_with_the_open_survey_s_mapping(user, write_rows):
    user.screen(write_rows(plain_rows(), "week1.csv"))
    user.drop(write_rows(plain_rows(90), "week2.csv"), write_rows([["other"], [1]], "other.csv"))
    dialog = user.window.findChild(BatchDialog)
    dialog.mapping.choose(user.survey.screening.mapping)
    dialog.format.choose(".csv")
    user.click(dialog.run_button, user.folder / "out")
    assert dialog.message.text().startswith("1 of 2 files")
    assert len(read_rows(user.folder / "out" / "week2-screened.csv")) == 91
