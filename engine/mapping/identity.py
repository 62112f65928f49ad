"""A key for each record, as version 1 studies knew people by, and as two timed tests are joined by."""

import hashlib
from collections import Counter

import numpy as np

from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices
from engine.mapping.cells import key_of
from engine.tables.table import Table

_CHUNK_RECORDS = 5_000


def person_keys(
    table: Table, id_column: int | None, other_columns: list[int], progress: Progress = unwatched
) -> list[str]:
    """Each record's id; without one of its own, a digest of its `other_columns`; "" if that is shared too."""
    ids = [""] * len(table) if id_column is None else [text.strip() for text in table.columns[id_column].cells()]
    keys = [text and f"id:{text}" for text in _unshared(ids, part(progress, 0, 0.3))]
    nameless = np.flatnonzero([not key for key in keys])
    if not len(nameless):
        return keys
    columns = [table.columns[position] for position in other_columns]
    meanings = [np.array([key_of(text) for text in column.texts], object) for column in columns]
    for some in slices(len(nameless), _CHUNK_RECORDS):
        progress(0.3 + 0.5 * some.start / len(nameless))
        records = nameless[some]
        cells = [meaning[column.codes[records]] for meaning, column in zip(meanings, columns, strict=True)]
        for record, *row in zip(records.tolist(), *cells, strict=True):
            keys[record] = "digest:" + hashlib.sha256("\x1f".join([ids[record], *row]).encode()).hexdigest()[:24]
    return _unshared(keys, part(progress, 0.8, 1))


def _unshared(texts: list[str], progress: Progress) -> list[str]:
    counts: Counter[str] = Counter()
    for some in slices(len(texts), _CHUNK_RECORDS):
        progress(some.start / max(len(texts), 1))
        counts.update(texts[some])
    return texts if len(counts) == len(texts) else [text if counts[text] == 1 else "" for text in texts]
