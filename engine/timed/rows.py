"""From a test's file to a table with a row per person, with the layout's headings found in it."""

from dataclasses import astuple, replace

import numpy as np

from engine.base.arrays import Flags
from engine.base.errors import UnusableMapping
from engine.base.language import _, listed
from engine.mapping.cells import among
from engine.mapping.long_format import LongColumns, RepeatedAnswers, column_named, unique_headings, widen
from engine.mapping.matching import matched_columns
from engine.tables.table import Table
from engine.timed.layout import RowFilter, TimedLayout
from engine.timed.long_columns import sittings


def chosen_rows(table: Table, filters: tuple[RowFilter, ...]) -> Flags:
    chosen = np.ones(len(table), bool)
    for each in filters:
        column = table.columns[column_named(table, each.column)]
        chosen &= among(column, each.values) == each.keep
        if not chosen.any():
            message = _("The filter on “{column}” leaves no row of “{file}”. That column holds {values}.")
            raise UnusableMapping(
                message.format(column=each.column, file=table.path.name, values=listed([*column.used(9)], 8))
            )
    return chosen


def filtered(table: Table, filters: tuple[RowFilter, ...]) -> Table:
    if not filters:
        return table
    rows = chosen_rows(table, filters)
    return replace(table, columns=[column.take(rows) for column in table.columns], lines=table.lines[rows])


def wide_table(source: Table, layout: TimedLayout) -> Table:
    if layout.long is None:
        return source
    rows = filtered(source, layout.filters)
    try:
        return widen(rows, layout.long, layout.first_attempts)
    except RepeatedAnswers as error:
        if found := sittings(rows, layout.long):
            advice = _(
                "“{column}” tells such rows apart ({values}). Choose the rows to score under Layout, or give "
                "--where “{column}={first}”."
            ).format(column=found[0], values=listed(found[1]), first=found[1][0])
        else:
            advice = _(
                "Choose the rows to score, or first attempts only, under Layout; or give --where or --first-attempts."
            )
        raise RepeatedAnswers(f"{error} {advice}") from error


def found_again(source: Table, saved: TimedLayout) -> tuple[Table, TimedLayout]:
    """The wide table, and the layout with its headings as this file spells them."""
    long = [name for name in astuple(saved.long) if name] if saved.long else []
    names = _renamed(source, saved, [*long, *(each.column for each in saved.filters)])
    layout = replace(
        saved,
        long=saved.long and LongColumns(*(names.get(name, name) for name in astuple(saved.long))),
        filters=tuple(replace(each, column=names[each.column]) for each in saved.filters),
    )
    table = wide_table(source, layout)
    used = [name for item in saved.items for name in (item.answer, item.time)]
    names = _renamed(table, saved, [*used, *saved.rule_columns, *filter(None, [saved.id_column])])
    return table, replace(
        layout,
        items=tuple(replace(item, answer=names[item.answer], time=names[item.time]) for item in saved.items),
        rule_columns=tuple(names[name] for name in saved.rule_columns),
        id_column=saved.id_column and names[saved.id_column],
    )


def _renamed(table: Table, saved: TimedLayout, wanted: list[str]) -> dict[str, str]:
    headings = unique_headings(table.names)
    same = set(wanted) & set(headings)  # First, since a long file's items "a" and "A" are two.
    lost = [name for name in dict.fromkeys(wanted) if name not in same]
    free = [(name, label) for name, label in zip(headings, table.labels, strict=True) if name not in same]
    moved = matched_columns([(name, saved.wording.get(name, "")) for name in lost], free)
    for index, name in enumerate(lost):
        if index not in moved:
            column_named(table, name)  # Refuses the file, naming the column.
    return {name: name for name in same} | {lost[old]: free[new][0] for old, new in moved.items()}
