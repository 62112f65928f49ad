"""CSV as Excel opens it: UTF-8 with a byte-order mark."""

import re
from pathlib import Path

from engine.progress import Progress
from engine.tables.output import Output

_NUMBER = re.compile(r"[-+](?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def write_csv(output: Output, path: Path, progress: Progress) -> None:
    # Quoting each distinct cell once, not every cell, makes this several times faster than the csv module.
    fields = [[_field(text) for text in column.texts] for column in output.columns]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for row in output.top_rows or [output.names]:
            file.write(",".join(map(_field, row)) + "\r\n")
        for rows in output.row_chunks(list(fields), progress):
            file.write("\r\n".join(map(",".join, rows)) + "\r\n")


def inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return (
        "'" + text if text.lstrip("\t\r\n").startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text) else text
    )


def _field(text: str) -> str:
    text = inert(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
