"""Applying a saved mapping to a later export of the same survey."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.mapping.answers import off_scale
from engine.mapping.editing import with_role
from engine.mapping.guess import guess_mapping
from engine.mapping.long_format import unique_headings
from engine.mapping.mapping import Field, Mapping, PerAnswer, Role
from engine.mapping.matching import headings_of, matched_columns
from engine.mapping.own_export import guess_own_export, is_own_export
from engine.mapping.per_answer import guess_per_answer, one_row_each
from engine.mapping.platforms import Layout
from engine.mapping.released_readings import as_it_was_read
from engine.mapping.rows import included_rows
from engine.mapping.spread import find_spread, option_positions, with_options_in_order, with_spread_gathered
from engine.tables.read import read_table
from engine.tables.table import Reading, Table


class ChangeKey(StrEnum):
    COLUMNS_GONE = "columns_gone"
    COLUMNS_ADDED = "columns_added"
    COLUMNS_REORDERED = "columns_reordered"
    NEW_ANSWERS = "new_answers"
    PEOPLE_GONE = "people_gone"


@dataclass(frozen=True)
class Change:
    """How a file differs from the one that a mapping or study was saved for."""

    key: ChangeKey
    names: tuple[str, ...] = ()
    """The columns or answers concerned."""
    grid: str = ""
    count: int = 0


def open_survey(
    path: Path, saved: Mapping | None = None, reading: Reading | None = None, progress: Progress = unwatched
) -> tuple[Table, Mapping, list[Change]]:
    """A file's table and mapping, guessed unless one is given, and what has changed since that one was saved."""
    if saved is None:
        table = read_table(path, reading, part(progress, 0, 0.8))
        shape = guess_per_answer(Layout(table))
        return *guess_survey(table, shape, reading or Reading(), part(progress, 0.8, 1)), []
    saved = replace(saved, reading=reading or saved.reading)
    table = as_it_was_read(saved, read_table(path, saved.reading, part(progress, 0, 0.8)), part(progress, 0.8, 0.8))
    table = shaped_for(saved, table, part(progress, 0.8, 0.9))
    return table, *apply_mapping(saved, table)


def shaped_for(mapping: Mapping, source: Table, progress: Progress = unwatched) -> Table:
    """With a row for each person and a column for each question, as the mapping's own file was given."""
    return with_spread_gathered(one_row_each(source, mapping.per_answer, progress), mapping.spread)


def guess_survey(
    source: Table, shape: PerAnswer | None, reading: Reading, progress: Progress = unwatched
) -> tuple[Table, Mapping]:
    """A table with one row for each person, and its mapping."""
    table = one_row_each(source, shape, part(progress, 0, 0.3))
    spread = find_spread(table)
    table = with_spread_gathered(table, spread)
    options = {position for positions in option_positions(table, spread).values() for position in positions}
    guess = guess_own_export if is_own_export(table) else guess_mapping
    mapping = replace(guess(table, part(progress, 0.3, 1), options), reading=reading, spread=spread)
    mapping = with_options_in_order(mapping)
    if shape is None:
        return table, mapping
    shape = replace(shape, headings=tuple(unique_headings(source.names)))
    mapping = with_role(mapping, [0], Role.ID, table.columns)
    return table, replace(mapping, platform=Layout(source).platform.name, per_answer=shape)


def apply_mapping(saved: Mapping, table: Table) -> tuple[Mapping, list[Change]]:
    """Columns are found again by heading, never by position."""
    moved = matched_columns(saved.headings, headings_of(table))
    used = [
        p for p, field in enumerate(saved.fields) if field.role != Role.OTHER or any(r.column == p for r in saved.rules)
    ]
    items = saved.columns(Role.ITEM)
    if sum(position in moved for position in items) * 2 < len(items) or not moved:
        message = _("The mapping does not fit “{file}”: most of its rating items are not there. Is it the same survey?")
        raise UnusableMapping(message.format(file=table.path.name))
    fields = [Field(name, label) for name, label in zip(table.names, table.labels, strict=True)]
    for old, new in moved.items():
        fields[new] = replace(saved.fields[old], name=table.names[new], label=table.labels[new])
    mapping = replace(
        saved,
        fields=tuple(fields),
        rules=tuple(replace(rule, column=moved[rule.column]) for rule in saved.rules if rule.column in moved),
        window_start=None if saved.window_start is None else moved.get(saved.window_start),
    )
    changes = []
    if gone := [saved.fields[position].name for position in used if position not in moved]:
        changes.append(Change(ChangeKey.COLUMNS_GONE, tuple(gone)))
    if added := [table.names[position] for position in sorted(set(range(len(fields))) - set(moved.values()))]:
        changes.append(Change(ChangeKey.COLUMNS_ADDED, tuple(added)))
    if list(moved.values()) != sorted(moved.values()):
        changes.append(Change(ChangeKey.COLUMNS_REORDERED))
    return mapping, changes + _new_answers(mapping, table)


def _new_answers(mapping: Mapping, table: Table) -> list[Change]:
    rows = included_rows(table, mapping.rules)
    changes, lost = [], 0
    for number, members in mapping.members().items():
        grid = mapping.grids[number]
        strange: Counter[str] = Counter()
        for position in members:
            strange.update(off_scale(table.columns[position].take(rows), grid.scale))
        if strange:
            answers = tuple(text for text, _count in strange.most_common())
            changes.append(Change(ChangeKey.NEW_ANSWERS, answers, grid.name))
            lost += strange.total()
    if lost * 3 > len(rows) * len(mapping.columns(Role.ITEM)):
        message = _(
            "The mapping does not fit “{file}”: many of its answers are not on the saved scales. "
            "One export may have codes and the other labels. Export it the same way, or open it without the mapping."
        )
        raise UnusableMapping(message.format(file=table.path.name))
    return changes
