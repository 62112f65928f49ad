import datetime as dt

import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from engine.base.language import set_language
from engine.tables.output import Output
from engine.tables.read import read_table
from engine.tables.table import Column
from tests.tables.outputs import FORMULAS, output

CELLS = st.one_of(
    st.text(st.characters(exclude_categories=("Cs",)), min_size=1, max_size=8),
    st.sampled_from(["_x000D_", " a ", "a\r\nb", "<&>", "=1+1", "\0"]),
    st.booleans(),
    st.integers(-(10**15), 10**15).map(lambda number: number / 100),
    st.datetimes(dt.datetime(1901, 1, 1), dt.datetime(2100, 1, 1)).map(lambda moment: moment.replace(microsecond=0)),
    st.dates(dt.date(1901, 1, 1), dt.date(2100, 1, 1)),
)


def rows_of(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()


@given(st.lists(CELLS, min_size=1, max_size=12))
def test_cells_read_back_as_those_that_xlsxwriter_writes(saved, tmp_path, cells):
    options = {"strings_to_formulas": False, "strings_to_urls": False, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with xlsxwriter.Workbook(tmp_path / "plain.xlsx", options) as plain:
        plain.add_worksheet().write_column(0, 0, ["a", *cells])
    assert rows_of(saved(Output(["a"], [""], [Column.of_cells(cells)]), ".xlsx")) == rows_of(tmp_path / "plain.xlsx")


def test_text_is_never_a_formula(saved):
    sheet = openpyxl.load_workbook(saved(output(text=FORMULAS), ".xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(text, "s") for text in FORMULAS]


def test_the_settings_are_on_the_second_sheet(saved):
    assert list(openpyxl.load_workbook(saved(output(a=["1"]), ".xlsx")).worksheets[1].values) == [("Model", "default")]


def test_a_reader_that_trusts_the_stated_size_gets_every_cell(saved):
    book = openpyxl.load_workbook(saved(output(a=["1", "2"], b=["", "x"]), ".xlsx"), read_only=True)
    rows = list(book.active.values)
    book.close()
    assert rows == [("a", "b"), (1, None), (2, "x")]


def test_a_workbooks_types_survive(saved, tmp_path):
    book = openpyxl.Workbook()
    row = ("5", 5, True, dt.datetime(2024, 3, 1, 9, 5), dt.time(9, 5), dt.timedelta(hours=30))
    book.active.append(list("abcdef"))
    book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert list(openpyxl.load_workbook(saved(tmp_path / "in.xlsx", ".xlsx")).active.values)[1] == row


@pytest.mark.parametrize(
    ("text", "shown_as"), [("114386470223", "0"), ("2025/06/25 10:13:31 PM UTC+3", 'yyyy-mm-dd hh:mm:ss "UTC+3"')]
)
def test_long_ids_and_time_zones_still_show(saved, text, shown_as):
    assert openpyxl.load_workbook(saved(output(a=[text]), ".xlsx")).active["A2"].number_format == shown_as


def test_the_wording_is_on_a_sheet_of_its_own(cases, saved):
    questions = openpyxl.load_workbook(saved(cases / "qualtrics-dates.csv", ".xlsx"))["Questions"]
    assert ("Q1_1", "How far do you agree, part 1? - Statement aa") in [row[:2] for row in questions.values]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_labels_and_missing_codes_come_back_from_a_workbook(saved, tmp_path, language):
    details = {"variable_value_labels": {"q": {1: "Nie", 99: "?"}}, "missing_ranges": {"q": [99, {"lo": -9, "hi": -1}]}}
    pyreadstat.write_sav(pd.DataFrame({"q": [1.0, 5, 99]}), tmp_path / "in.sav", **details)
    set_language(language)
    path = saved(tmp_path / "in.sav", ".xlsx")
    set_language("en")
    codebook = read_table(path).columns[0].codebook
    assert codebook.value_labels == {"1": "Nie", "99": "?"}
    assert codebook.missing_values == ("99",)
    assert codebook.missing_ranges == ((-9, -1),)


def test_the_platforms_ids_come_back_from_a_workbook(cases, saved):
    original = cases / "qualtrics-dates.csv"
    assert read_table(saved(original, ".xlsx")).header == read_table(original).header
