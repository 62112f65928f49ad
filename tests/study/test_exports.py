from dataclasses import replace

import numpy as np
import pytest

from engine.detector.model import Level, Method, bundled_model
from engine.reports.survey.batch import SUMMARY_NAME, run_batch, survey_files
from engine.reports.survey.export import ExportOptions, Selection, export
from engine.study.decisions import Decisions, decide
from resources import EXAMPLE_SURVEY
from tests.samples import outcome_of, plain_rows, read_rows

ADDED = ["heed_probability", "heed_flag", "heed_reasons", "heed_status"]


@pytest.fixture
def exported(tmp_path):
    def run(outcome, *options, **named):
        export(outcome, tmp_path / "out.csv", ExportOptions(*options, **named))
        return read_rows(tmp_path / "out.csv")

    return run


def test_everyone_is_the_file_plus_four_columns(exported):
    outcome, source = outcome_of(), read_rows(EXAMPLE_SURVEY)
    heading, *rows = exported(outcome)
    assert heading == source[0] + ADDED
    assert [row[:-4] for row in rows] == source[2:]
    assert rows[0][-4:] == ["", "", "", "not scored: preview"]
    scored = [row[-4:] for row in rows if row[-1] == "scored"]
    assert all(
        (float(p) >= outcome.threshold) == (flag == "1") and (reasons or flag == "0") for p, flag, reasons, _ in scored
    )


def test_kept_and_removed_together_are_everyone(exported):
    outcome = outcome_of()
    everyone, kept, removed, vendor = (exported(outcome, selection)[1:] for selection in Selection)
    assert sorted(kept + removed) == sorted(everyone)
    assert {row[-3] for row in kept} == {"0"}
    assert vendor == [[row[0], row[-2]] for row in removed if row[-3] == "1"]


def test_choices_outrank_the_threshold_and_are_marked(exported):
    outcome = outcome_of()
    worst, best = (int(outcome.screening.lines[pick(outcome.screening.probability)]) for pick in (np.argmax, np.argmin))
    decisions = Decisions().choosing([worst], False).choosing([best], True).noting([best], "=twice")
    for cut in (Level.MINIMAL, 0.0, 1.0):
        chosen = decide(outcome.screening, replace(decisions, cut=cut))
        rows = exported(chosen)
        assert (rows[worst - 2][-4], rows[worst - 2][-2]) == ("0", "kept by hand")
        assert (rows[best - 2][-4], *rows[best - 2][-2:]) == ("1", "removed by hand", "'=twice")
    assert "twice" not in str(exported(chosen, Selection.VENDOR))


def test_failers_are_removed_only_once_the_checks_are_confirmed():
    screening, decisions = outcome_of().screening, Decisions(cut=1.0, remove_failers=True)
    assert not decide(screening, decisions).removed.any()
    confirmed = decide(replace(screening, mapping=replace(screening.mapping, checks_confirmed=True)), decisions)
    assert np.array_equal(confirmed.removed, screening.failed_checks > 0)
    assert confirmed.explanations(np.flatnonzero(confirmed.removed))[0].startswith("failed 1 attention check")


def test_a_check_is_never_a_predictor(write_rows):
    rows = read_rows(EXAMPLE_SURVEY)
    position = rows[0].index("attention_check")
    for row in rows[2:]:
        row[position] = "2"
    for method in Method:
        assert np.array_equal(
            outcome_of(write_rows(rows), method).screening.probability, outcome_of(method=method).screening.probability
        )


def test_the_platform_s_layout_can_be_kept(exported, climate):
    rows, source = exported(outcome_of(climate), platform_layout=True), read_rows(climate)
    assert [row[:-4] for row in rows[:3]] == source[:3]
    assert (rows[2][-1], len(rows)) == ('{"ImportId":"heed_status"}', len(source))


def test_screening_an_export_again_gives_the_same_and_no_repeated_names(exported, tmp_path):
    first = exported(outcome_of(), indices=True)
    second = exported(outcome_of((tmp_path / "out.csv").rename(tmp_path / "first.csv")))
    assert len(set(second[0])) == len(second[0])
    assert [row[-4:] for row in second] == [row[-12:-8] for row in first]


def test_one_bad_file_does_not_stop_a_batch(write_rows, tmp_path):
    write_rows(plain_rows(), "a.csv"), write_rows([], "b.csv"), write_rows(plain_rows(90), "a.tsv", delimiter="\t")
    for _again in range(2):
        results = run_batch(
            survey_files([tmp_path]), tmp_path, None, bundled_model(Method.DEFAULT), Decisions(), ExportOptions()
        )
    assert [(r.saved and r.saved.name, r.rows) for r in results] == [
        ("a-screened.csv", 150),
        ("a-2-screened.csv", 90),
        (None, 0),
    ]
    assert "is empty" in read_rows(tmp_path / SUMMARY_NAME)[3][2]
