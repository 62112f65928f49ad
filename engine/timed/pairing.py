"""Guessing a timed test's layout: which columns are answers, and which time goes with each."""

import re
from dataclasses import replace

import numpy as np

from engine.mapping.cells import among, key_of
from engine.mapping.long_format import TIME_PREFIX, LongColumns, column_named, numbered, unique_headings, widen
from engine.mapping.mapping import Cause, Role, RowRule, Unit
from engine.mapping.platforms import Layout
from engine.mapping.row_rules import find_rules
from engine.mapping.rows import included_rows
from engine.mapping.times import durations
from engine.mapping.words import first_kind, question_pattern, spaced
from engine.tables.table import Column, Table
from engine.timed.layout import Doubt, TimedItem, TimedLayout
from engine.timed.responses import KEY_ROW_NAMES, SCORED, choices_in

_MOST_CHOICES = 12
_SAMPLE_ROWS = 1_000
_DEFAULT_OPTIONS = 4


def guess_layout(table: Table) -> TimedLayout:
    return layout_for(table, guess_long(table))


def guess_long(table: Table) -> LongColumns | None:
    """Long files have one column of each kind, and people who come up again and again."""
    headings = unique_headings(table.names)
    found: dict[str, str] = {}
    for kind in ("key", "time", "item", "person", "score", "choice"):
        pattern = question_pattern(f"long_{kind}")
        found[kind] = next((h for h in headings if h not in found.values() and pattern.fullmatch(spaced(h))), "")
    if not (found["person"] and found["item"] and found["time"] and (found["score"] or found["choice"])):
        return None
    if np.count_nonzero(table.columns[headings.index(found["person"])].counts) * 2 > len(table):
        return None
    scored = found["score"] and set(choices_in(table.columns[headings.index(found["score"])])) <= SCORED.keys()
    answer = found["score"] if scored else found["choice"] or found["score"]
    return LongColumns(found["person"], found["item"], answer, found["time"], None if scored else found["key"] or None)


def layout_for(source: Table, long: LongColumns | None) -> TimedLayout:
    table = widen(source, long) if long else source
    headings, profile = unique_headings(table.names), Layout(table)
    rules, keys, doubts = find_rules(profile).rules, {}, []
    identity = 0 if long else next(iter(profile.candidates(Role.ID)), None)
    if identity is None and question_pattern("long_person").fullmatch(spaced(table.names[0])):
        identity = 0
    key_rows = np.flatnonzero(among(table.columns[identity or 0], KEY_ROW_NAMES))
    if key_of(table.labels[identity or 0]) in KEY_ROW_NAMES:  # Straight under the headings, it passes for one.
        keys = dict(zip(headings, map(str.strip, table.labels), strict=True))
    elif len(key_rows) == 1:
        rules = (*rules, RowRule(identity or 0, Cause.CHOSEN, KEY_ROW_NAMES))
        keys = {
            heading: column.text(key_rows[0]).strip() for heading, column in zip(headings, table.columns, strict=True)
        }
    rows = included_rows(table, rules)
    if long:
        times = [position for position, name in enumerate(table.names) if name.startswith(TIME_PREFIX)]
        pairs = [(position - len(times), position) for position in times]
        if long.key:
            first_rows = numbered(source.columns[column_named(source, long.item)])[1]
            key_column = source.columns[column_named(source, long.key)]
            keys = {
                headings[answer]: key_column.text(row).strip()
                for (answer, _time), row in zip(pairs, first_rows, strict=True)
            }
    else:
        other = {
            p for role in (Role.ID, Role.OTHER, Role.DURATION, Role.START, Role.END) for p in profile.candidates(role)
        }
        pairs, by_name = _pairs(table, [column.take(rows) for column in table.columns], other | {identity})
        if pairs and not by_name:
            doubts.append(Doubt.PAIRED_IN_ORDER)
    items = [
        item_for(headings[a], headings[t], table.columns[a].take(rows), keys.get(headings[a], "")) for a, t in pairs
    ]
    unit, unsure = _unit(table, [time for _answer, time in pairs], long.time if long else None)
    layout = TimedLayout(tuple(items), None if identity is None else headings[identity], long, unit, rules)
    return replace(layout, rule_columns=tuple(headings[rule.column] for rule in rules), doubts=(*doubts, *unsure))


