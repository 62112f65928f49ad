import numpy as np
import pytest

from engine.reports.timed.export import Takers
from engine.timed.layout import Logarithm
from engine.timed.models import ModelKind
from engine.timed.settings import ItemModel
from engine.timed.thresholds import Rule
from gui.shell.places import Place
from gui.wizard.survey.wizard import SurveyWizard
from resources import EXAMPLE_TEST
from tests.samples import read_rows
from tests.timed.samples import CASES, SCORES, long, wide, with_column


@pytest.fixture
def page(user):
    return user.open_test(EXAMPLE_TEST)


def show(user, page, tab):
    page.tabs.setCurrentWidget(tab.parent())
    user.wait()
    return tab


def cells(table, title):
    column = next(column for column in table.columns if column.title == title)
    return [column.text(row) for row in table.rows.tolist()]


def wizard_for(user, path):
    user.go(Place.TIMED)
    user.drop(path)
    return user.wizard


def test_a_lower_percentage_flags_fewer_answers(user, page):
    before = user.test.analysis.rapid_share
    page.thresholds.percent.setValue(3)
    user.wait()
    assert 0 < user.test.analysis.rapid_share < before


def test_dragging_sets_one_item_s_threshold(user, page):
    page.thresholds.rule.choose(Rule.FIXED)
    page.thresholds.table.select(4)
    page.thresholds.times.mark_dragged.emit(1.0)
    user.wait()
    assert user.test.analysis.thresholds[3:6].tolist() == [3, 10, 3]


def test_the_list_can_show_only_those_with_too_little_effort(user, page):
    people = show(user, page, page.people)
    people.least.setValue(80)
    user.click(people.only)
    assert len(people.table.rows) == (user.test.analysis.rte < 0.8).sum()


def test_choosing_a_person_shows_which_of_their_answers_were_rapid(user, page):
    people = show(user, page, page.people)
    people.table.select(person := int(people.table.rows[30]))
    assert [bool(cell) for cell in cells(people.answers, "Effort")] == (user.test.analysis.flags[person] == 0).tolist()


def test_scores_are_shown_on_the_user_s_scale(user, page):
    people = show(user, page, page.people)
    people.mean.setValue(500)
    people.sd.setValue(100)
    theta = user.test.analysis.score_fit(user.test.settings).theta[people.table.rows[0]]
    assert cells(people.table, "Score")[0].startswith(f"{500 + 100 * theta:.0f} ± ")


def test_results_by_group_are_shown_and_exported(user, write_rows):
    page = user.open_test(write_rows(with_column(wide(), "school", lambda n: "AAB"[n % 3])))
    show(user, page, page.groups).column.choose("school")
    assert not page.groups.invitation.isVisible()
    assert cells(page.groups.table, "People") == ["80", "40"]
    assert [row[:2] for row in read_rows(user.export(user.test, "groups.csv", "groups"))[1:]] == [
        ["A", "80"],
        ["B", "40"],
    ]


def test_the_rapid_flags_are_exported(user, page):
    flags = np.array(read_rows(user.export(user.test, "rapid.csv", "rapid")))[1:, 1:].astype(int)
    np.testing.assert_array_equal(flags, user.test.analysis.flags == 0)


def test_the_rasch_model_has_slopes_of_1(user, page):
    show(user, page, page.models).item_model.choose(ItemModel.RASCH)
    user.wait()
    np.testing.assert_allclose(user.test.analysis.fits[ModelKind.MIRT].items.a, 1)


def anchor_to_itself(user, page):
    path = user.export(user.test, "items.csv", "items")
    user.click(show(user, page, page.items).anchor_button, [path])


def test_an_exported_items_file_holds_the_items_fixed(user, page):
    anchor_to_itself(user, page)
    assert cells(page.items.table, "Note") == ["fixed"] * 24


def test_one_fixed_item_can_be_freed(user, page):
    anchor_to_itself(user, page)
    page.items.table.select(2)
    user.click(page.items.free_button)
    assert np.flatnonzero(~user.test.analysis.anchored).tolist() == [2]


def test_validity_against_a_column(user, page):
    show(user, page, page.validity).column.choose(read_rows(EXAMPLE_TEST)[0][1])
    assert 0.3 < float(page.validity.table.columns[2].text(0)) < 0.7


def test_validity_against_a_second_test(user, page):
    user.click(show(user, page, page.validity).test_button, [EXAMPLE_TEST])
    user.click(user.wizard.finish_button)
    assert float(page.validity.table.columns[2].text(0)) == 1


def test_the_report_is_saved(user, page):
    dialog = user.commands.report(user.test)
    dialog.format.show_value(".html")
    user.click(dialog.save_button, "report.html")
    user.qtbot.waitUntil((user.folder / "report.html").exists, timeout=20_000)
    assert "Items under the MIRT model" in (user.folder / "report.html").read_text("utf-8")


