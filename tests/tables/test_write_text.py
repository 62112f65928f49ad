import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.tables.output import Output, number_column
from engine.tables.table import Column
from engine.tables.write import write_table
from tests.samples import plain_rows, read_rows
from tests.tables.outputs import FORMULAS, output, whole_file

CELLS = st.sampled_from(["", "1", "2", 'a"b', "c,d", "c;d", "e\r\nf", "é"])


@pytest.mark.parametrize("separator", ",;")
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=20))
def test_the_bytes_are_those_of_the_csv_module(saved, separator, rows):
    plain = io.StringIO(newline="")
    csv.writer(plain, delimiter=separator).writerows([list("abc"), *rows])
    columns = output(**dict(zip("abc", zip(*rows, strict=True), strict=True)))
    assert saved(replace(columns, separator=separator), ".csv").read_bytes() == plain.getvalue().encode("utf-8-sig")


def test_formulas_are_disarmed(saved):
    rows = read_rows(saved(output(**{"=name": FORMULAS}), ".csv"))
    assert rows == [["'" + text] for text in ("=name", *FORMULAS)]


@pytest.mark.parametrize("number", ["-3", "+0.5", "-1,5"])
def test_a_signed_number_is_no_formula(saved, number):
    assert read_rows(saved(output(a=[number]), ".csv"))[1] == [number]


def test_a_semicolon_file_comes_back_as_it_was(cases, saved):
    original = cases / "decimal-comma.csv"
    assert saved(original, ".csv").read_text("utf-8") == original.read_text("utf-8")


def test_added_numbers_follow_the_files_decimal_comma(cases, saved):
    share = number_column(np.full(len(whole_file(cases / "decimal-comma.csv")), 0.25))
    lines = saved(whole_file(cases / "decimal-comma.csv", share=share), ".csv").read_text("utf-8").splitlines()
    assert lines[1].endswith(";0,809;0,25")


def test_added_numbers_keep_their_point_in_a_file_without_decimal_commas(write_rows, saved):
    extended = whole_file(write_rows(plain_rows(), delimiter=";"), share=number_column(np.full(150, 0.25)))
    assert saved(extended, ".csv").read_text("utf-8").splitlines()[1].endswith(";0.25")


def test_a_long_file_of_few_distinct_cells_is_written_cell_for_cell(tmp_path):
    options = np.array(["", "1", "2", "a, b", 'say "no"'], object)
    rows = options[np.random.default_rng(0).integers(0, len(options), (3_000, 7))]
    columns = [Column.of_cells(cells) for cells in rows.T]
    write_table(Output(list("abcdefg"), [""] * 7, columns), path := tmp_path / "long.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1:] == rows.tolist()
