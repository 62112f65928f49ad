"""CSV as Excel opens it: UTF-8 with a byte-order mark, and with semicolons if the original had them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from engine.base.progress import Progress
from engine.base.threads import slices
from engine.tables.output import Output
from engine.tables.table import Column
from engine.tables.text_types import has_decimal_commas

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_CHUNK_CELLS = 50_000
_ANY_SPECIAL = re.compile(r'[-+=@",;\r\n]')
_PLAIN_NUMBERS = re.compile(r"(?:\0(?:-?[0-9][0-9.]*+(?:e-?[0-9]++)?+)?+)*+")
_NEEDS_QUOTES = re.compile(r'["\r\n]')


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    """Each distinct cell is quoted once and then looked up, which is three to eight times as fast as the csv module."""
    separator = ";" if output.separator == ";" else ","
    columns = _with_the_files_decimal_mark(output.columns) if separator == ";" else output.columns
    written = [_as_written(column, separator, progress) for column in columns]
    cells = np.fromiter(chain.from_iterable(written), object)
    column_starts = np.cumsum([0, *map(len, written[:-1])])
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.writelines(separator.join(_fields(row, separator)) + "\r\n" for row in output.top_rows or [output.names])
        for rows in slices(len(output), _CHUNK_CELLS // len(written)):
            progress(rows.start / max(len(output), 1))
            places = np.array([column.codes[rows] for column in output.columns]).T + column_starts
            file.write("\r\n".join([*map(separator.join, cells.take(places).tolist()), ""]))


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


def _as_written(column: Column, separator: str, progress: Progress) -> list[str]:
    """A column's distinct cells."""
    cells: list[str] = []
    for some in slices(len(column.texts), _CHUNK_CELLS):
        progress(0)
        cells += _fields(column.texts[some], separator)
    return cells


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
