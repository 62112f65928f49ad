"""xlsx: the data on the first sheet, then the settings and the questions.

XlsxWriter makes the workbook with its sheets and styles, and the rows from `sheet_xml` are set into it.
"""

import datetime as dt
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from engine.base.errors import UnwritableFile
from engine.base.language import _
from engine.base.progress import Progress, part
from engine.tables.output import Output
from engine.tables.questions_sheet import DATA_PROPERTY, QUESTIONS_PROPERTY, question_rows
from engine.tables.sheet_xml import SheetColumn, rows_xml
from engine.tables.table import Cell, Column
from engine.tables.text_types import Typed, conventions_of, typed

_MAX_ROWS = 1_048_576
_MAX_CHARACTERS = 32_767
_DATE_FORMATS = {
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    dt.date: "yyyy-mm-dd",
    dt.time: "hh:mm:ss",
    dt.timedelta: "[h]:mm:ss",
}
# From here Excel would show a whole number, such as an id, as 1.2E+11.
_LONG_NUMBER = 1e11
_HEADING = "heading"
# The default level more than doubles the time, for a file that is a third smaller.
_QUICK_COMPRESSION = 1
# A zip member beyond 2 GB needs a form that not every program opens, so it is used only where it may be needed.
_ZIP64_FROM_BYTES = 2**31
_MOST_MARKUP_BYTES, _MOST_BYTES_PER_CHARACTER = 100, 7


@dataclass(frozen=True)
class _Sheet:
    name: str
    headings: Sequence[Sequence[Cell]]
    columns: list[Column]
    cells: list[Typed]
    widths: list[int]

    def __len__(self) -> int:
        return len(self.headings) + len(self.columns[0].codes)


def write_xlsx(output: Output, path: Path, progress: Progress) -> None:
    sheets = [_data_sheet(output, part(progress, 0, 0.2))]
    properties = {DATA_PROPERTY: sheets[0].name}
    if output.settings:
        sheets.append(_small_sheet(_("Settings"), [], output.settings, [30, 100]))
    if any(output.labels) or any(column.codebook for column in output.columns):
        headings, *rows = question_rows(output)
        sheets.append(_small_sheet(_("Questions"), [headings], rows, [30, 80, 8, 30, 14, 8, 30]))
        properties[QUESTIONS_PROPERTY] = sheets[-1].name
    empty, styles = _empty_workbook(sheets, properties)
    members = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets, 1)}
    with empty, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICK_COMPRESSION) as book:
        for name in empty.namelist():
            if name not in members:
                book.writestr(name, empty.read(name))
                continue
            sheet = members[name]
            share = part(progress, 0.2, 1) if sheet is sheets[0] else part(progress, 1, 1)
            with book.open(name, "w", force_zip64=_most_bytes(sheet) >= _ZIP64_FROM_BYTES) as member:
                member.writelines(_filled(empty.read(name), sheet, styles, share))


def _data_sheet(output: Output, progress: Progress) -> _Sheet:
    headings = output.top_rows or [output.names]
    _check_fits(output, len(headings))
    conventions = conventions_of((column for column in output.columns if column.stored is None), output.separator)
    cells: list[Typed] = []
    widths = []
    for name, column in zip(output.names, output.columns, strict=True):
        progress(len(cells) / len(output.columns))
        cells.append(typed(column, conventions) if column.stored is None else Typed(column.stored))
        first = [cells[-1].cells[code] for code in column.codes[:50].tolist()]
        longest = max((len(str(cell)) for cell in first), default=0) + len(cells[-1].zone)
        widths.append(max(min(len(name), 24), min(longest, 50), 6) + 2)
    return _Sheet(_("Data"), headings, output.columns, cells, widths)


def _small_sheet(name: str, headings: list[list[Cell]], rows: Sequence[Sequence[Cell]], widths: list[int]) -> _Sheet:
    columns = [Column.of_cells(cells) for cells in zip(*rows, strict=True)]
    return _Sheet(name, headings, columns, [Typed(column.texts) for column in columns], widths[: len(columns)])


def _number_format(cell: Cell, zone: str) -> str:
    if type(cell) in _DATE_FORMATS:
        return _DATE_FORMATS[type(cell)] + (f' "{zone}"' if zone else "")
    return "0" if isinstance(cell, int | float) and abs(cell) >= _LONG_NUMBER else ""


def _empty_workbook(sheets: list[_Sheet], properties: dict[str, str]) -> tuple[zipfile.ZipFile, dict[str, int]]:
    """With the number of each style, by its number format."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        zones = sorted({cells.zone for sheet in sheets for cells in sheet.cells})
        codes = [*_DATE_FORMATS.values(), "0", *(_number_format(dt.datetime.min, zone) for zone in zones)]
        styles = {code: book.add_format({"num_format": code}) for code in codes}
        styles[_HEADING] = book.add_format({"bold": True})
        for sheet in sheets:
            made = book.add_worksheet(sheet.name)
            if sheet.headings:
                made.freeze_panes(len(sheet.headings), 0)
            for position, width in enumerate(sheet.widths):
                made.set_column(position, position, width)
            # A style is numbered only once a cell has it.
            for position, style in enumerate(styles.values()):
                made.write_blank(0, position, None, style)
        for name, value in properties.items():
            book.set_custom_property(name, value)
    return zipfile.ZipFile(file), {"": 0, **{code: style.xf_index for code, style in styles.items()}}


def _filled(empty: bytes, sheet: _Sheet, styles: dict[str, int], progress: Progress) -> Iterator[bytes]:
    before, after = re.split(rb"(?<=<sheetData>).*(?=</sheetData>)", empty)
    last_cell = xl_rowcol_to_cell(max(len(sheet) - 1, 0), len(sheet.columns) - 1)
    yield re.sub(rb'(?<=<dimension ref=")[^"]*', f"A1:{last_cell}".encode(), before)
    if sheet.headings:
        codes = np.arange(len(sheet.headings))
        headings = [
            SheetColumn(cells, codes, lambda _cell: styles[_HEADING]) for cells in zip(*sheet.headings, strict=True)
        ]
        yield from (piece for _done, piece in rows_xml(headings, 1))

    def styled(column: Column, cells: Typed) -> SheetColumn:
        return SheetColumn(cells.cells, column.codes, lambda cell: styles[_number_format(cell, cells.zone)])

    for done, piece in rows_xml(list(map(styled, sheet.columns, sheet.cells)), len(sheet.headings) + 1):
        progress(done / len(sheet))
        yield piece
    yield after


def _most_bytes(sheet: _Sheet) -> int:
    characters = sum(int(column.counts @ np.fromiter(map(len, column.texts), int)) for column in sheet.columns)
    return len(sheet) * len(sheet.columns) * _MOST_MARKUP_BYTES + characters * _MOST_BYTES_PER_CHARACTER


def _check_fits(output: Output, heading_rows: int) -> None:
    if len(output) + heading_rows > _MAX_ROWS:
        raise UnwritableFile(_("An Excel sheet holds at most {n:,} rows. Save as CSV instead.").format(n=_MAX_ROWS))
    for name, label, column in zip(output.names, output.labels, output.columns, strict=True):
        if max(map(len, (name, label, *column.texts))) > _MAX_CHARACTERS:
            message = _("Column “{column}” has a cell longer than Excel's {n:,} characters. Save as CSV instead.")
            raise UnwritableFile(message.format(column=name[:50], n=_MAX_CHARACTERS))
