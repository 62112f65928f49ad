import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QApplication

from engine.plan.plan import Action, Comparison
from engine.reports.survey.people import person_name
from engine.study.review import View
from gui.pages.results.questions import RightAnswersDialog
from gui.pages.results.rule_dialog import RuleDialog
from gui.shell.places import Place
from resources import EXAMPLE_SURVEY
from tests.samples import check_heading, plain_rows, with_columns

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def results(user, write_rows):
    rows = with_columns(
        plain_rows(),
        age=[str(age) for age in range(16, 66)],
        launched=["2024-02-28 10:00", *["2024-03-02 10:00"] * 74],
        Finished=[*["True"] * 29, "False"],
        **{check_heading(n): [*"2" * n, "4"] for n in (6, 13, 20)},
    )
    return user.screen(write_rows(rows))


def count(results, key):
    results.plan.flow.choose(key)
    return results.plan.flow.lines[results.plan.flow.currentRow()].number


def write_rule(user, results, name, action, *conditions):
    user.click(results.plan.add_button)
    dialog = results.findChild(RuleDialog)
    dialog.name.setText(name)
    dialog.action.choose(action)
    for number, (subject, comparison, value) in enumerate(conditions):
        if number:
            user.click(dialog.add_button)
        if number == 1:
            dialog.rows[-1].joiner.choose(True)
        dialog.rows[-1].subject.choose(subject)
        dialog.rows[-1].comparison.choose(comparison)
        dialog.rows[-1].value.setEditText(value)
    return dialog


def under_18(user, results, action=Action.REMOVE):
    user.click(write_rule(user, results, "Under 18", action, (("", "age"), Comparison.LESS, "18")).save_button)


def test_every_record_is_listed(results):
    assert sorted(results.people.table.rows) == list(range(150))


def test_choosing_a_line_lists_its_people(results):
    assert count(results, "unfinished") == "−5"
    assert sorted(results.people.table.rows) == [29, 59, 89, 119, 149]
    assert results.people.person.reasons.text() == "•  Did not finish"


def test_a_pre_registered_rule_can_be_written(user, results):
    dialog = write_rule(
        user,
        results,
        "Registered",
        Action.REMOVE,
        (("checks_failed", ""), Comparison.AT_LEAST, "2"),
        (("time_share", ""), Comparison.LESS, "33.3"),
        (("", "age"), Comparison.LESS, "18"),
        (("", "launched"), Comparison.BEFORE, "2024-03-01"),
    )
    user.click(dialog.save_button)
    expected = [n for n in range(150) if n % 50 < 2 or n % 75 == 0 or (n % 14 == 13 or n % 21 == 20)]
    assert np.flatnonzero(user.survey.outcome.matches.met["Registered"]).tolist() == expected
    assert not user.survey.outcome.verdicts.kept[expected].any()


def plan_menu(results, text):
    next(action for action in results.plan.findChildren(QAction) if action.text() == text).trigger()


def test_a_share_can_be_written_as_a_fraction(user, results):
    dialog = write_rule(user, results, "Fast", Action.REMOVE, (("time_share", ""), Comparison.LESS, "1/3"))
    user.click(dialog.save_button)
    assert user.survey.decisions.plan.rule("Fast").conditions[0].value == 1 / 3


def test_a_share_of_the_median_is_of_everyone_s_median(user, results):
    dialog = write_rule(user, results, "Fast", Action.REMOVE, (("median_share", ""), Comparison.LESS, "90"))
    user.click(dialog.save_button)
    seconds, people = user.survey.screening.survey.seconds, user.survey.screening.respondents.records
    met = user.survey.outcome.matches.met["Fast"]
    assert (met[people] == (seconds[people] < 0.9 * np.median(seconds[people]))).all()


def test_typing_finds_what_to_test(user, results):
    dialog = results.plan.add_rule()
    subject = dialog.rows[0].subject
    user.qtbot.keyClicks(subject.lineEdit(), "launch")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        user.qtbot.keyClick(subject.completer().popup(), key)
    assert subject.value == ("", "launched")
    assert dialog.rows[0].value.count() > 0
    dialog.reject()


