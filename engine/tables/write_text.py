"""CSV as Excel opens it: UTF-8 with a byte-order mark."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from engine.base.progress import Progress
from engine.base.threads import slices
from engine.tables.output import Output
from engine.tables.table import Column

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_CHUNK_CELLS = 50_000
_ANY_SPECIAL = re.compile(r'[-+=@",\r\n]')
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    """Each distinct cell is quoted once and then looked up, which is three to eight times as fast as the csv module."""
    ends = [*[","] * (len(output.columns) - 1), "\r\n"]
    written = [_as_written(column, end, progress) for column, end in zip(output.columns, ends, strict=True)]
    cells = np.fromiter(chain.from_iterable(written), object)
    column_starts = np.cumsum([0, *map(len, written[:-1])])
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.writelines(",".join(_fields(row)) + "\r\n" for row in output.top_rows or [output.names])
        for rows in slices(len(output), _CHUNK_CELLS // len(written)):
            progress(rows.start / max(len(output), 1))
            places = np.array([column.codes[rows] for column in output.columns]).T + column_starts
            file.write("".join(cells.take(places.ravel()).tolist()))


def _as_written(column: Column, end: str, progress: Progress) -> list[str]:
    """A column's distinct cells, each with the separator or line break that follows it."""
    cells: list[str] = []
    for some in slices(len(column.texts), _CHUNK_CELLS):
        progress(0)
        cells += [field + end for field in _fields(column.texts[some])]
    return cells


def _fields(texts: Sequence[str]) -> Sequence[str]:
    return [_field(text) for text in texts] if _ANY_SPECIAL.search("".join(texts)) else texts


def inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return (
        "'" + text if text.lstrip("\t\r\n").startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text) else text
    )


def _field(text: str) -> str:
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
