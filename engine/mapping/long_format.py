"""From one row per answer to one row per person, so that everything after it has one shape to handle."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Ints
from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.tables import limits
from engine.tables.headings import saved_heading
from engine.tables.table import Column, Table, code_type

TIME_PREFIX = "time: "


class RepeatedAnswers(UnusableMapping):
    """Someone has several rows for one item."""


@dataclass(frozen=True)
class LongColumns:
    """A file with one row per answer."""

    person: str
    item: str
    answer: str
    time: str | None = None
    key: str | None = None


def unique_headings(names: list[str]) -> list[str]:
    """Repeated headings get " (2)", " (3)" and so on."""
    seen: dict[str, int] = {}
    unique = []
    for name in map(str.strip, names):
        seen[name] = seen.get(name, 0) + 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def column_named(table: Table, heading: str) -> int:
    headings = unique_headings(table.names)
    if heading not in headings:
        heading = saved_heading(heading)
    if heading not in headings:
        message = _("The mapping does not fit “{file}”: it has no column “{column}”.")
        raise UnusableMapping(message.format(file=table.path.name, column=heading))
    return headings.index(heading)


def numbered(column: Column) -> tuple[Ints, Ints]:
    """Each row's value numbered in order of first appearance, and the row in which each first appears."""
    numbers: dict[str, int] = {}
    same = np.array([numbers.setdefault(text.strip(), len(numbers)) for text in column.texts])[column.codes]
    _values, first, inverse = np.unique(same, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse], np.sort(first)


def widen(table: Table, long: LongColumns, first_only: bool = False) -> Table:
    """The person's column and any other that is constant within people, then each item's answer and time.

    With `first_only`, a person's later rows for an item are passed over; otherwise they are refused.
    """
    used = [column_named(table, name) for name in (long.person, long.item, long.answer, long.time) if name is not None]
    person, item, *cells = (table.columns[position] for position in used)
    if len(blank := np.flatnonzero(person.blank() | item.blank())):
        message = _("Row {row} of “{file}” names no person or no item. Fill it in or delete it.")
        raise UnusableMapping(message.format(row=table.lines[blank[0]], file=table.path.name))
    (people, person_rows), (items, item_rows) = numbered(person), numbered(item)
    limits.check_shape(table.path, len(person_rows), 2 * len(item_rows))
    source = np.full((len(item_rows), len(person_rows)), len(table))
    np.minimum.at(source, (items, people), np.arange(len(table)))
    source[source == len(table)] = -1
    if not first_only and len(twice := np.flatnonzero(source[items, people] != np.arange(len(table)))):
        row = twice[0]
        message = _("Rows {first} and {second} of “{file}” are the same person's answer to the same item.")
        raise RepeatedAnswers(
            message.format(
                second=table.lines[row], first=table.lines[source[items[row], people[row]]], file=table.path.name
            )
        )
    about = [used[0]] + [
        position
        for position, column in enumerate(table.columns)
        if position not in used and (column.codes == column.codes[person_rows][people]).all()
    ]
    names = [item.text(row).strip() for row in item_rows]
    headings = [*(table.names[position] for position in about), *names]
    if long.time is not None:
        headings += [TIME_PREFIX + name for name in names]
    columns = [table.columns[position].take(person_rows) for position in about]
    columns += [_gathered(column, rows) for column in cells for rows in source]
    return replace(
        table,
        titles=[],
        header=[headings],
        names=headings,
        labels=[""] * len(headings),
        columns=columns,
        lines=table.lines[person_rows],
    )


def _gathered(column: Column, rows: Ints) -> Column:
    """These rows of a column, with -1 for blank, holding only the cells that it uses."""
    distinct, codes = np.unique(np.where(rows < 0, -1, column.codes[rows].astype(np.int64)), return_inverse=True)
    texts = [column.texts[code] if code >= 0 else "" for code in distinct.tolist()]
    stored = column.stored and [column.stored[code] if code >= 0 else "" for code in distinct.tolist()]
    return Column(texts, codes.astype(code_type(len(texts))), stored, column.codebook)