def with_options(layout: TimedLayout, options: int) -> TimedLayout:
    return replace(layout, items=tuple(replace(item, options=options) for item in layout.items))


def item_for(answer: str, time: str, column: Column, key: str = "") -> TimedItem:
    choices = choices_in(column)
    if set(choices) <= SCORED.keys() and not key:
        return TimedItem(answer, time, _DEFAULT_OPTIONS)
    # Many different answers were typed, not chosen.
    return TimedItem(answer, time, 0 if len(choices) > _MOST_CHOICES else max(2, len(choices)), key)


def _pairs(table: Table, columns: list[Column], other: set[int | None]) -> tuple[list[tuple[int, int]], bool]:
    """Answer and time columns, and whether their names paired them."""
    answers, times = [], []
    for position, column in enumerate(columns):
        distinct = np.count_nonzero(column.counts)
        words = _words(table.names[position])
        timelike = any(question_pattern("item_time").fullmatch(word) for word in words)
        if position in other or not (choices := choices_in(column)):
            continue
        if set(choices) <= SCORED.keys() or (distinct <= _MOST_CHOICES and not timelike):
            answers.append(position)
        elif not np.isnan(durations(table, _sample(column), Unit.SECONDS)).all():
            times.append(position)
    # Where an item has both the choice and its score, the score is used; where two times, the one named as a time.
    answers.sort(key=lambda position: not set(choices_in(columns[position])) <= SCORED.keys())
    times.sort(
        key=lambda position: not any(map(question_pattern("item_time").fullmatch, _words(table.names[position])))
    )
    named: list[tuple[int, int]] = []
    for identify in (_own_words, _numbers):
        by_key = [{key: p for p in reversed(group) if (key := identify(table.names[p]))} for group in (answers, times)]
        found = sorted((by_key[0][key], by_key[1][key]) for key in by_key[0].keys() & by_key[1].keys())
        named = max(named, found, key=len)
    answers, times = sorted(answers), sorted(times)
    neighbours = []
    for before, time in zip([-1, *times], times, strict=False):
        neighbours += [(answer, time) for answer in answers if before < answer < time][-1:]
    in_order = list(zip(answers, times, strict=True)) if len(answers) == len(times) else []
    unnamed = max(in_order, neighbours, key=len)
    return (named, True) if len(named) >= max(2, 0.8 * len(unnamed)) else (unnamed if len(unnamed) > 2 else [], False)


def _sample(column: Column) -> Column:
    return column.take(slice(None, None, 1 + len(column.codes) // _SAMPLE_ROWS))


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", spaced(name))


def _own_words(name: str) -> tuple[str, ...]:
    generic = (question_pattern("item_time"), question_pattern("item_answer"))
    return tuple(word.lstrip("0") for word in _words(name) if not any(pattern.fullmatch(word) for pattern in generic))


def _numbers(name: str) -> tuple[str, ...]:
    return tuple(word.lstrip("0") for word in _words(name) if word.isdigit())


def _unit(table: Table, times: list[int], heading: str | None) -> tuple[Unit, list[str]]:
    if not times:
        return Unit.SECONDS, []
    named = first_kind("units", " ".join(word for word in _words(heading or table.names[times[0]]) if len(word) > 1))
    if named:
        return Unit(named), []
    seconds = np.concatenate(
        [durations(table, _sample(table.columns[position]), Unit.SECONDS) for position in times[:10]]
    )
    if np.count_nonzero(seconds > 500) * 2 > np.count_nonzero(seconds > 0):
        return Unit.MILLISECONDS, [Doubt.MILLISECONDS]
    return Unit.SECONDS, []
