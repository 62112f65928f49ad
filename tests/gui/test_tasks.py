import threading

import pytest
from PySide6.QtCore import Qt

from engine.base.errors import UnwritableFile
from gui.base import dialogs
from gui.shell.places import Place
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows

CONTROL = Qt.KeyboardModifier.ControlModifier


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
    visible, status = user.window.isVisible(), user.window.status.text()
    written.set()
    assert visible
    assert status == "Heed will close when it has finished saving."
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
    assert "ValueError" in details
    assert "secret" not in details
    assert "gui/test_tasks.py" in details
