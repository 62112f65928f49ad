"""CSV as Excel opens it: UTF-8 with a byte-order mark, and with semicolons if the original had them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.progress import Progress
from engine.base.threads import slices
from engine.tables.output import Output
from engine.tables.table import Column
from engine.tables.text_types import has_decimal_commas

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_CHUNK_CELLS, _CHUNK_TEXTS = 300_000, 50_000
_MOST_JOINED, _ROWS_PER_JOINED = 4_000, 10
"""Joining cells beforehand pays only while there are far fewer ways to join them than rows."""
_ANY_SPECIAL = re.compile(r'[-+=@",;\r\n]')
_PLAIN_NUMBERS = re.compile(r"(?:\0(?:-?[0-9][0-9.]*+(?:e-?[0-9]++)?+)?+)*+")
_NEEDS_QUOTES = re.compile(r'["\r\n]')


class _Written(NamedTuple):
    """One column, or several neighbours, as the distinct pieces of a line and a code per row."""

    pieces: list[bytes]
    codes: Ints


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    """Each distinct cell is quoted and encoded once and then looked up: many times as fast as the csv module."""
    separator = ";" if output.separator == ";" else ","
    columns = _with_the_files_decimal_mark(output.columns) if separator == ";" else output.columns
    written = _joined_neighbours([_as_written(column, separator, progress) for column in columns], separator.encode())
    lookups = [(np.array(pieces, object), codes) for pieces, codes in written]
    with path.open("wb") as file:
        top = (separator.join(_fields(row, separator)) + "\r\n" for row in output.top_rows or [output.names])
        file.write("".join(top).encode("utf-8-sig"))
        for rows in slices(len(output), _CHUNK_CELLS // len(columns)):
            progress(rows.start / max(len(output), 1))
            lines = zip(*(pieces[codes[rows]].tolist() for pieces, codes in lookups), strict=True)
            file.write(b"\r\n".join([*map(separator.encode().join, lines), b""]))


def _joined_neighbours(columns: list[_Written], separator: bytes) -> list[_Written]:
    """Ratings have few distinct cells, so that four or five columns can be looked up as one."""
    joined, most = columns[:1], min(_MOST_JOINED, len(columns[0].codes) // _ROWS_PER_JOINED)
    for column in columns[1:]:
        last = joined[-1]
        if 0 < len(last.pieces) * len(column.pieces) <= most:
            pieces = [left + separator + right for left in last.pieces for right in column.pieces]
            joined[-1] = _Written(pieces, last.codes.astype(np.uint16) * len(column.pieces) + column.codes)
        else:
            joined.append(column)
    return joined


def _with_the_files_decimal_mark(columns: list[Column]) -> list[Column]:
    """For the numbers that Heed adds. An Excel that expects 0,25 would take 0.25 for text or for a date."""
    if not has_decimal_commas((column for column in columns if column.stored is None), ";"):
        return columns

    def with_commas(column: Column) -> Column:
        pairs = zip(column.texts, column.stored or column.texts, strict=True)
        return replace(
            column, texts=[text.replace(".", ",") if isinstance(cell, float) else text for text, cell in pairs]
        )

    return [with_commas(column) for column in columns]


def _as_written(column: Column, separator: str, progress: Progress) -> _Written:
    pieces: list[bytes] = []
    for some in slices(len(column.texts), _CHUNK_TEXTS):
        progress(0)
        pieces += map(str.encode, _fields(column.texts[some], separator))
    return _Written(pieces, column.codes)


def _fields(texts: Sequence[str], separator: str) -> Sequence[str]:
    """Most columns need nothing done, and a search of all their cells at once shows that."""
    joined = "\0" + "\0".join(texts)
    harmless = not _ANY_SPECIAL.search(joined) or _PLAIN_NUMBERS.fullmatch(joined)
    return texts if harmless else [_field(text, separator) for text in texts]


def inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return (
        "'" + text if text.lstrip("\t\r\n").startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text) else text
    )


def _field(text: str, separator: str) -> str:
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if separator in text or _NEEDS_QUOTES.search(text) else text
