"""One test for each fault that users of other tools have reported."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from engine.features.classic import classic_indices
from engine.mapping import editing
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.reports.mapping import doubt_text
from engine.reports.survey.export import ExportOptions, output_of
from engine.tables.read import read_table
from engine.tables.table import Reading
from tests.samples import outcome_of, plain_rows, ratings, read_survey, survey_from, with_columns


def labelled(rows, labels):
    return [rows[0], labels, *rows[1:]]


def test_a_legacy_two_row_header_keeps_the_first_respondent(write_rows):
    rows = plain_rows()
    table = read_table(
        write_rows([["V1", "V2", *rows[0][2:]], ["ResponseID", "Duration", *["How far?"] * 12], *rows[1:]])
    )
    assert len(table) == 150
    assert table.columns[0].text(0) == "p0"


def test_a_line_break_in_a_question_is_not_a_record(write_rows):
    table = read_table(write_rows(labelled(plain_rows(), ["Id", "Time", *["First line\nsecond line"] * 12])))
    assert len(table) == 150
    assert table.labels[2] == "First line\nsecond line"


def test_a_late_unusual_value_is_seen(write_rows):
    rows = with_columns(plain_rows(6_000), code=["1"])
    rows[1_032][-1], rows[5_998][2] = "007b", "99"
    table, mapping, _ = open_survey(write_rows(rows))
    assert table.columns[-1].text(1_031) == "007b"
    assert mapping.grid_of(2).scale.missing == ("99",)


def test_labels_in_an_unknown_language_are_ordered_and_shown(write_rows):
    basque = ("inoiz ez", "gutxitan", "batzuetan", "askotan", "beti")
    mapping, survey = read_survey(write_rows(plain_rows(400, lambda code: basque[code - 1])))
    assert mapping.grid_of(2).scale.points in (basque, basque[::-1])
    assert "order is a guess" in doubt_text(mapping.grid_of(2).doubt)
    assert (survey.answers >= 0).all()


def test_codes_with_gaps_are_five_ordered_categories(write_rows):
    survey = read_survey(write_rows(plain_rows(spell=lambda code: "12678"[code - 1])))[1]
    assert np.array_equal(survey.answers + 1, ratings())


@pytest.mark.parametrize("highest", [4, 5])
def test_unused_ends_stay_on_the_scale_and_can_be_edited(write_rows, highest):
    mapping = read_survey(write_rows(plain_rows(spell=lambda code: str(min(max(code, 2), highest)))))[0]
    assert mapping.grids[0].scale.points == tuple("12345")
    assert editing.with_range(mapping, 0, 1, 7).grids[0].scale.points == tuple("1234567")


def test_a_sav_with_only_its_ends_labelled_keeps_the_middle(tmp_path):
    frame = pd.DataFrame(ratings() * 1.0, columns=plain_rows()[0][2:])
    pyreadstat.write_sav(
        frame, tmp_path / "s.sav", variable_value_labels={name: {1: "Never", 5: "Always"} for name in frame}
    )
    assert np.array_equal(read_survey(tmp_path / "s.sav")[1].answers + 1, ratings())


def test_a_decimal_comma_in_a_semicolon_file(write_rows):
    rows = [row[:1] + row[2:] for row in plain_rows()]
    rows = with_columns(rows, duration_seconds=["0,435", *(f"{n},250" for n in range(100, 120))])
    assert read_survey(write_rows(rows, delimiter=";"))[1].seconds[:2].tolist() == [0.435, 100.25]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-16", "Größe 日本語"),
        ("utf-16-le", "Größe"),
        ("cp1252", "Die Bücherei ist für mich größer geworden"),
        ("cp932", "この項目について、とてもそう思う①"),
        ("gb18030", "非常同意这个说法"),
    ],
)
def test_text_in_any_common_encoding_is_intact(write_rows, encoding, text):
    assert (
        read_table(write_rows(with_columns(plain_rows(), comment=[text]), encoding=encoding)).columns[-1].text(0)
        == text
    )


def test_a_sav_in_another_encoding_is_intact(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"note": ["grXYer"]}), path := tmp_path / "s.sav")
    utf_8, windows = ((number).to_bytes(4, "little") for number in (65001, 1252))
    path.write_bytes(
        path.read_bytes()
        .replace(b"grXYer", "größer".encode("cp1252"))
        .replace(utf_8, windows)
        .replace(b"UTF-8", b"1252 ")
    )
    assert read_table(path).columns[0].text(0) == "größer"


def test_any_other_code_page_can_be_named(write_rows):
    path = write_rows(with_columns(plain_rows(), comment=["согласен"]), encoding="cp1251")
    assert read_table(path, Reading(encoding="cp1251")).columns[-1].text(0) == "согласен"


def test_labels_in_row_two_are_detected_and_can_be_overruled(write_rows):
    path = write_rows(
        labelled(plain_rows(), ["Id", "Time taken", *(f"Statement {letter}" for letter in "abcdefghijkl")])
    )
    assert len(read_table(path)) == 150
    assert len(read_table(path, Reading(header_rows=1))) == 151


def test_one_blank_answer_is_scored_and_no_answers_is_not(write_rows):
    rows = plain_rows()
    rows[1][2], rows[2][2:] = "", [""] * 12
    outcome = outcome_of(write_rows(rows))
    output = output_of(outcome, ExportOptions(indices=True))
    cells = {name: column.cells()[:2] for name, column in zip(output.names, output.columns, strict=True)}
    assert len(outcome.screening.mapping.columns(Role.ITEM)) == 12
    assert cells["heed_status"] == ["scored", "not scored: too few answers"]
    assert [bool(cell) for cell in cells["heed_probability"] + cells["heed_mahalanobis"]] == [True, False, True, False]


def test_with_one_scale_the_even_odd_index_gives_its_reason():
    indices, missing = classic_indices(survey_from(ratings()))
    assert np.isnan(indices["even_odd"]).all()
    assert "even_odd" in missing
