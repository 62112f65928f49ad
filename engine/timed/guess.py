"""Guessing a timed test's whole layout."""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.cells import key_of
from engine.mapping.long_format import LongColumns, RepeatedAnswers, column_named, numbered, unique_headings
from engine.mapping.mapping import Cause, Role, RowRule, Unit
from engine.mapping.platforms import Layout
from engine.mapping.row_rules import find_rules
from engine.mapping.rows import included_rows
from engine.mapping.words import spaced
from engine.tables.table import Column, Table
from engine.timed.answer_cells import score_in
from engine.timed.item_kinds import guess_items
from engine.timed.layout import Doubt, Logarithm, RowFilter, TimedItem, TimedLayout
from engine.timed.long_columns import blank_filters, guess_long, sittings
from engine.timed.missing_codes import PooledTimes, answer_codes
from engine.timed.pairing import pair_columns, sample_of
from engine.timed.rows import filtered, wide_table
from engine.timed.time_cells import numbers_of, seconds_of
from engine.timed.time_units import guess_time_scale
from engine.timed.vocabulary import long_sureness, match

_WIDEST_LONG_FILE = 150
"""Columns. Experiment builders log many, but a file with more has them for each item."""
_ENOUGH_ZEROS = 30
"""Of so many guesses, even among eight options, one would nearly always be right."""


def guess_layout(table: Table, filters: tuple[RowFilter, ...] = (), first_attempts: bool = False) -> TimedLayout:
    """Without items if the file is no test, or if the user has yet to choose among its sittings."""
    long = guess_long(table) if len(table.columns) <= _WIDEST_LONG_FILE and _may_be_long(table) else None
    if long is None or not long.sure:
        wide = layout_for(table, None, filters)
        if long is None or (len(wide.items) > 2 and Doubt.PAIRED_IN_ORDER not in wide.doubts):
            return wide
    layout = layout_for(table, long.columns, filters, first_attempts)
    return layout if long.sure else replace(layout, doubts=(Doubt.LONG_COLUMNS, *layout.doubts))


def _may_be_long(table: Table) -> bool:
    """Not if several time columns are numbered, as a wide file's are."""
    return (
        sum(bool(long_sureness("time", name.rstrip("0123456789")) == 3 and name[-1].isdigit()) for name in table.names)
        < 3
    )


def layout_for(
    source: Table, long: LongColumns | None, filters: tuple[RowFilter, ...] = (), first_attempts: bool = False
) -> TimedLayout:
    """Everything else, given the file's shape."""
    layout = TimedLayout(
        (),
        long=long,
        filters=filters,
        first_attempts=first_attempts,
        labels_are_read=True,
        omissions_are_timed=True,
        marks_few_answers=True,
    )
    if long is None:
        return _completed(source, source, layout)
    own = [each for each in blank_filters(filtered(source, filters), long) if each not in filters]
    layout = replace(layout, filters=(*filters, *own), doubts=(Doubt.ROWS_FILTERED,) if own else ())
    try:
        return _completed(source, wide_table(source, layout), layout)
    except RepeatedAnswers:
        found = sittings(filtered(source, layout.filters), long)
        if not found or len(found[1]) > 1:
            return layout
        layout = replace(layout, filters=(*layout.filters, RowFilter(found[0], (found[1][0],))))
        return _completed(source, wide_table(source, layout), replace(layout, doubts=(Doubt.ROWS_FILTERED,)))


