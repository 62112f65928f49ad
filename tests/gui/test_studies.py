"""Opening, saving and recovering work."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from engine.reports.survey.people import person_name
from gui.shell.places import Place
from resources import EXAMPLE_SURVEY
from tests.samples import plain_rows, read_rows

CONTROL = Qt.KeyboardModifier.ControlModifier


CANCEL, SAVE, DO_NOT_SAVE = None, 0, 1


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"%PDF-1.4", "PDF")])
def test_a_bad_file_gets_a_message_and_the_open_work_stays(user, content, cause):
    user.screen(EXAMPLE_SURVEY)
    document = user.survey
    (user.folder / "bad.csv").write_bytes(content)
    user.drop(user.folder / "bad.csv")
    assert cause in user.error()
    assert user.survey is document
    assert user.window.navigator.place == Place.RESULTS


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/out.csv", "does not exist"), ("survey.csv", "never writes over")]
)
def test_an_export_that_cannot_be_saved_says_why_and_loses_nothing(user, write_rows, name, cause):
    user.screen(source := write_rows(plain_rows()))
    user.export(user.survey, name)
    assert cause in user.error()
    assert read_rows(source) == plain_rows()


def test_an_export_needs_its_data_file_no_longer(user, write_rows):
    user.screen(source := write_rows(plain_rows()))
    source.unlink()
    assert len(read_rows(user.export(user.survey, "out.csv"))) == 151


@pytest.mark.parametrize("answers", [[CANCEL], [SAVE, ""]], ids=["Cancel", "Save, and then no name"])
def test_unsaved_work_keeps_the_window_open(user, answers):
    user.screen(EXAMPLE_SURVEY)
    user.survey.choose([0], True)
    user.answers += answers
    assert not user.window.close()


@pytest.mark.parametrize(("answer", "name"), [(CANCEL, EXAMPLE_SURVEY.name), (DO_NOT_SAVE, "survey.csv")])
def test_another_survey_replaces_unsaved_work_only_if_the_user_agrees(user, write_rows, answer, name):
    user.screen(EXAMPLE_SURVEY)
    user.survey.choose([0], True)
    user.drop(write_rows(plain_rows()))
    user.click(user.wizard.finish_button, answer)
    assert user.survey.name == name


def test_a_moved_then_changed_source_is_relinked(user, write_rows):
    rows = plain_rows()
    user.screen(source := write_rows(rows))
    user.survey.choose([7], True)
    user.window.workspace.save()
    user.wait()
    source.unlink()
    user.answers += [0, [write_rows([rows[0], *rows[5:]], "newer.csv")], 0]
    user.drop(user.folder / "survey.heedstudy")
    assert [person_name(user.survey.screening, person) for person in np.flatnonzero(user.survey.outcome.by_hand)] == [
        "p7"
    ]
    assert user.survey.unsaved


@pytest.fixture
def running(user):
    """The recovery of a Heed that has unsaved work."""
    user.screen(EXAMPLE_SURVEY)
    user.survey.note([3], "halfway")
    user.qtbot.waitUntil(lambda: bool(list(user.window.workspace.storage.recovery.glob("[!.]*.heedstudy"))))
    user.wait()
    return user.window.workspace.documents.recovery


def test_work_is_not_taken_from_a_running_heed(user, running):
    assert user.start().workspace.documents.recovery.abandoned() == []


def test_work_is_recovered_after_a_crash(user, running):
    running._lock.unlock()
    user.answers.append(0)
    user.start().workspace.offer_recovery()
    user.wait()
    assert user.survey.outcome.choice(3).note == "halfway"
    assert user.survey.unsaved
    assert user.survey.path is None


def test_closing_leaves_nothing_to_recover(user, running):
    user.answers.append(DO_NOT_SAVE)
    user.window.close()
    assert not list(user.window.workspace.storage.recovery.iterdir())