def test_a_saved_study_gives_the_same_export_without_its_anchor_file(user, page):
    anchor_to_itself(user, page)
    show(user, page, page.people).sd.setValue(15)
    first = read_rows(user.export(user.test, "first.csv", Takers.KEPT))
    (user.folder / "items.csv").unlink()
    user.answers += [0, "t.heedtest"]
    user.window.close()
    user.start()
    user.drop(user.folder / "t.heedtest")
    assert read_rows(user.export(user.test, "second.csv", Takers.KEPT)) == first


def test_a_test_dropped_as_a_survey_is_one_click_from_the_right_wizard(user):
    user.drop(EXAMPLE_TEST)
    user.click(user.wizard.timed_button)
    user.click(user.wizard.finish_button)
    assert len(user.test.analysis.rte) == 600


def test_ratings_dropped_as_a_test_are_one_click_from_the_survey_wizard(user):
    user.click(wizard_for(user, CASES / "likert.csv").survey_button)
    assert isinstance(user.wizard, SurveyWizard)


def test_a_long_file_s_columns_are_prefilled(user):
    step = user.step(wizard_for(user, CASES / "long-assist.csv").shape_step)
    assert [each.value for each in step.long.values()] == [
        "user_id",
        "problem_id",
        "correct",
        "ms_first_response",
        None,
    ]


def test_the_user_picks_one_of_two_sittings(user):
    step = wizard_for(user, CASES / "long-pre-post.csv").shape_step
    user.tick(step.values, 0, True)
    user.click(step.apply_button)
    user.click(user.wizard.finish_button)
    assert user.test.analysis.responses.layout.filters[0].values == ("post",)


def test_finish_waits_while_ticked_rows_are_not_in_use(user):
    step = user.step(wizard_for(user, CASES / "control.csv").shape_step)
    step.filter_column.choose("Y1")
    user.tick(step.values, 0, False)
    assert not user.wizard.finish_button.isEnabled()


def test_raw_choices_are_scored_by_a_typed_key(user, write_rows):
    choices = np.where(SCORES, "A", np.array(["B", "C"])[np.arange(120) % 2, None])
    step = user.step(wizard_for(user, write_rows(long(scores=choices))).items_step)
    user.qtbot.keyClicks(step.key, "a\r")
    user.click(user.wizard.finish_button)
    np.testing.assert_array_equal(user.test.analysis.responses.scores, SCORES)


def test_options_that_the_user_gives_are_not_judged(user):
    user.step(wizard_for(user, EXAMPLE_TEST).items_step).options.choose(0)
    user.click(user.wizard.finish_button)
    assert not user.test.analysis.responses.chance.any()


def test_a_guessed_missing_code_can_be_taken_back(user):
    step = user.step(wizard_for(user, CASES / "missing-9-10000.csv").blanks_step)
    step.time_codes.selectAll()
    user.qtbot.keyClicks(step.time_codes, "5000\r")
    assert user.wizard.draft.mapping.missing_times == (5000,)


def test_correcting_the_logarithm_ends_its_notice(user):
    user.step(wizard_for(user, CASES / "log-times.csv").blanks_step).logarithm.choose(Logarithm.NONE)
    assert user.wizard.draft.notices == []
    user.click(user.wizard.cancel_button)


def test_a_simulation_with_the_user_s_conditions(user):
    page = user.go(Place.SIMULATION)
    for name, text in (("guessers", "0.5"), ("guessed", "0.25; 0.5"), ("correlations", "0.8"), ("difficulties", "0")):
        page.lists[name].setText(text)
    page.numbers["replications"].setValue(1)
    page.numbers["people"].setValue(300)
    user.click(page.run_button)
    user.click(page.export_button, user.folder)
    assert [row[1] for row in read_rows(user.folder / "study1_abilities.csv")[1:3]] == [
        "12.5% (κ 50%, π 25%)",
        "25% (κ 50%, π 50%)",
    ]


def test_edited_conditions_are_not_called_the_paper_s(user):
    page = user.go(Place.SIMULATION)
    page.lists["correlations"].setText("0.3")
    assert page.hint.text() == "These are your own conditions, not the paper's."


def test_the_paper_s_conditions_can_be_restored(user):
    page = user.go(Place.SIMULATION)
    page.numbers["people"].setValue(300)
    user.click(page.reset_button)
    assert page.hint.text().startswith("These are the paper's conditions")


def test_the_export_dialog_says_which_score_to_use(user, page):
    dialog = user.commands.export(user.test)
    assert dialog.advice.isVisible()
    assert dialog.advice.text().startswith("Use “theta”")
    user.click(dialog.choices["items"])
    assert not dialog.advice.isVisible()
    dialog.reject()