def _completed(source: Table, table: Table, layout: TimedLayout) -> TimedLayout:
    headings, profile, long = unique_headings(table.names), Layout(table), layout.long
    identity = 0 if long else _identity(table, profile)
    keys, key_rules = _keys_in_a_row(table, identity or 0)
    rules = (*find_rules(profile).rules, *key_rules)
    rows = included_rows(table, rules)
    columns = table.columns if len(rows) == len(table) else [column.take(rows) for column in table.columns]
    doubts = list(layout.doubts)
    if long:
        item_rows = filtered(source, layout.filters)
        first_rows = numbered(item_rows.columns[column_named(source, long.item)])[1]
        pairs = [(time - len(first_rows), time) for time in range(len(headings))[-len(first_rows) :]]
        if long.key:
            key = item_rows.columns[column_named(source, long.key)]
            keys = {answer: key.text(row).strip() for (answer, _time), row in zip(pairs, first_rows, strict=True)}
    else:
        roles = (Role.ID, Role.OTHER, Role.DURATION, Role.START, Role.END)
        other = {
            identity,
            *profile.perhaps_other(),
            *(position for role in roles for position in profile.candidates(role)),
        }
        candidates = {position: column for position, column in enumerate(columns) if position not in other}
        pairing = pair_columns(table, candidates, answer_codes(candidates.values()))
        pairs = pairing.pairs
        if pairs and not pairing.by_name:
            doubts.append(Doubt.PAIRED_IN_ORDER)
    missing = answer_codes(columns[answer] for answer, _time in pairs)
    found = [(TimedItem(headings[a], headings[t], key=keys.get(a, "")), columns[a]) for a, t in pairs]
    items, item_doubts = guess_items(found, missing, bool(long and long_sureness("score", long.answer)))
    layout = replace(
        layout,
        items=tuple(items),
        id_column=None if identity is None else headings[identity],
        rules=rules,
        rule_columns=tuple(headings[rule.column] for rule in rules),
        wording={
            name: label for name, label in zip(unique_headings(source.names), source.labels, strict=True) if label
        },
        missing=missing,
        doubts=(*doubts, *item_doubts),
    )
    return _with_times(table, [(columns[answer], columns[time]) for answer, time in pairs], layout)


def _identity(table: Table, profile: Layout) -> int | None:
    named = [p for p, name in enumerate(table.names) if p == 0 or len(name) > 5 if match("person", spaced(name))]
    return next(iter([*profile.candidates(Role.ID), *named]), None)


def _keys_in_a_row(table: Table, identity: int) -> tuple[dict[int, str], tuple[RowRule, ...]]:
    """By position, from a row whose id is "key"; and the rule that leaves that row out."""
    if match("key_row", key_of(table.labels[identity])):  # Straight under the headings, it passes for one.
        return dict(enumerate(map(str.strip, table.labels))), ()
    ids = table.columns[identity]
    named: Flags = np.array([not text[-1:].isdigit() and bool(match("key_row", key_of(text))) for text in ids.texts])
    if len(rows := np.flatnonzero(named[ids.codes])) != 1:
        return {}, ()
    keys = {position: column.text(rows[0]).strip() for position, column in enumerate(table.columns)}
    return keys, (RowRule(identity, Cause.CHOSEN, (ids.text(rows[0]),)),)


def _with_times(table: Table, pairs: list[tuple[Column, Column]], layout: TimedLayout) -> TimedLayout:
    pooled = PooledTimes(table, pairs, layout.missing)
    codes = pooled.codes()
    samples = [numbers_of(table, sample)[sample.codes] for sample in (sample_of(time) for _answer, time in pairs)]
    headings = [layout.long.time] if layout.long and layout.long.time else [item.time for item in layout.items]
    scale = guess_time_scale(headings, [each[np.isfinite(each) & ~np.isin(each, codes)] for each in samples])
    layout = replace(layout, unit=scale.unit, logarithm=scale.logarithm, missing_times=codes)
    doubts = [*layout.doubts, *scale.doubts]
    if codes or layout.missing != TimedLayout.missing:
        doubts.append(Doubt.MISSING_CODES)
    if scale.logarithm == Logarithm.NONE and _are_whole_seconds(pooled, layout):
        unreached = _zeros_are_all_wrong(table, pairs, layout)
        layout = replace(layout, zero_is_a_time=not unreached)
        if unreached:
            doubts.append(Doubt.ZEROS_UNREACHED)
    return replace(layout, doubts=tuple(doubts))


def _are_whole_seconds(pooled: PooledTimes, layout: TimedLayout) -> bool:
    """Minutes to two or three decimals may be rounded seconds too, but 0 minutes is as often a blank."""
    values = pooled.values[(pooled.values > 0) & ~np.isin(pooled.values, layout.missing_times)]
    per_second = {Unit.SECONDS: 1, Unit.MILLISECONDS: 1000}.get(layout.unit)
    return per_second is not None and not (values % per_second).any()


def _zeros_are_all_wrong(table: Table, pairs: list[tuple[Column, Column]], layout: TimedLayout) -> bool:
    """Some programs give an item that was never reached a score of 0 and a time of 0."""
    wrong = 0
    for item, (answer, time) in zip(layout.items, pairs, strict=True):
        if item.key is None:
            for text, rows in answer.take(seconds_of(table, time, layout) == 0).used().items():
                credit = None if key_of(text) in layout.missing else score_in(item, answer, text)
                if credit:
                    return False
                wrong += 0 if credit is None else rows
    return wrong >= _ENOUGH_ZEROS
