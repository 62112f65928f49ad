"""What a writer is given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.tables.headings import is_id_row
from engine.tables.table import Cell, Column, Origin, Table, code_type, text_of


@dataclass(frozen=True, eq=False)
class Output:
    names: list[str]
    labels: list[str]
    columns: list[Column]
    settings: list[tuple[str, str]] = field(default_factory=list)
    top_rows: list[list[str]] | None = None
    """Title and header rows to write in place of the one row of names."""
    origin: Origin = field(default_factory=Origin)
    separator: str | None = None
    """That of the text file which the columns came from."""
    platform_ids: Sequence[str] = ()
    """The platform's own id for each of the first columns."""

    def __len__(self) -> int:
        return len(self.columns[0].codes)


def number_column(values: Floats, rows: Ints | None = None, length: int = 0) -> Column:
    """NaN is blank. With `rows`, the values go there in a blank column of `length`."""
    if rows is not None:
        given, values = values, np.full(length, np.nan)
        values[rows] = given
    distinct, codes = np.unique(values, return_inverse=True)
    stored: list[Cell] = distinct.tolist()
    texts = list(map(repr, stored))
    for code in np.flatnonzero(np.isnan(distinct) | (distinct == np.round(distinct))).tolist():
        stored[code] = "" if np.isnan(distinct[code]) else stored[code]
        texts[code] = text_of(stored[code])
    return Column(texts, codes.astype(code_type(len(stored))), stored)


def extended(
    table: Table,
    added: dict[str, tuple[str, Column]],
    records: Ints,
    settings: list[tuple[str, str]],
    platform_layout: bool = False,
) -> Output:
    """Some of a table's records, with every column as it was, followed by `added`: name -> label and cells."""
    names = _names_apart_from(added, table.names)
    labels = [label for label, _column in added.values()]
    columns = [*table.columns, *(column for _label, column in added.values())]
    top_rows = None
    if platform_layout and table.reading.header_rows:
        top_rows = [[*row, *[""] * len(added)] for row in table.titles]
        for number, row in enumerate(table.header):
            ids = [f'{{"ImportId":"{name}"}}' for name in added]
            own = _names_apart_from(added, row) if number == 0 else row
            top_rows.append([*own, *(added if number == 0 else ids if is_id_row(row) else labels)])
    if len(records) < len(table):
        columns = [column.take(records) for column in columns]
    names, labels = [*names, *added], [*table.labels, *labels]
    own_ids = next(filter(is_id_row, table.header), ())
    return Output(names, labels, columns, settings, top_rows, table.origin, table.reading.separator, own_ids)


def unchanged(table: Table, platform_layout: bool = False) -> Output:
    return extended(table, {}, np.arange(len(table)), [], platform_layout)


def _names_apart_from(added: Collection[str], names: list[str]) -> list[str]:
    """The columns of earlier screenings become heed_flag_earlier, heed_flag_earlier_2 and so on, oldest first."""
    taken, apart = {*names, *added}, []
    for name in names:
        if name in added:
            endings = chain(["_earlier"], (f"_earlier_{number}" for number in count(2)))
            name = next(name + ending for ending in endings if name + ending not in taken)
            taken.add(name)
        apart.append(name)
    return apart