def test_own_rules_alone_remove_only_those_who_meet_them(user, results):
    under_18(user, results, Action.REMOVE)
    plan_menu(results, "Remove by my own rules alone")
    verdicts = user.survey.outcome.verdicts
    assert verdicts.removed.any()
    assert (verdicts.removed == verdicts.decided_by("Under 18")).all()


@pytest.mark.parametrize("choice", ["Restore Heed's default rules", "Remove by the detector alone"])
def test_a_ready_made_plan_does_not_delete_own_rules(user, results, choice):
    under_18(user, results, Action.REMOVE)
    plan_menu(results, choice)
    assert user.survey.decisions.plan.rule("Under 18")


def test_a_check_s_answers_add_up_to_those_who_failed_it(user, results):
    results.tabs.setCurrentIndex(1)
    checks, answers = results.checks.table, results.checks.answers
    failing = [int(answers.columns[2].text(n)) for n in answers.rows if answers.columns[1].text(n) == "✕ fails"]
    assert sum(failing) == int(checks.columns[4].text(0)) > 0


def test_a_rule_without_a_usable_value_cannot_be_saved(user, results):
    dialog = write_rule(user, results, "Old", Action.REMOVE, (("", "age"), Comparison.MORE, "sixty"))
    assert not dialog.save_button.isEnabled()
    dialog.reject()


def test_opening_a_rule_and_saving_it_changes_nothing(user, results):
    plan = user.survey.decisions.plan
    for key in ("too_fast", "failed_checks", "some_checks", "borderline", "unfinished", "two_doubts"):
        results.plan.flow.choose(key)
        user.click(results.rule.change().save_button)
    assert user.survey.decisions.plan == plan


def test_the_counts_follow_a_change_of_action_at_once(user, results):
    results.plan.flow.choose("unfinished")
    results.rule.action.choose(Action.OFF)
    assert "left out" not in results.tally.text()


def test_people_who_are_no_longer_left_out_are_then_scored(user, results):
    results.plan.flow.choose("unfinished")
    results.rule.action.choose(Action.OFF)
    user.wait()
    assert not np.isnan(user.survey.screening.probability).any()
    assert results.plan.flow.key == "unfinished"


def test_a_rule_can_be_moved(user, results):
    results.plan.flow.choose("inattentive")
    user.click(results.rule.up_button)
    keys = [step.key for step in user.survey.outcome.flow]
    assert keys.index("inattentive") == keys.index("failed_checks") - 1


def test_a_rule_can_be_deleted_and_that_undone(user, results):
    under_18(user, results, Action.LEAVE_OUT)
    user.click(results.rule.delete_button)
    assert user.survey.decisions.plan.rule("Under 18") is None
    user.press(results.plan.flow, Qt.Key.Key_Z, CONTROL)
    assert count(results, "Under 18") == "−6"


def test_a_plan_is_saved_and_used_on_another_file(user, results, write_rows):
    under_18(user, results)
    user.answers.append("our.plan.json")
    user.menu("Save this plan…").trigger()
    user.wait()
    user.drop(write_rows(with_columns(plain_rows(90), age=["17", *["30"] * 89]), "next.csv"))
    user.click(user.wizard.finish_button, 1)
    user.answers.append([user.folder / "our.plan.json"])
    user.menu("Use a saved plan…").trigger()
    assert np.flatnonzero(user.survey.outcome.matches.met["Under 18"]).tolist() == [0]


def test_the_plan_is_copied_as_text(user, results):
    under_18(user, results)
    user.menu("Copy as text, to pre-register").trigger()
    assert "Remove: Under 18 (“age” under 18)." in QApplication.clipboard().text()


def test_worth_a_look_is_worked_through_by_keyboard(user, results):
    results.plan.flow.choose(View.WORTH_A_LOOK)
    queue = results.people.table.rows.tolist()
    for key in (Qt.Key.Key_R, Qt.Key.Key_K):
        user.press(results.people.table, key)
    assert user.survey.outcome.verdicts.verdict[queue[:2]].tolist() == [1, 0]
    assert results.people.table.rows.tolist() == queue[2:]
    assert results.people.table.current() == queue[2]


