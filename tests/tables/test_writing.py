import datetime as dt
import errno

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base import suffixes
from engine.base.errors import UnwritableFile
from engine.base.progress import Cancelled
from engine.tables.output import Output
from engine.tables.read import read_table
from engine.tables.table import Column
from engine.tables.write import write_table
from tests.samples import read_rows

AWKWARD = [
    "00123",
    "NA",
    "1e5",
    "12345678901234567890",
    "two\nlines",
    "日本語",
    " padded ",
    "1.50",
    "<r>x</r>",
    "http://a.b",
]
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1"]


def output(**columns):
    made = [
        Column(list(dict.fromkeys(cells)), np.array([list(dict.fromkeys(cells)).index(c) for c in cells]))
        for cells in columns.values()
    ]
    return Output(list(columns), [""] * len(columns), made, [("Model", "default")])


def copy(source, target):
    table = read_table(source)
    write_table(Output(table.names, table.labels, table.columns), target)
    return target


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_awkward_cells_survive(tmp_path, suffix):
    write_table(output(text=AWKWARD, n=["3", "-1.5"] * 5), tmp_path / f"out{suffix}")
    text, numbers = (column.cells() for column in read_table(tmp_path / f"out{suffix}").columns)
    padded_by_the_format = suffix == ".sav"
    assert text == [cell.rstrip() if padded_by_the_format else cell for cell in AWKWARD]
    assert numbers == ["3", "-1.5"] * 5


def test_csv_disarms_formulas_but_not_numbers(tmp_path):
    write_table(output(**{"=name": [*FORMULAS, "-3", "+0.5", "-1,5"], "b": ["x"] * 8}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[0] for row in read_rows(tmp_path / "out.csv")] == [
        "'=name",
        *("'" + f for f in FORMULAS),
        "-3",
        "+0.5",
        "-1,5",
    ]


@given(
    st.lists(
        st.lists(st.sampled_from(["", "1", "2", 'a"b', "c,d", "e\r\nf"]), min_size=5, max_size=5),
        min_size=1,
        max_size=20,
    )
)
def test_csv_agrees_with_the_standard_reader(tmp_path, rows):
    rows = rows * 60
    write_table(
        output(**{f"c{n}": list(cells) for n, cells in enumerate(zip(*rows, strict=True))}), tmp_path / "out.csv"
    )
    assert read_rows(tmp_path / "out.csv")[1:] == rows


def test_xlsx_has_strings_numbers_and_a_settings_sheet(tmp_path):
    write_table(output(text=FORMULAS, n=["1", "2", "3", "4", "0.5"]), tmp_path / "out.xlsx")
    data, settings = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets
    assert [(cell.value, cell.data_type) for cell in data["A"][1:]] == [(text, "s") for text in FORMULAS]
    assert [cell.value for cell in data["B"]] == ["n", 1, 2, 3, 4, 0.5]
    assert list(settings.values) == [("Model", "default")]


def test_workbook_types_survive(tmp_path):
    book, row = openpyxl.Workbook(), ("5", 5, True, dt.datetime(2024, 3, 1, 9, 5))
    book.active.append(list("abcd"))
    book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert list(openpyxl.load_workbook(copy(tmp_path / "in.xlsx", tmp_path / "out.xlsx")).active.values)[1] == row


def test_spss_labels_and_missing_codes_survive(tmp_path):
    frame = pd.DataFrame(
        {"q": [1.0, 5, 99, None], "when": pd.to_datetime(["2024-03-01 09:05"] * 4), "code": ["1", "2", "", "3"]}
    )
    labels = {"q": {1: "Nie", 5: "Immer", 99: "Weiß nicht"}}
    pyreadstat.write_sav(
        frame,
        tmp_path / "in.sav",
        column_labels={"q": "Wie oft?"},
        variable_value_labels=labels,
        missing_ranges={"q": [99]},
    )
    read, about = pyreadstat.read_sav(copy(tmp_path / "in.sav", tmp_path / "out.sav"), user_missing=True)
    pd.testing.assert_frame_equal(read, pyreadstat.read_sav(tmp_path / "in.sav", user_missing=True)[0])
    assert (about.variable_value_labels, about.column_labels[0]) == (labels, "Wie oft?")
    assert about.missing_ranges == {"q": [{"lo": 99, "hi": 99}]}
    assert pyreadstat.read_dta(copy(tmp_path / "in.sav", tmp_path / "out.dta"))[1].variable_value_labels == labels


def test_stata_missing_codes_survive(tmp_path):
    labels = {"q": {1: "Never", "a": "Refused"}}
    pyreadstat.write_dta(
        pd.DataFrame({"q": [1, "a", 2]}),
        tmp_path / "in.dta",
        variable_value_labels=labels,
        missing_user_values={"q": ["a"]},
    )
    read, about = pyreadstat.read_dta(copy(tmp_path / "in.dta", tmp_path / "out.dta"), user_missing=True)
    assert (read["q"].tolist(), about.variable_value_labels) == ([1, "a", 2], labels)
    read, about = pyreadstat.read_sav(copy(tmp_path / "in.dta", tmp_path / "out.sav"))
    assert (read["q"].isna().tolist(), about.variable_value_labels["q"][-901]) == ([False, True, False], "Refused")


@pytest.mark.parametrize("suffix", [".sav", ".dta"])
def test_any_heading_becomes_a_legal_name_and_stays_as_the_label(tmp_path, suffix):
    headings = ["How old? (years)", "how old? (years)", "1st", "with", "年齢", "x" * 70, "?"]
    write_table(output(**{heading: ["1"] for heading in headings}), tmp_path / f"out{suffix}")
    table = read_table(tmp_path / f"out{suffix}")
    assert [label or name for name, label in zip(table.names, table.labels, strict=True)] == headings


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
@pytest.mark.parametrize("failure", [Cancelled(), OSError(errno.ENOSPC, "full")])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, suffix, failure):
    def fail(_share):
        raise failure

    (target := tmp_path / f"out{suffix}").write_text("old")
    with pytest.raises((Cancelled, UnwritableFile)) as raised:
        write_table(output(a=["1"]), target, progress=fail)
    assert isinstance(failure, Cancelled) or "disk is full" in str(raised.value)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
@pytest.mark.parametrize("room", [0, 0.5, 0.999])
def test_a_write_that_the_system_cuts_short_is_noticed(tmp_path, suffix, room):
    resource = pytest.importorskip("resource")
    data, target = output(a=[str(n) for n in range(3_000)]), tmp_path / f"out{suffix}"
    write_table(data, target)
    whole, before = target.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(UnwritableFile, match="disk"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(room * len(whole)), before[1]))
        try:
            write_table(data, target)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (list(tmp_path.iterdir()), target.read_bytes()) == ([target], whole)


def test_hopeless_targets_are_refused(tmp_path):
    (source := tmp_path / "in.csv").write_text("mine")
    (tmp_path / "folder.csv").mkdir()
    for name, cause in (
        ("in.csv", "never writes over"),
        ("no/out.csv", "does not exist"),
        ("folder.csv", "folder"),
        ("a.doc", ".xlsx"),
    ):
        with pytest.raises(UnwritableFile, match=cause):
            write_table(output(a=["1"]), tmp_path / name, [source])
    with pytest.raises(UnwritableFile, match="32,767"):
        write_table(output(a=["x" * 40_000]), tmp_path / "long.xlsx")
    assert source.read_text() == "mine"
