"""Recognising a person in a file that has changed."""

import hashlib
from collections import Counter

from engine.mapping.cells import key_of
from engine.tables.table import Table


def person_keys(table: Table, id_column: int | None, other_columns: list[int]) -> list[str]:
    """Each record's id; without one of its own, a digest of its `other_columns`; "" if that is shared too."""
    ids = [""] * len(table) if id_column is None else [text.strip() for text in table.columns[id_column].cells()]
    counts = Counter(ids)
    keys = [f"id:{text}" if text and counts[text] == 1 else "" for text in ids]
    for record in [record for record, key in enumerate(keys) if not key]:
        cells = [ids[record], *(key_of(table.columns[position].text(record)) for position in other_columns)]
        keys[record] = "digest:" + hashlib.sha256("\x1f".join(cells).encode()).hexdigest()[:24]
    counts = Counter(keys)
    return [key if counts[key] == 1 else "" for key in keys]
