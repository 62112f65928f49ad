import numpy as np

from engine.reports.survey.export import Selection
from engine.timed.thresholds import Rule
from gui.shell.places import Place
from resources import EXAMPLE_TEST
from tests.samples import read_rows


def open_test(user, path=EXAMPLE_TEST):
    user.go(Place.TIMED)
    user.drop(path)
    user.click(user.wizard.finish_button)
    return user.window.navigator.page(Place.TIMED), user.test


def test_thresholds_filter_validity_export_report_and_study(user):
    page, document = open_test(user)
    rapid = document.analysis.rapid_share
    page.thresholds.percent.setValue(3)
    user.wait()
    assert 0 < document.analysis.rapid_share < rapid
    page.thresholds.rule.choose(Rule.FIXED)
    page.thresholds.table.select(4)
    page.thresholds.times.mark_dragged.emit(1.0)
    user.wait()
    assert document.analysis.thresholds[3:6].tolist() == [3, 10, 3]
    page.tabs.setCurrentIndex(1)
    page.people.least.setValue(80)
    user.click(page.people.only)
    assert len(page.people.table.rows) == (document.analysis.rte < 0.8).sum()
    page.tabs.setCurrentIndex(4)
    page.validity.column.choose(1)
    assert 0.3 < float(page.validity.table.columns[2].text(0)) < 0.7
    user.click(page.validity.test_button, [EXAMPLE_TEST])
    user.click(user.wizard.finish_button)
    assert float(page.validity.table.columns[2].text(0)) == 1

    first = read_rows(user.export(document, "first.csv", Selection.KEPT))
    assert len(first) == 1 + 600 - len(page.people.table.rows)
    dialog = user.commands.report(document)
    dialog.format.show_value(".html")
    user.click(dialog.save_button, "report.html")
    user.qtbot.waitUntil((user.folder / "report.html").exists, timeout=20_000)
    user.answers += [0, "t.heedtest"]
    user.window.close()
    user.start()
    user.drop(user.folder / "t.heedtest")
    assert read_rows(user.export(user.test, "second.csv", Selection.KEPT)) == first


def test_a_test_dropped_as_a_survey_is_one_click_from_the_right_wizard(user):
    user.drop(EXAMPLE_TEST)
    assert user.wizard.timed_button.isVisible()
    user.click(user.wizard.timed_button)
    user.click(user.wizard.finish_button)
    assert (user.window.navigator.place, len(user.test.analysis.rte)) == (Place.TIMED, 600)


def test_a_long_file_of_raw_choices_with_unusual_headings(user, write_rows):
    wide = read_rows(EXAMPLE_TEST)[1:101]
    rows = [
        [row[0], f"i{item}", "A" if row[2 + item] == "1" else "BC"[n % 2], row[26 + item]]
        for n, row in enumerate(wide)
        for item in range(6)
    ]
    user.go(Place.TIMED)
    user.drop(write_rows([["who", "what", "said", "took"], *rows]))
    step = user.step(user.wizard.shape_step)
    step.shape.choose(True)
    for chooser, heading in zip(step.long.values(), ("who", "what", "said", "took"), strict=False):
        chooser.choose(heading)
    user.wait()
    user.click(user.wizard.finish_button)
    assert "needs the right choice" in user.error()
    step = user.step(user.wizard.items_step)
    user.qtbot.keyClicks(step.key, "a\r")
    step.options.choose(0)
    user.click(user.wizard.finish_button)
    responses = user.test.analysis.responses
    assert np.array_equal(responses.scores, np.array(wide)[:, 2:8].astype(int))
    assert not responses.chance.any()


def test_a_simulation_with_the_user_s_conditions(user):
    page = user.go(Place.SIMULATION)
    for name, text in (("guessers", "0.5"), ("guessed", "0.25; 0.5"), ("correlations", "0.8"), ("difficulties", "0")):
        page.lists[name].setText(text)
    page.numbers["replications"].setValue(1), page.numbers["people"].setValue(300)
    user.click(page.run_button)
    user.click(page.export_button, user.folder)
    assert [row[1] for row in read_rows(user.folder / "study1_abilities.csv")[1:3]] == [
        "12.5% (κ 50%, π 25%)",
        "25% (κ 50%, π 50%)",
    ]
