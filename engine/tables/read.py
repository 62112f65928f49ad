"""Open any supported file as a Table."""

import hashlib
from pathlib import Path

from engine.base import files
from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.worker import in_worker_if
from engine.tables import limits
from engine.tables.headings import table_of
from engine.tables.table import Reading, Sheet, Table

_LARGE_WORKBOOK_BYTES = 1_500_000
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPSS = (b"$FL2", b"$FL3")


def read_table(path: Path, reading: Reading | None = None, progress: Progress = unwatched) -> Table:
    with files.reading(path):
        limits.check_size(path)
        sheet = _read_sheet(path, reading or Reading(), part(progress, 0, 0.9))
        checksum = hashlib.sha256()
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                progress(0.9)
                checksum.update(block)
    return table_of(sheet, path, checksum.hexdigest(), part(progress, 0.9, 1))


def _read_sheet(path: Path, reading: Reading, progress: Progress) -> Sheet:
    """Content decides, since platforms name text files .xls. Each reader's library loads only when needed."""
    with path.open("rb") as file:
        start = file.read(64)
    if start.startswith(_WORKBOOK):
        from engine.tables.read_workbook import read_workbook

        return in_worker_if(path.stat().st_size > _LARGE_WORKBOOK_BYTES, read_workbook, path, reading, progress)
    if start.startswith(_SPSS) or path.suffix.lower() == ".dta":
        from engine.tables.read_statistics import read_statistics

        return read_statistics(path, start.startswith(_SPSS), reading, progress)
    if start.startswith(b"%PDF"):
        message = _("“{file}” is a PDF, which has no table of answers. Export the responses as CSV or Excel.")
        raise UnreadableFile(message.format(file=path.name))
    if (
        start.lstrip()
        .lower()
        .startswith((b"<!doctype", b"<html", b"<?xml", b"<table", b'{"', b"{\n", b"[{", b"{\\rtf"))
    ):
        message = _("“{file}” is a web page or a document, not a table. Export the responses as CSV or Excel.")
        raise UnreadableFile(message.format(file=path.name))
    from engine.tables.read_text import read_text

    return read_text(path, reading, progress)
