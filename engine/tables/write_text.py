"""CSV as Excel opens it: UTF-8 with a byte-order mark."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.progress import Progress
from engine.base.threads import slices
from engine.tables.output import Output
from engine.tables.table import Column

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_MOST_COMBINATIONS = 2_000
_CHUNK_CELLS = 50_000
_ANY_SPECIAL = re.compile(r'[-+=@",\r\n]')
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    """Quoting each distinct cell once, not every cell, makes this several times faster than the csv module."""
    ends = [","] * (len(output.columns) - 1) + ["\r\n"]
    pieces = _joined(_piece(column, end, progress) for column, end in zip(output.columns, ends, strict=True))
    cells = np.fromiter(chain.from_iterable(piece.cells for piece in pieces), object)
    starts = np.cumsum([0, *(len(piece.cells) for piece in pieces[:-1])])
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.writelines(",".join(_fields(row)) + "\r\n" for row in output.top_rows or [output.names])
        for rows in slices(len(output), _CHUNK_CELLS // len(pieces)):
            progress(rows.start / max(len(output), 1))
            places = np.array([piece.codes[rows] for piece in pieces]).T + starts
            file.write("".join(cells.take(places.ravel()).tolist()))


class _Piece(NamedTuple):
    """One or more columns as they are written, with what ends them."""

    cells: list[str]
    codes: Ints


def _piece(column: Column, end: str, progress: Progress) -> _Piece:
    cells: list[str] = []
    for some in slices(len(column.texts), _CHUNK_CELLS):
        progress(0)
        cells += [field + end for field in _fields(column.texts[some])]
    return _Piece(cells, column.codes)


def _joined(pieces: Iterator[_Piece]) -> list[_Piece]:
    """Neighbours with few different cells become one piece of their combinations, so there is less to join per row."""
    merged = [next(pieces)]
    for piece in pieces:
        last = merged[-1]
        if len(last.cells) * len(piece.cells) > min(_MOST_COMBINATIONS, len(piece.codes) // 10):
            merged.append(piece)
        else:
            codes = last.codes.astype(np.uint16) * len(piece.cells) + piece.codes.astype(np.uint16)
            merged[-1] = _Piece([left + right for left in last.cells for right in piece.cells], codes)
    return merged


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
