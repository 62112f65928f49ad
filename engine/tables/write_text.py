"""CSV as Excel opens it: UTF-8 with a byte-order mark."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.progress import Progress
from engine.tables.output import Output
from engine.tables.table import Column

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_MOST_COMBINATIONS = 4_000
_ANY_SPECIAL = re.compile(r'[-+=@",\r\n]')
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    # Quoting each distinct cell once, not every cell, makes this several times faster than the csv module.
    joined = replace(
        output, columns=_joined([Column(_fields(column.texts), column.codes) for column in output.columns])
    )
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for row in output.top_rows or [output.names]:
            file.write(",".join(_fields(row)) + "\r\n")
        for rows in joined.row_chunks([column.texts for column in joined.columns], progress):
            file.write("\r\n".join(map(",".join, rows)) + "\r\n")


def _joined(columns: list[Column]) -> list[Column]:
    """Neighbours with few different cells become one column of their combinations, so there is less to join per row."""
    merged = columns[:1]
    for column in columns[1:]:
        last = merged[-1]
        if len(last.texts) * len(column.texts) > min(_MOST_COMBINATIONS, len(column.codes) // 10):
            merged.append(column)
        else:
            texts = [f"{left},{right}" for left in last.texts for right in column.texts]
            merged[-1] = Column(
                texts, last.codes.astype(np.uint16) * len(column.texts) + column.codes.astype(np.uint16)
            )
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
