"""The rows of an xlsx sheet, as ECMA-376 spells them.

XlsxWriter spends nearly all its time spelling cells one by one. Here each distinct cell is spelled once and then looked
up, as for CSV.
"""

import datetime as dt
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from engine.base.arrays import Ints
from engine.base.threads import slices
from engine.tables.table import Cell, text_of

_CHUNK_CELLS = 100_000
# Stands for the row's number in a cell's address. No cell holds it, since control characters are escaped.
_ROW = "\0"
_EPOCH = dt.datetime(1899, 12, 30)
# Excel takes 1900 for a leap year, so its earlier dates are a day out.
_FIRST_DATE = dt.datetime(1900, 3, 1)
_DAY = dt.timedelta(days=1)
# What XML cannot hold or would change, and text that only looks like such an escape.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_MARKUP = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


@dataclass(frozen=True)
class SheetColumn:
    cells: Sequence[Cell]
    """Each distinct one."""
    codes: Ints
    style: Callable[[Cell], int] = lambda _cell: 0


def rows_xml(columns: Sequence[SheetColumn], first_row: int) -> Iterator[tuple[int, bytes]]:
    """Piece by piece, each with the number of rows done before it."""
    spelled = [
        np.array([_cell_xml(cell, xl_col_to_name(position), column.style(cell)) for cell in column.cells], object)
        for position, column in enumerate(columns)
    ]
    for some in slices(len(columns[0].codes), _CHUNK_CELLS // len(columns)):
        rows = np.array([cells[column.codes[some]] for cells, column in zip(spelled, columns, strict=True)]).T.tolist()
        lines = (
            f'<row r="{_ROW}">{"".join(cells)}</row>'.replace(_ROW, str(number))
            for number, cells in enumerate(rows, first_row + some.start)
        )
        yield some.start, "".join(lines).encode()


def _cell_xml(cell: Cell, letters: str, style: int) -> str:
    """Text is never a formula, a link or a number."""
    start = f'<c r="{letters}{_ROW}" s="{style}"' if style else f'<c r="{letters}{_ROW}"'
    if isinstance(cell, bool):
        return f'{start} t="b"><v>{cell:d}</v></c>'
    if not isinstance(cell, str) and (number := _number(cell)) is not None:
        return f"{start}><v>{text_of(number)}</v></c>"
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text_of(cell)).translate(_MARKUP)
    return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else ""


def _number(cell: float | dt.date | dt.time | dt.timedelta) -> float | None:
    """Dates and times are days. None for what Excel cannot show: infinity, a negative time or too early a date."""
    if isinstance(cell, int | float):
        return cell if math.isfinite(cell) else None
    if isinstance(cell, dt.timedelta):
        return cell / _DAY if cell.days >= 0 else None
    if isinstance(cell, dt.time):
        return (dt.datetime.combine(_EPOCH, cell) - _EPOCH) / _DAY
    moment = cell if isinstance(cell, dt.datetime) else dt.datetime.combine(cell, dt.time())
    return (moment - _EPOCH) / _DAY if moment >= _FIRST_DATE else None
