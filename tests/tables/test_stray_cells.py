import openpyxl
import pytest
from openpyxl.styles import Font

from engine.base.errors import UnreadableFile
from engine.tables.read import read_table
from engine.tables.table import Reading
from tests.samples import plain_rows


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in plain_rows():
        book.active.append(row)
    return book


def test_a_cell_far_below_is_refused_by_name(cases):
    with pytest.raises(UnreadableFile, match="Cell AN1000000 "):
        read_table(cases / "stray-far-cell.xlsx")


def test_a_cell_far_to_the_right_is_refused_by_name(book, tmp_path):
    book.active["XFD7"] = "x"
    book.save(tmp_path / "s.xlsx")
    with pytest.raises(UnreadableFile, match="Cell XFD7 "):
        read_table(tmp_path / "s.xlsx")


def test_a_far_cell_that_is_only_formatted_does_no_harm(book, tmp_path):
    book.active["AN1000000"].font = Font(bold=True)
    book.save(tmp_path / "s.xlsx")
    assert len(read_table(tmp_path / "s.xlsx")) == 150


def test_a_far_cell_on_another_sheet_does_not_bar_the_chosen_one(book, tmp_path):
    notes = book.create_sheet("Notes")
    notes["A1"] = notes["AN1000000"] = "x"
    book.save(tmp_path / "s.xlsx")
    assert len(read_table(tmp_path / "s.xlsx", Reading(sheet="Sheet"))) == 150


def test_a_sheet_that_cannot_be_unpacked_is_called_damaged(book, tmp_path):
    book.save(path := tmp_path / "s.xlsx")
    content = path.read_bytes()
    start = content.index(b"sheet1.xml") + len("sheet1.xml")
    path.write_bytes(content[:start] + b"\xff" * 20 + content[start + 20 :])
    with pytest.raises(UnreadableFile, match="damaged"):
        read_table(path)
