import csv

import numpy as np
import pytest

from engine.base.language import set_language
from engine.detector.model import Level
from engine.plan.defaults import DETECTOR_PLAN, with_cut
from engine.reports.survey.export import ExportOptions, Selection, export
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from resources import EXAMPLE_SURVEY
from tests.samples import outcome_of, plain_rows, read_rows, with_columns

RELEASED_COLUMNS = ["heed_probability", "heed_flag", "heed_reasons", "heed_status"]


@pytest.fixture
def exported(tmp_path):
    def run(outcome, *options, **named):
        export(outcome, tmp_path / "out.csv", ExportOptions(*options, **named))
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run


def test_everyone_is_the_file_followed_by_heed_s_columns(exported):
    names, _labels, *source = read_rows(EXAMPLE_SURVEY)
    rows = exported(outcome_of())
    assert [[row[name] for name in names] for row in rows] == source
    assert list(rows[0])[len(names) :][:8] == [
        *RELEASED_COLUMNS,
        "heed_verdict",
        "heed_rule",
        "heed_signs",
        "heed_failed_checks",
    ]


def test_a_preview_is_left_out_and_has_no_score(exported):
    preview = exported(outcome_of())[0]
    assert preview["heed_verdict"] == "left out"
    assert preview["heed_rule"] == "preview"
    assert preview["heed_status"] == "not scored: preview"
    assert preview["heed_probability"] == preview["heed_flag"] == ""


def test_everyone_who_goes_has_a_reason(exported):
    assert all(row["heed_reasons"] for row in exported(outcome_of(), Selection.REMOVED))


def test_the_detector_s_plan_flags_by_the_probability_alone(exported):
    outcome = outcome_of(decisions=Decisions(DETECTOR_PLAN))
    scored = [row for row in exported(outcome) if row["heed_status"] == "scored"]
    assert [row["heed_flag"] == "1" for row in scored] == [
        float(row["heed_probability"]) >= outcome.threshold for row in scored
    ]


def test_someone_removed_by_a_rule_keeps_their_probability(exported, write_rows):
    rows = plain_rows()
    rows[1][1] = "5"
    first = exported(outcome_of(write_rows(rows)))[0]
    assert first["heed_rule"] == "too_fast"
    assert first["heed_status"] == "scored"
    assert 0 < float(first["heed_probability"]) <= 1
    assert first["heed_reasons"].startswith("took 5 s for 12 ratings (0.42 s each), where 4 min")


def test_keys_and_statuses_are_the_same_in_japanese(exported):
    fixed = ("heed_status", "heed_verdict", "heed_rule", "heed_signs")
    english = exported(outcome_of())
    set_language("ja")
    assert [[row[name] for name in fixed] for row in exported(outcome_of())] == [
        [row[name] for name in fixed] for row in english
    ]


@pytest.mark.parametrize("cut", [Level.MINIMAL, 0.0, 1.0])
def test_choices_outrank_the_plan_and_are_marked(exported, cut):
    screening = outcome_of().screening
    worst, best = np.nanargmax(screening.probability), np.nanargmin(screening.probability)
    lines = screening.table.lines.tolist()
    decisions = Decisions(with_cut(DETECTOR_PLAN, cut)).choosing([lines[worst]], False).choosing([lines[best]], True)
    rows = exported(decide(screening, decisions))
    assert [rows[worst][name] for name in ("heed_flag", "heed_status", "heed_rule")] == ["0", "kept by hand", "by_hand"]
    assert [rows[best][name] for name in ("heed_flag", "heed_status", "heed_rule")] == [
        "1",
        "removed by hand",
        "by_hand",
    ]


def test_a_note_is_exported_as_text_but_not_sent_to_the_vendor(exported):
    outcome = outcome_of(decisions=Decisions().choosing([20], True).noting([20], "=twice"))
    assert exported(outcome)[17]["heed_note"] == "'=twice"
    assert "twice" not in str(exported(outcome, Selection.VENDOR))


def test_a_check_is_never_a_predictor(write_rows):
    rows = with_columns(plain_rows(), attention_check=list("2222221"))
    with_failers = outcome_of(write_rows(rows)).screening.probability
    without = outcome_of(write_rows(with_columns(plain_rows(), attention_check=list("2222222")))).screening.probability
    assert np.array_equal(with_failers, without)


def test_the_platform_s_layout_can_be_kept(tmp_path, climate):
    export(outcome_of(climate), tmp_path / "out.csv", ExportOptions(platform_layout=True))
    rows, source = read_rows(tmp_path / "out.csv"), read_rows(climate)
    assert [row[: len(source[0])] for row in rows[:3]] == source[:3]
    assert rows[2][len(source[0])] == '{"ImportId":"heed_probability"}'
    assert len(rows) == len(source)


def test_screening_an_export_again_gives_the_same_verdicts(exported, tmp_path):
    first = exported(outcome_of(), indices=True, platform_layout=True)[1:]
    second = exported(outcome_of((tmp_path / "out.csv").rename(tmp_path / "first.csv")))
    assert [(row["heed_verdict"], row["heed_probability"]) for row in second] == [
        (row["heed_verdict"], row["heed_probability"]) for row in first
    ]


def test_the_vendor_is_told_of_a_removal_by_hand(exported):
    rows = exported(outcome_of(decisions=Decisions().choosing([20], True)), Selection.VENDOR)
    assert sum(row["heed_reasons"].startswith("removed after review") for row in rows) == 1


def test_the_vendor_is_told_which_sitting_of_an_id_is_meant(exported):
    rows = exported(outcome_of(EXAMPLE_SURVEY), Selection.VENDOR)
    assert list(rows[0]) == ["panel_id", "heed_reasons", "ResponseId"]


def test_a_form_without_ratings_is_cleaned_by_the_other_rules(write_rows):
    rows = [["Timestamp", "Favourite fruit"], *([f"2024/03/{n + 1:02} 10:00:00 AM GMT+9", "Fig"] for n in range(25))]
    assert outcome_of(write_rows(rows)).verdicts.kept.sum() == 25
