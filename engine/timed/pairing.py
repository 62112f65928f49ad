"""Which columns of a file with a row per person are answers, and which time goes with each."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.mapping.cells import key_of
from engine.tables.table import Column, Table
from engine.timed.answer_cells import choices_in, points_in
from engine.timed.layout import MOST_CHOICES, RIGHT_OR_WRONG, TimedLayout
from engine.timed.time_cells import seconds_of
from engine.timed.vocabulary import has_word, match, words_of

_SAMPLE_ROWS = 1_000
"""Enough to tell what a column holds."""
_PISA_SCORES, _PISA_TIMES = ("s", "c"), ("tt", "t")
"""The endings, best first. From 2018 on, TT is the time of all visits and T that of the last."""


@dataclass(frozen=True)
class Pairing:
    pairs: list[tuple[int, int]]
    """The positions of each item's answer and time."""
    by_name: bool


def sample_of(column: Column) -> Column:
    """Rows spread evenly, by a step that is odd so that alternating booklets are all met."""
    return column.take(slice(None, None, len(column.codes) // _SAMPLE_ROWS | 1))


def holds_times(table: Table, column: Column) -> bool:
    """Negative numbers count, since they may be logarithms."""
    texts = [text.lstrip("-") for text in column.used(_SAMPLE_ROWS // 20)]
    return not np.isnan(seconds_of(table, Column(texts, np.arange(len(texts))), TimedLayout(()))).all()


def pair_columns(table: Table, columns: dict[int, Column], missing: Collection[str]) -> Pairing:
    """`columns` are the candidates by position."""
    if len(pisa := _pisa_pairs(table, columns)) > 2:
        return Pairing(pisa, by_name=True)
    answers, times = _answers_and_times(table, columns, missing)
    named: list[tuple[int, int]] = []
    for identify in (_own_words, _numbers):
        by_key = [{key: p for p in reversed(group) if (key := identify(table.names[p]))} for group in (answers, times)]
        found = sorted((by_key[0][key], by_key[1][key]) for key in by_key[0].keys() & by_key[1].keys())
        named = max(named, found, key=len)
    unnamed = _paired_by_place(sorted(answers), sorted(times))
    if len(named) >= max(2, 0.8 * len(unnamed)):
        return Pairing(named, by_name=True)
    return Pairing(unnamed if len(unnamed) > 2 else [], by_name=False)


def _pisa_pairs(table: Table, columns: dict[int, Column]) -> list[tuple[int, int]]:
    """A country's file also has the columns of the items that it did not use, which are empty."""
    items: dict[str, dict[str, int]] = {}
    for position, column in columns.items():
        if (found := match("pisa", key_of(table.names[position]))) and choices_in(column, ()):
            items.setdefault(found[1], {})[found[2]] = position
    pairs = []
    for endings in items.values():
        scores, times = ([endings[end] for end in wanted if end in endings] for wanted in (_PISA_SCORES, _PISA_TIMES))
        if scores and times:
            pairs.append((scores[0], times[0]))
    return sorted(pairs)


def _answers_and_times(
    table: Table, columns: dict[int, Column], missing: Collection[str]
) -> tuple[list[int], list[int]]:
    """Each from the likeliest to the least likely, for items that have several of either."""
    answers, times = {}, {}
    for position, column in columns.items():
        name, choices = table.names[position], choices_in(column, missing)
        if not choices:
            continue
        named_time, process = has_word("time_word", name), has_word("process_word", name)
        points = points_in(column, missing) if len(choices) <= 2 * MOST_CHOICES else None
        if points == RIGHT_OR_WRONG or (len(choices) <= MOST_CHOICES and not named_time):
            true_or_false = any(match("true_or_false", key) for key in choices)
            scored = points is not None and points[0] == 0
            answers[position] = (
                process,
                not (scored and has_word("score_word", name)),
                true_or_false,
                points != RIGHT_OR_WRONG,
                not scored,
            )
        elif holds_times(table, column):
            times[position] = (process, not named_time)
    return sorted(answers, key=answers.__getitem__), sorted(times, key=times.__getitem__)


def _paired_by_place(answers: list[int], times: list[int]) -> list[tuple[int, int]]:
    neighbours = []
    for before, time in zip([-1, *times], times, strict=False):
        neighbours += [(answer, time) for answer in answers if before < answer < time][-1:]
    in_order = list(zip(answers, times, strict=True)) if len(answers) == len(times) else []
    return max(in_order, neighbours, key=len)


def _own_words(name: str) -> tuple[str, ...]:
    generic = ("time_word", "answer_word", "score_word")
    return tuple(word.lstrip("0") for word in words_of(name) if not any(match(kind, word) for kind in generic))


def _numbers(name: str) -> tuple[str, ...]:
    return tuple(word.lstrip("0") for word in words_of(name) if word.isdigit())
