"""Surveys with a row per answer, as jsPsych and Gorilla write them: knowing one, and giving each person one row."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from engine.mapping.answers import numbers_of
from engine.mapping.cells import key_of
from engine.mapping.long_format import LongColumns, column_named, numbered, unique_headings, widen
from engine.mapping.mapping import PerAnswer
from engine.mapping.platforms import Layout
from engine.mapping.words import means_no_answer
from engine.tables.table import Column, Table

DURATION_HEADING = "duration_ms"
_ROWS_PER_PERSON = 2
# A clock beyond this many milliseconds counts from 1970, and not from the start of the sitting.
_SINCE_1970 = 1e11
# jsPsych calls the questions of every page Q0, Q1 and so on, unless their author named them.
_UNNAMED_QUESTION = re.compile(r"(?:P\d+_)?Q\d+")
# Gorilla follows each answer with its number on the scale.
_NUMBER_ROW = re.compile(r"\bquantised$")


def guess_per_answer(layout: Layout) -> PerAnswer | None:
    table, patterns = layout.table, layout.platform.per_answer or layout.general.per_answer
    if patterns is None:
        return None
    headings = unique_headings(table.names)

    def varied(some: tuple[str, ...]) -> list[int]:
        return [p for p in layout.matching(some) if sum(bool(text.strip()) for text in table.columns[p].used(3)) > 1]

    if not (answers := varied(patterns.answer)):
        return None
    items = [found[0] for part in patterns.item if (found := varied(part))]
    people = varied(patterns.person) + _constant_within_sittings(table, layout.matching(patterns.counter))
    people = [p for p in people if np.count_nonzero(table.columns[p].counts) * _ROWS_PER_PERSON <= len(table)]
    if not people or not (items or patterns.repeats_are_new):
        return None
    person = max(people, key=lambda p: np.count_nonzero(table.columns[p].counts))
    if patterns is layout.general.per_answer and not _meet_once(table.columns[person], table.columns[items[0]]):
        return None
    clock, page = (next((headings[p] for p in layout.matching(some)), None) for some in (patterns.clock, patterns.page))
    return PerAnswer(
        headings[person],
        tuple(headings[p] for p in items),
        tuple(headings[p] for p in answers[: 2 if page else 1]),
        clock,
        page,
        patterns.repeats_are_new,
    )


def _constant_within_sittings(table: Table, counters: list[int]) -> list[int]:
    """The columns that change just where a count of trials starts again. They name the person."""
    if not counters:
        return []
    restarts = np.diff(_numbers(table.columns[counters[0]])) < 0
    return [
        position
        for position, column in enumerate(table.columns)
        if restarts.any() and np.array_equal(column.codes[1:] != column.codes[:-1], restarts)
    ]


def _meet_once(person: Column, item: Column) -> bool:
    meetings = person.codes.astype(np.int64) * len(item.texts) + item.codes
    return len(np.unique(meetings)) >= 0.9 * len(meetings)


def one_row_each(table: Table, shape: PerAnswer | None, progress: Progress = unwatched) -> Table:
    """The person, whatever else is the same in all their rows, their time, and then a column for each question."""
    if shape is None:
        return table
    person = table.columns[column_named(table, shape.person)]
    named = np.flatnonzero(np.array([not means_no_answer(key_of(text)) for text in person.texts])[person.codes])
    if not len(named):
        message = _("“{column}” in “{file}” is empty, so it cannot say whose answer a row is.")
        raise UnusableMapping(message.format(column=shape.person, file=table.path.name))
    table = replace(table, columns=[column.take(named) for column in table.columns], lines=table.lines[named])
    people, first_rows = numbered(table.columns[column_named(table, shape.person)])
    # Everyone gets a time, if only a blank one, so that those who answered nothing are not lost.
    times = [
        (row, DURATION_HEADING, time)
        for row, time in zip(first_rows.tolist(), _times(table, shape, people), strict=True)
    ]
    rows, questions, answers = zip(*times, *_answers(table, shape, people.tolist(), progress), strict=True)
    spent = {column_named(table, name) for name in (*shape.item, *shape.answer)} - {column_named(table, shape.person)}
    kept = [position for position in range(len(table.columns)) if position not in spent]
    headings, taken = unique_headings(table.names), np.array(rows)
    names = unique_headings([*(headings[position] for position in kept), "question", "answer"])
    columns = [*(table.columns[position].take(taken) for position in kept), *map(Column.of_cells, (questions, answers))]
    tidy = replace(table, names=names, labels=[""] * len(names), columns=columns, lines=table.lines[taken])
    return widen(tidy, LongColumns(shape.person, names[-2], names[-1]), first_only=True)


def _times(table: Table, shape: PerAnswer, people: np.ndarray) -> list[str]:
    first, last = np.full(people.max() + 1, np.inf), np.zeros(people.max() + 1)
    if shape.clock is not None:
        clock = _numbers(table.columns[column_named(table, shape.clock)])
        np.fmin.at(first, people, clock)
        np.fmax.at(last, people, clock)
    return [f"{time:.0f}" if time > 0 else "" for time in np.where(last > _SINCE_1970, last - first, last).tolist()]


def _numbers(column: Column) -> np.ndarray:
    return numbers_of(column.texts)[column.codes]


def _answers(table: Table, shape: PerAnswer, people: list[int], progress: Progress) -> Iterator[tuple[int, str, str]]:
    """Each answer's row, question and cell. One row may hold a whole page of them."""

    def cells(names: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        return zip(
            *(table.columns[column_named(table, name)].cells() for name in names), [""] * len(table), strict=True
        )

    pages: dict[str, int] = {}
    met: Counter[tuple[int, str]] = Counter()
    rows = zip(people, cells(shape.item), cells(shape.answer), cells((shape.page,) if shape.page else ()), strict=True)
    for row, (person, item, given, (node, *_blank)) in enumerate(rows):
        if row % 10_000 == 0:
            progress(row / len(table))
        heading, cell = _heading(item), next(filter(_is_given, given), "")
        parts = _parts(cell)
        if parts and not heading and all(_UNNAMED_QUESTION.fullmatch(name) for name, _answer in parts):
            met[person, ""] += 1
            heading = f"page {pages.setdefault(node or str(met[person, '']), len(pages) + 1)}"
        for name, answer in parts or ([("", cell)] if cell and heading and not _NUMBER_ROW.search(heading) else []):
            question = f"{heading} [{name}]" if heading and name else heading or name
            if shape.repeats_are_new:
                met[person, question] += 1
                question += f" ({met[person, question]})" if met[person, question] > 1 else ""
            yield row, question, answer


def _is_given(cell: str) -> bool:
    return cell.strip() not in ("", "null", "NA", '"')


@lru_cache(maxsize=10_000)
def _heading(parts: tuple[str, ...]) -> str:
    """Without the HTML that a question was shown in, but with the name of any picture in it."""
    plain = (re.sub(r"""<img[^<>]*?src=["']?([^"' <>]*)[^<>]*>|<[^<>]*>""", r" \1 ", part) for part in parts)
    words = (" ".join(html.unescape(text).split()) for text in plain)
    return " - ".join(text for text in words if _is_given(text) and text != "value")


def _parts(cell: str) -> list[tuple[str, str]]:
    """The questions and answers in a cell such as {"calm": 3, "tense": 1}."""
    if not cell.startswith("{"):
        return []
    try:
        return list(_flattened("", json.loads(cell.replace("'", '"') if cell.startswith("{'") else cell)))
    except (ValueError, RecursionError):
        return []


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{name}_{key}" if name else key, inner)
    elif name.strip():
        yield name, ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
