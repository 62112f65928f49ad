from engine.detector.model import Method, bundled_model
from engine.reports.survey.batch import SUMMARY_NAME, run_batch, survey_files
from engine.reports.survey.export import ExportOptions
from engine.study.decisions import Decisions
from tests.samples import plain_rows, read_rows


def batch(folder):
    return run_batch(survey_files([folder]), folder, None, bundled_model(Method.DEFAULT), Decisions(), ExportOptions())


def test_one_bad_file_does_not_stop_a_batch(write_rows, tmp_path):
    write_rows([], "a.csv")
    write_rows(plain_rows(), "b.csv")
    assert [result.rows for result in batch(tmp_path)] == [0, 150]
    assert "is empty" in read_rows(tmp_path / SUMMARY_NAME)[1][2]


def test_files_of_one_name_are_kept_apart_and_a_second_run_passes_over_the_first_s(write_rows, tmp_path):
    write_rows(plain_rows(), "a.csv")
    write_rows(plain_rows(90), "a.tsv", delimiter="\t")
    batch(tmp_path)
    assert [result.saved.name for result in batch(tmp_path)] == ["a-screened.csv", "a-2-screened.csv"]


def test_the_summary_has_what_heed_would_have_asked(write_rows, tmp_path):
    heading, *rows = plain_rows()
    write_rows([["id", "duration in seconds", *heading[2:]], *([row[0], int(row[1]) / 60, *row[2:]] for row in rows)])
    assert "may be in another unit" in batch(tmp_path)[0].message
