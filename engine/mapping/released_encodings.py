"""Mappings and studies that Heed 0.1 saved from text which it had read in the wrong encoding.

They hold the garbled headings and answers, and do not name the encoding, so they fit only if it is found again.
"""

from contextlib import suppress
from dataclasses import replace

from engine.base.errors import WrongEncoding
from engine.base.progress import Progress
from engine.mapping.cells import key_of
from engine.mapping.mapping import Mapping
from engine.tables.encoding import is_unicode
from engine.tables.read import read_table
from engine.tables.table import Format, Table

_RELEASED_GUESSES = ("cp1252", "gb18030", "cp932")
# A rating item has fewer different cells than this.
_MOST_ANSWERS = 200


def as_it_was_read(saved: Mapping, table: Table, progress: Progress) -> Table:
    """The same table, unless the mapping's words are in the file only under another encoding."""
    is_sure = is_unicode(table.reading.encoding or "utf-8") and not table.origin.broken_characters
    if saved.reading.encoding or table.origin.format != Format.TEXT or is_sure:
        return table
    headings = [text for heading in saved.headings for text in heading]
    answers = [point for grid in saved.grids for point in grid.scale.points]
    words = {key_of(text) for text in (*headings, *answers) if not text.isascii()}
    if not words or _holds_any(table, words):
        return table
    for encoding in _RELEASED_GUESSES:
        with suppress(WrongEncoding):
            if _holds_any(again := read_table(table.path, replace(saved.reading, encoding=encoding), progress), words):
                return again
    return table


def _holds_any(table: Table, words: set[str]) -> bool:
    answers = (text for column in table.columns for text in column.texts[:_MOST_ANSWERS])
    return not words.isdisjoint(map(key_of, (*table.names, *table.labels, *answers)))