def test_the_respondent_page_moves_on_through_the_queue(user, results):
    page = user.go(Place.RESPONDENT)
    user.click(page.queue_button)
    first = user.survey.person
    user.qtbot.keyClicks(page.note, "unsure")
    user.click(page.choices[True])
    assert user.survey.outcome.choice(first).note == "unsure"
    assert user.survey.outcome.verdicts.removed[first]
    assert user.survey.outcome.worth_a_look[user.survey.person]


@pytest.fixture
def asking(user, write_rows):
    return user.screen(write_rows(with_columns(plain_rows(), attention_check=list("2222221113"))))


@pytest.mark.parametrize(("button", "failers"), [("yes_button", 60), ("no_button", 0)])
def test_an_uncertain_check_is_asked_about(user, asking, button, failers):
    assert "60 people gave another answer" in asking.questions.text.text()
    user.click(getattr(asking.questions, button))
    assert (user.survey.screening.values("checks_failed") > 0).sum() == failers
    assert not asking.questions.isVisible()


def test_a_check_may_have_several_right_answers(user, asking):
    user.click(asking.questions.other_button)
    dialog = asking.findChild(RightAnswersDialog)
    user.tick(dialog.right, 1, True)
    user.click(dialog.save_button)
    assert (user.survey.screening.values("checks_failed") > 0).sum() == 15


def test_an_answer_can_be_undone(user, asking):
    user.click(asking.questions.no_button)
    user.menu("&Undo").trigger()
    assert asking.questions.isVisible()


def test_the_slider_moves_counts_without_scoring_again_and_is_undone_in_one_step(user, results):
    screening, headline = user.survey.screening, results.headline.text()
    results.plan.flow.choose("inattentive")
    for step in (300, 100, 0):
        results.rule.detector.levels.slider.setValue(step)
    assert results.headline.text() == "145 of 145 removed, 0 kept"
    assert user.survey.screening is screening
    user.menu("&Undo").trigger()
    assert results.headline.text() == headline


def test_impact_follows_its_slider_and_its_keying(user, results):
    impact = user.go(Place.IMPACT)
    alpha = impact.scales.columns[2].text(0)
    user.tick(impact.keying, 0, not impact.keying.values(True).count(0))
    assert impact.scales.columns[2].text(0) != alpha
    impact.levels.slider.setValue(0)
    user.wait()
    assert impact.groups.columns[4].text(0) == "100.0%"


def test_the_table_is_searched(user, results):
    results.people.search.setText("P149")
    user.qtbot.waitUntil(lambda: len(results.people.table.rows) == 1)
    assert results.people.table.rows.tolist() == [149]


def test_the_table_sorts(user, results):
    results.people.table.sort_by(3)
    assert (np.diff(user.survey.screening.survey.seconds[results.people.table.rows]) <= 0).all()


def test_the_table_copies(user, results):
    table = results.people.table
    user.press(table, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text().splitlines()[1].startswith(person_name(user.survey.screening, table.rows[0]))


def test_the_histogram_is_copied_and_saved(user, results):
    results.plan.flow.choose("inattentive")
    chart = results.rule.detector.histogram
    chart.copy()
    chart.save()
    assert QApplication.clipboard().image().width() == 3 * chart.width()
    assert (user.folder / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_the_flow_chart_is_saved_by_a_column(user, results):
    results.tabs.setCurrentWidget(results.flow_chart.parentWidget())
    whole = results.flow_chart.image.height()
    results.flow_chart.group_by.choose(14)
    user.click(results.flow_chart.save_button, "flow.png")
    assert QImage(str(user.folder / "flow.png")).height() > 2 * whole


def test_a_file_too_short_for_the_detector_can_be_reviewed_everywhere(user, write_rows):
    results = user.screen(write_rows([row[:6] for row in plain_rows()]))
    assert "The detector was not used" in results.notices.text()
    assert user.go(Place.RESPONDENT).verdict.text() == "Kept"
    assert user.go(Place.IMPACT).scales.rows.tolist() == [0]


def test_lost_attention_is_shown_only_where_someone_gave_up(user, write_rows):
    def tabs(path):
        found = user.screen(path).tabs
        return [found.tabText(index) for index in range(found.count()) if found.isTabVisible(index)]

    assert "Lost attention" not in tabs(write_rows([row[:10] for row in plain_rows()]))
    assert "Lost attention" in tabs(EXAMPLE_SURVEY)
