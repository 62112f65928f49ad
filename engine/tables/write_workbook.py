"""xlsx: the data on the first sheet and the settings on the second."""

import datetime as dt
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from engine.base.errors import UnwritableFile
from engine.base.files import scratch_folder
from engine.base.language import _
from engine.base.progress import Progress
from engine.base.threads import slices
from engine.tables.output import Output, typed_cells
from engine.tables.table import Cell, text_of

_CHUNK_CELLS = 20_000
_MAX_ROWS = 1_048_576
_MAX_CHARACTERS = 32_767
_DATE_FORMATS = {
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    dt.date: "yyyy-mm-dd",
    dt.time: "hh:mm:ss",
    dt.timedelta: "[h]:mm:ss",
}

_Call = tuple[Callable[..., Any], tuple[Any, ...]]


def write_xlsx(output: Output, path: Path, progress: Progress) -> None:
    top_rows = output.top_rows or [output.names]
    _check_fits(output, top_rows)
    book = Workbook(path, {"constant_memory": True, "tmpdir": scratch_folder(path), "use_zip64": True})
    styles: dict[object, Any] = {kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
    bold = book.add_format({"bold": True})
    try:
        sheet = book.add_worksheet(_("Data"))
        sheet.freeze_panes(len(top_rows), 0)
        for position, (name, column) in enumerate(zip(output.names, output.columns, strict=True)):
            longest = max(map(len, column.take(slice(50)).cells()), default=0)
            sheet.set_column(position, position, max(min(len(name), 24), min(longest, 50), 6) + 2)
        _write_texts(sheet, top_rows, bold)
        calls = [
            np.fromiter((_call(sheet, cell, styles) for cell in typed_cells(column)), object)
            for column in output.columns
        ]
        for some in slices(len(output), _CHUNK_CELLS // len(calls)):
            progress(0.85 * some.start / max(len(output), 1))
            columns = (cells.take(column.codes[some]) for cells, column in zip(calls, output.columns, strict=True))
            for row, cells in enumerate(zip(*columns, strict=True), len(top_rows) + some.start):
                for position, call in enumerate(cells):
                    if call is not None:
                        call[0](row, position, *call[1])
        if output.settings:
            settings = book.add_worksheet(_("Settings"))
            settings.set_column(0, 0, 30)
            settings.set_column(1, 1, 100)
            _write_texts(settings, [list(pair) for pair in output.settings], None)
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        # After a failure the sheets' scratch files are still open, and Windows cannot delete an open file.
        for opened in book.worksheets():
            opened.row_data_fh.close()


def _write_texts(sheet: Worksheet, rows: list[list[str]], style: Any) -> None:
    for row, texts in enumerate(rows):
        for position, text in enumerate(texts):
            if call := _call(sheet, text, {}):
                call[0](row, position, *call[1], *([style] if style else []))


def _call(sheet: Worksheet, cell: Cell, styles: dict[object, Any]) -> _Call | None:
    """How to write a cell so that its type is kept: text is never a formula, a link or a number."""
    if isinstance(cell, bool):
        return sheet.write_boolean, (cell,)
    if isinstance(cell, int | float) and math.isfinite(cell):
        return sheet.write_number, (cell,)
    if type(cell) in styles and getattr(cell, "year", 1900) >= 1900:
        return sheet.write_datetime, (cell, styles[type(cell)])
    text = text_of(cell)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would pass this through as its own markup.
        return sheet.write_rich_string, (text[0], text[1], text[2:])
    return (sheet.write_string, (text,)) if text else None


def _check_fits(output: Output, top_rows: list[list[str]]) -> None:
    if len(output) + len(top_rows) > _MAX_ROWS:
        raise UnwritableFile(_("An Excel sheet holds at most {n:,} rows. Save as CSV instead.").format(n=_MAX_ROWS))
    for name, column in zip(output.names, output.columns, strict=True):
        if any(len(text) > _MAX_CHARACTERS for text in (name, *column.texts)):
            message = _("Column “{column}” has a cell longer than Excel's {n:,} characters. Save as CSV instead.")
            raise UnwritableFile(message.format(column=name[:50], n=_MAX_CHARACTERS))
