from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import UnreadableFile, UnusableMapping
from engine.mapping import editing
from engine.mapping.mapping import MAPPING_FILE, Grid, Role, Scale
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.reports.mapping import change_text
from tests.samples import plain_rows, ratings, with_columns

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def next_week(write_rows, tmp_path):
    """With a column gone, one added, a spam row and an answer off the scale, read with last week's mapping."""
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows(), Status=["IP Address"])))
    MAPPING_FILE.save(editing.with_role(mapping, [2], Role.OTHER, table.columns), tmp_path / "m.json")
    later = with_columns(plain_rows(), Status=["Spam", *["IP Address"] * 149], extra=["x"])
    later = [[row[-1], *row[:13], row[14]] for row in later]
    later[9][4] = "6"
    return open_survey(write_rows(later, "later.csv", "utf-16", delimiter="\t"), MAPPING_FILE.load(tmp_path / "m.json"))


def test_next_week_s_export_is_read_the_same(next_week):
    expected = ratings()[1:, 1:11].copy()
    expected[7, 0] = 0
    assert np.array_equal(survey_of(*next_week[:2])[0].answers + 1, expected)


def test_what_changed_in_next_week_s_export_is_named(next_week):
    gone, added, off_scale = map(change_text, next_week[2])
    assert "“b_6”" in gone
    assert "“extra”" in added
    assert "“6”" in off_scale


def test_a_mapping_for_codes_is_refused_for_labels(write_rows):
    mapping = open_survey(write_rows(plain_rows()))[1]
    with pytest.raises(UnusableMapping, match="codes and the other labels"):
        open_survey(write_rows(plain_rows(spell=lambda code: "vwxyz"[code - 1])), mapping)


def test_a_mapping_for_another_survey_is_refused(write_rows):
    mapping = open_survey(write_rows(plain_rows()))[1]
    with pytest.raises(UnusableMapping, match="same survey"):
        open_survey(write_rows([["id", "x"], ["a", 1]]), mapping)


def test_a_mapping_holds_nothing_about_a_respondent(write_rows, tmp_path):
    MAPPING_FILE.save(
        open_survey(write_rows(with_columns(plain_rows(), comment=["my secret"])))[1], tmp_path / "m.json"
    )
    assert not any(text in (tmp_path / "m.json").read_text() for text in ("secret", "p17", str(tmp_path)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "newer Heed"),
        ('"grid": 0', '"grid": 9', "damaged"),
        ("heed-mapping", "other", "not a Heed"),
        ("{", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_mapping_gets_a_message(write_rows, tmp_path, old, new, cause):
    MAPPING_FILE.save(open_survey(write_rows(plain_rows()))[1], path := tmp_path / "m.json")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(UnreadableFile, match=cause):
        MAPPING_FILE.load(path)


def test_a_mapping_of_version_2_still_reads_its_file():
    saved = MAPPING_FILE.load(FORMATS / "v2" / "survey.mapping.json")
    assert open_survey(FORMATS / "v1" / "survey.csv", saved)[1:] == (saved, [])


def test_an_opt_out_that_a_saved_scale_has_as_a_point_stays_a_point(write_rows):
    table, mapping, _ = open_survey(
        write_rows(plain_rows(spell=lambda code: "5 - Não sei" if code == 5 else str(code)))
    )
    saved = mapping.with_grid(0, Grid("a", Scale(tuple("12345"))))
    assert np.array_equal(survey_of(table, saved)[0].answers[:, :6] + 1, ratings()[:, :6])


def test_a_mapping_of_version_1_counts_questions_by_the_profiles_of_that_version(write_rows):
    kobo = {name: ["x"] for name in ("_submitted_by", "_tags", "_validation_status")}
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows(), **kobo)))
    unmarked = replace(mapping, fields=tuple(replace(field, recorded=None) for field in mapping.fields))
    assert [survey_of(table, each)[0].n_questions for each in (mapping, unmarked)] == [12, 15]
