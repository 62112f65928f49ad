import numpy as np
import pytest

from engine.reports.survey.export import Selection
from engine.reports.survey.report import screening_report
from gui.shell.places import Place
from gui.widgets.controls import Chooser
from gui.widgets.save_dialog import SaveDialog
from tests.samples import plain_rows, read_rows, with_columns

UPDATE, AFRESH = 0, 1
ROWS = with_columns(
    plain_rows(240),
    PROLIFIC_PID=[f"{n * 2654435761:024x}" for n in range(1, 241)],
    RecordedDate=[f"2024-03-0{1 + n // 60} 10:{n % 60:02}:00" for n in range(240)],
    source=["Panel A", "Panel B", "Panel C"],
)


@pytest.fixture
def first_day(user, write_rows):
    user.screen(write_rows(ROWS[:121], "day1.csv"))
    user.survey.choose([5], True)
    return write_rows([ROWS[0], *ROWS[:0:-1]], "day2.csv")


def save_list(user, name, choice=Selection.UNSENT, column=None):
    user.click(user.go(Place.FIELDWORK).vendor_button)
    dialog = user.window.findChild(SaveDialog)
    dialog.format.show_value(".csv")
    dialog.choices[choice].setChecked(True)
    if column:
        next(box for box in dialog.findChildren(Chooser) if box is not dialog.format).choose(column)
    user.click(dialog.save_button, name)
    return [row[0] for row in read_rows(user.folder / name)]


def test_dropping_a_later_export_offers_to_update_the_open_study(user, first_day):
    user.answers.append(UPDATE)
    user.drop(first_day)
    assert user.window.navigator.place == Place.RESULTS
    assert np.flatnonzero(user.survey.outcome.by_hand).tolist() == [234]
    assert "Records judged as new: 120" in user.go(Place.RESULTS).notices.text()


def test_the_offer_can_be_declined(user, first_day):
    user.answers.append(AFRESH)
    user.drop(first_day)
    assert user.window.navigator.place == Place.IMPORT


def test_a_recent_study_is_offered_too(user, first_day):
    user.window.workspace.save()
    user.wait()
    user.window.close()
    user.start()
    user.answers.append(UPDATE)
    user.drop(first_day)
    assert user.survey.name == "day1.heedstudy"
    assert user.survey.outcome.by_hand[234]
    assert user.survey.unsaved


def test_an_update_can_be_undone(user, first_day):
    user.click(user.go(Place.FIELDWORK).update_button, [first_day])
    user.menu("&Undo").trigger()
    user.wait()
    assert user.survey.data_path.name == "day1.csv"


def test_the_vendor_gets_each_person_once_by_the_vendor_s_own_id(user, first_day):
    heading, *first = save_list(user, "first.csv")
    user.click(user.go(Place.FIELDWORK).update_button, [first_day])
    second = save_list(user, "second.csv")[1:]
    assert heading == "PROLIFIC_PID"
    assert sorted(first + second) == sorted(save_list(user, "all.csv", Selection.VENDOR)[1:])
    assert [sending.people for sending in user.survey.decisions.history.sendings] == [len(first), len(second)]


def test_the_id_column_can_be_chosen_and_is_remembered(user, first_day):
    assert "p5" in save_list(user, "first.csv", column="id")
    assert save_list(user, "again.csv", Selection.VENDOR)[0] == "id"


@pytest.fixture
def changed(user, first_day):
    """The tab, when every earlier person who was kept would now be removed."""
    user.click(user.go(Place.FIELDWORK).update_button, [first_day])
    user.survey.set_cut(0.0)
    page = user.go(Place.FIELDWORK)
    page.tabs.setCurrentIndex(1)
    return page.changed


@pytest.mark.parametrize(("button", "removed"), [("accept_button", True), ("decline_button", False)])
def test_a_new_verdict_is_accepted_or_not(user, changed, button, removed):
    record = changed.table.current()
    user.click(getattr(changed, button))
    assert user.survey.outcome.verdicts.removed[record] == removed
    assert record not in changed.table.rows


def test_everyone_can_be_judged_again(user, changed):
    user.click(changed.again_button)
    assert user.survey.outcome.verdicts.removed.all()


def test_the_report_gives_the_history(user, changed):
    section = next(s for s in screening_report(user.survey.outcome).sections if s.title == "Fieldwork")
    assert [row[0] for row in section.blocks[0].rows] == ["day1.csv", "day2.csv"]


def test_progress_is_by_day_against_the_targets(user, write_rows):
    user.screen(write_rows(ROWS))
    page, kept = user.go(Place.FIELDWORK), user.survey.outcome.verdicts.kept
    page.target.setValue(300)
    page.progress.target.setValue(70)
    user.wait()
    assert page.headline.text() == f"{kept.sum()} of 300 good completes, {300 - kept.sum()} to go"
    assert [column.text(0) for column in page.progress.table.columns][:5] == [
        "2024-03-01",
        "",
        str(kept[:60].sum()),
        "70",
        str(70 - kept[:60].sum()),
    ]


@pytest.mark.parametrize(("removed", "named"), [(range(60, 100), "2024-03-02"), (range(1, 150, 3), "Panel B")])
def test_a_day_or_source_that_is_clearly_worse_is_pointed_out(user, write_rows, removed, named):
    user.screen(write_rows(ROWS))
    user.survey.choose(list(removed), True)
    assert f"{named} (" in user.go(Place.FIELDWORK).progress.findings.text()


def test_an_ordinary_survey_has_nothing_pointed_out(user, write_rows):
    user.screen(write_rows(ROWS))
    assert not user.go(Place.FIELDWORK).progress.findings.isVisible()
