"""What a writer is given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.progress import Progress
from engine.tables.table import Cell, Column

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]*[1-9])?")
_CHUNK_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Output:
    names: list[str]
    labels: list[str]
    columns: list[Column]
    settings: list[tuple[str, str]] = field(default_factory=list)
    top_rows: list[list[str]] | None = None
    """Title and header rows to write in place of the one row of names."""

    def __len__(self) -> int:
        return len(self.columns[0].codes)

    def row_chunks(self, forms: list[Sequence[Any]], progress: Progress) -> Iterator[Iterator[tuple[Any, ...]]]:
        """The rows, some at a time, where `forms` gives each column's distinct cells as they are to be written."""
        lookups = [np.fromiter(cells, object, len(cells)) for cells in forms]
        step = max(50, _CHUNK_CELLS // len(self.columns))
        for start in range(0, len(self), step):
            progress(start / len(self))
            pairs = zip(lookups, self.columns, strict=True)
            yield zip(*(cells.take(column.codes[start : start + step]).tolist() for cells, column in pairs), strict=True)


def typed_cells(column: Column) -> Sequence[Cell]:
    """A text file has no types. Its cells become numbers only if they would show unchanged: not 00123, 1e5 or 1.50."""
    if column.stored is not None:
        return column.stored
    return [
        float(text) if len(text) <= 16 and text != "-0" and _PLAIN_NUMBER.fullmatch(text) else text
        for text in column.texts
    ]
