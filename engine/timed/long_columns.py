"""Guessing the columns of a file with a row per answer, from their headings and from how their cells repeat."""

from dataclasses import astuple, dataclass, replace
from itertools import permutations

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.mapping.cells import among
from engine.mapping.long_format import LongColumns, column_named, numbered, unique_headings
from engine.tables.table import Column, Table
from engine.timed.answer_cells import choices_in, points_in
from engine.timed.layout import MOST_CHOICES, RIGHT_OR_WRONG, RowFilter
from engine.timed.missing_codes import answer_codes
from engine.timed.pairing import holds_times, sample_of
from engine.timed.time_cells import numbers_of
from engine.timed.vocabulary import long_sureness

_SURE = 3
"""The highest value of `long_sureness`."""
_MOST_CANDIDATES = 8
"""For the person, and for the item. Each pair of them is tried on the whole file."""
_NEARLY_ALL = 0.9
"""Of the rows. The rest may be second attempts."""


@dataclass(frozen=True)
class LongGuess:
    columns: LongColumns
    sure: bool
    """Whether the headings alone named all four."""


def guess_long(table: Table) -> LongGuess | None:
    headings = unique_headings(table.names)
    varied = [p for p, column in enumerate(table.columns) if np.count_nonzero(column.counts) > 1]

    def named(kind: str, positions: list[int]) -> list[int]:
        return sorted(
            (p for p in positions if long_sureness(kind, headings[p])), key=lambda p: -long_sureness(kind, headings[p])
        )

    key = next(iter(named("key", list(range(len(headings))))), None)
    rest = [p for p in varied if p != key]
    times = [p for p in named("time", rest) if holds_times(table, table.columns[p])]
    surely_used = [p for p in rest if _SURE in (long_sureness(kind, headings[p]) for kind in ("score", "choice"))]
    pair = _person_and_item(table, headings, [p for p in rest if p not in (*times[:1], *surely_used)])
    if pair is None:
        return None
    person, item = (table.columns[p] for p in pair)
    rest = [p for p in rest if p not in pair and not any(_follows(table.columns[p], by) for by in (person, item))]
    times = [p for p in times if p in rest] or [p for p in rest if _could_be_times(table, table.columns[p])]
    if not times:
        return None
    rest.remove(times[0])
    points = {p: points_in(table.columns[p], answer_codes([table.columns[p]])) for p in rest}
    scores = [p for p in named("score", rest) if points[p]]
    unnamed = [p for p in rest if points[p] == RIGHT_OR_WRONG]
    few = [p for p in rest if np.count_nonzero(table.columns[p].counts) <= MOST_CHOICES]
    answer = next(iter([*scores, *named("choice", rest), *named("score", rest), *unnamed, *few]), None)
    if answer is None:
        return None
    kinds = {"person": pair[0], "item": pair[1], "score" if scores else "choice": answer, "time": times[0]}
    person_name, item_name, answer_name, time_name = (headings[p] for p in kinds.values())
    long = LongColumns(person_name, item_name, answer_name, time_name, None if scores or key is None else headings[key])
    if long_sureness("item", item_name) < _SURE:
        long = replace(long, item=_shuffled_item(table, long) or item_name)
    return LongGuess(long, sure=all(long_sureness(kind, headings[p]) == _SURE for kind, p in kinds.items()))


def _shuffled_item(table: Table, long: LongColumns) -> str | None:
    """Where each person has their own order, the item is not the trial's number but what was shown in it."""
    columns = dict(zip(unique_headings(table.names), table.columns, strict=True))
    rows = ~columns[long.item].blank()
    if found := sittings(table, long):
        rows &= among(columns[found[0]], tuple(found[1][:1]))
    person, trial = columns[long.person].take(rows), columns[long.item].take(rows)
    if not _counts_up(table, trial):
        return None
    rivals = []
    for heading, whole in columns.items():
        column = whole.take(rows)
        repeats = 3 <= np.count_nonzero(column.counts) <= rows.sum() // 5
        if heading in astuple(long) or not repeats or _follows(column, trial) or _counts_up(table, column):
            continue
        if len(np.unique(_meetings(person, column))) == rows.sum() and not column.blank().any():
            rivals.append(heading)
    return max(rivals, key=lambda heading: long_sureness("item", heading), default=None)


def _counts_up(table: Table, column: Column) -> bool:
    """Whether its numbers mostly rise from row to row, as counters and stamps do."""
    first_rows = column.take(slice(2_000))
    steps = np.diff(numbers_of(table, first_rows)[first_rows.codes])
    return bool(np.mean(steps >= 0) > 3 * np.mean(steps < 0))


