import json

import numpy as np
import pandas as pd
import pytest

from engine.base.language import set_language
from engine.reports.timed.export import Takers, fit_summary, persons_output, save_folder
from engine.reports.timed.report import timed_report
from engine.reports.timed.tables import answer_table
from engine.timed.settings import ReportingScale, Settings
from tests.timed.samples import analysed, case, wide, with_column


def written(folder, name, analysis, **settings):
    save_folder(analysis, Settings(**settings), folder)
    return pd.read_csv(folder / f"{name}.csv")


def test_statuses_are_not_translated():
    set_language("ja")
    assert persons_output(case("missing-9-10000"), Settings()).columns[-1].cells()[2:4] == [
        "not scored: no answers",
        "scored",
    ]


def test_only_the_findings_in_fit_json_are_translated():
    english = fit_summary(case("minutes"), Settings())
    set_language("ja")
    assert fit_summary(case("minutes"), Settings()) | {"findings": []} == english | {"findings": []}


def test_someone_who_guessed_everything_is_marked(write_rows):
    rows = wide()
    rows[1][2::2] = [0.1] * 24
    status = persons_output(analysed(write_rows(rows)), Settings()).columns[-1].text(0)
    assert status == "no moderated score: every answer was a rapid guess"


def test_theta_is_the_advised_model_s(tmp_path):
    persons = written(tmp_path, "persons", case("control"))
    advised = json.loads((tmp_path / "fit.json").read_text())["recommended"]
    np.testing.assert_array_equal(persons[["theta", "se"]], persons[[f"theta_{advised}", f"se_{advised}"]])


def test_scores_are_put_on_the_user_s_scale(tmp_path):
    persons = written(tmp_path, "persons", case("control"), scale=ReportingScale(500, 100))
    np.testing.assert_allclose(persons.scale_score, 500 + 100 * persons.theta, atol=0.001)
    np.testing.assert_allclose(persons.scale_se, 100 * persons.se, atol=0.001)


def test_answered_and_omitted_add_up_to_the_items(tmp_path):
    persons = written(tmp_path, "persons", case("rapid-omits"))
    assert set(persons.answered + persons.omitted) == {10}


def test_the_rapid_flags_add_up_to_each_person_s_count(tmp_path):
    rapid = written(tmp_path, "rapid", case("missing-9-10000")).set_index("id")
    np.testing.assert_array_equal(rapid.sum(axis=1, min_count=1), pd.read_csv(tmp_path / "persons.csv").rapid)


def test_people_without_a_score_are_not_among_the_kept():
    assert (
        "not scored: too few answers"
        not in persons_output(case("one-answer-only"), Settings(), Takers.KEPT).columns[-1].cells()
    )


def test_partial_credit_items_have_a_difficulty_for_each_step(tmp_path):
    items = written(tmp_path, "items", case("partial-credit")).dropna(subset="points")
    np.testing.assert_allclose(items[["b1_mirt", "b2_mirt"]].mean(axis=1), items.b_mirt, atol=1e-5)
    assert items.points.tolist() == ["0;1;2"] * 2


def test_people_in_unlinked_booklets_are_told_apart(tmp_path):
    assert written(tmp_path, "persons", case("unlinked-booklets")).item_set.value_counts().tolist() == [150, 150]


@pytest.fixture
def by_school(write_rows):
    return analysed(write_rows(with_column(wide(), "school", lambda n: "AB"[n % 2])))


def test_groups_are_written(tmp_path, by_school):
    assert written(tmp_path, "groups", by_school, group="school").people.tolist() == [60, 60]


def test_the_report_has_the_group_threshold_and_item_tables(by_school):
    sections = {each.title: each.blocks[0] for each in timed_report(by_school, Settings(group="school")).sections}
    assert len(sections["By “school”"].rows) == 2
    assert len(sections["Thresholds"].rows) == 24
    assert [len(table.rows) for title, table in sections.items() if title.startswith("Items under")] == [24]


def test_one_person_s_answers_show_points_times_and_thresholds():
    assert answer_table(case("partial-credit"), 0).rows[3][:4] == ["Y4", "1 of 2", "", "44.4"]


def test_a_workbook_says_which_score_to_use():
    note = dict(persons_output(case("control"), Settings(scale=ReportingScale(500, 100))).settings)["Score"]
    assert note.startswith("Use “scale_score”")
    assert "a scale of its own" in note