def _person_and_item(table: Table, headings: list[str], positions: list[int]) -> tuple[int, int] | None:
    """The two columns that cross: each value of one meets several of the other, and mostly once."""
    distinct = {p: np.count_nonzero(table.columns[p].counts) for p in positions}
    repeating = [p for p in positions if 3 <= distinct[p] <= len(table) // 2]

    def candidates(kind: str) -> dict[int, int]:
        sureness = {p: long_sureness(kind, headings[p]) for p in repeating}
        best = sorted(repeating, key=lambda p: -sureness[p])[:_MOST_CANDIDATES]
        return {p: sureness[p] for p in best if sureness[p] or not _has_fractions(table, table.columns[p])}

    people, items = candidates("person"), candidates("item")
    pairs = [(p, i) for p, i in permutations(people | items, 2) if p in people and i in items]
    # Without names to go by, there are usually more people than items.
    for person, item in sorted(
        pairs, key=lambda two: (-people[two[0]] - items[two[1]], distinct[two[0]] < distinct[two[1]])
    ):
        filled = ~(table.columns[person].blank() | table.columns[item].blank())
        meetings = len(np.unique(_meetings(table.columns[person], table.columns[item])[filled]))
        once = meetings >= _NEARLY_ALL * filled.sum()
        if meetings >= 2 * max(distinct[person], distinct[item]) and (once or (people[person] and items[item])):
            return person, item
    return None


def _meetings(person: Column, item: Column) -> Ints:
    """A number for each row's pair of person and item."""
    return person.codes.astype(np.int64) * len(item.texts) + item.codes


def _follows(column: Column, other: Column) -> bool:
    """Whether `column` is constant within each value of `other`."""
    one_each = np.zeros(len(other.texts), column.codes.dtype)
    one_each[other.codes] = column.codes
    return bool((one_each[other.codes] == column.codes).all())


def _has_fractions(table: Table, column: Column) -> bool:
    return bool((numbers_of(table, sample_of(column)) % 1 > 0).any())


def _could_be_times(table: Table, column: Column) -> bool:
    numeric = not np.isnan(numbers_of(table, sample_of(column))).all()
    return bool(numeric and np.count_nonzero(column.counts) > MOST_CHOICES and not _counts_up(table, column))


def sittings(table: Table, long: LongColumns) -> tuple[str, list[str]] | None:
    """Where people meet items more than once: a column, and those of its values within which they do not."""
    person, item, answer, time = (
        column_named(table, name) for name in (long.person, long.item, long.answer, long.time or long.answer)
    )
    meetings = _meetings(table.columns[person], table.columns[item])
    everything = len(np.unique(meetings))
    best: tuple[int, str, list[str]] = (0, "", [])
    for position, (heading, column) in enumerate(zip(unique_headings(table.names), table.columns, strict=True)):
        if position in (person, item, answer, time) or not 2 <= np.count_nonzero(column.counts) <= 2 * MOST_CHOICES:
            continue
        values, first_rows = numbered(column)
        parts = {column.text(row).strip(): values == number for number, row in enumerate(first_rows)}
        whole = {text: rows for text, rows in parts.items() if _is_a_sitting(meetings, rows, table.columns[answer])}
        # An eighth of the answers at least, or it is only a handful of rows that happen not to repeat.
        whole = {text: rows for text, rows in whole.items() if 8 * rows.sum() >= everything}
        largest = max((int(rows.sum()) for rows in whole.values()), default=0)
        if 2 * largest >= everything and largest > best[0]:
            best = (largest, heading, list(whole))
    return best[1:] if best[0] else None


def _is_a_sitting(meetings: Ints, rows: Flags, answer: Column) -> bool:
    """Rows for instructions and fixation crosses are no sitting: their answers are blank or all the same."""
    return len(np.unique(meetings[rows])) == rows.sum() and len(choices_in(answer.take(rows), ())) > 1


def blank_filters(table: Table, long: LongColumns) -> tuple[RowFilter, ...]:
    """Rows without an item, and rows without a person or an answer, are instructions and footers."""
    person, item, answer = (
        table.columns[column_named(table, n)].blank() for n in (long.person, long.item, long.answer)
    )
    nobody = person & ~item
    blanks = {long.item: item.any(), long.person: nobody.any() and answer[nobody].all()}
    return tuple(RowFilter(name, ("",), keep=False) for name, found in blanks.items() if found)
