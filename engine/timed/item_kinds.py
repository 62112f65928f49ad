"""Guessing whether each answer column holds scores, or choices that need a key; or whether they are all ratings."""

from collections.abc import Collection

import numpy as np

from engine.mapping.cells import key_of, number_of
from engine.tables.table import Column
from engine.timed.answer_cells import Response, choices_in, credit_in, points_in, response_in
from engine.timed.layout import MOST_CHOICES, RIGHT_OR_WRONG, Doubt, TimedItem
from engine.timed.pairing import sample_of
from engine.timed.vocabulary import has_word, match

_CLEAR_TIE = 0.1
"""A correlation with the other items. Numbers that only name options have none."""
_MOST_ITEMS = 0.75
"""Leaves room for a few poor or reversed items."""
_FEWEST_RATING_POINTS = 4
"""With fewer, numbers from 1 are as likely to be scores."""


def scored_item(item: TimedItem, column: Column, missing: Collection[str]) -> TimedItem | None:
    """The item read as scores, if its column can be."""
    if not (points := points_in(column, missing)):
        return None
    if _has_two_digit_codes(item, column, points):
        scores = tuple(sorted({0.0, *(code // 10 for code in points)}))
        return TimedItem(item.answer, item.time, 0, None, scores, two_digit_codes=True)
    return TimedItem(item.answer, item.time, None if len(points) == 2 else 0, None, points)


def _has_two_digit_codes(item: TimedItem, column: Column, points: tuple[float, ...]) -> bool:
    """Only under PISA's headings, since elsewhere 12 may be twelve points. A single such cell may be a slip."""
    if not match("pisa_marked", key_of(item.answer)) or points[-1] < 10:
        return False
    return sum(rows for text, rows in column.used().items() if 10 <= (credit_in(column, text) or 0) <= points[-1]) > 1


def keyed_item(item: TimedItem, column: Column, missing: Collection[str], key: str = "") -> TimedItem:
    choices = len(choices_in(column, missing))
    return TimedItem(item.answer, item.time, 0 if choices > MOST_CHOICES else max(2, choices), key)


def guess_items(
    found: list[tuple[TimedItem, Column]], missing: Collection[str], named_as_scores: bool = False
) -> tuple[list[TimedItem], list[Doubt]]:
    """`found` has each item with the key that the file gives, if any."""
    scored = [
        None if item.key else _without_a_slip(scored_item(item, column, missing), column) for item, column in found
    ]
    beyond = [index for index, item in enumerate(scored) if item and item.points != RIGHT_OR_WRONG]
    plain = sum(item is not None for item in scored) - len(beyond)
    ordered = bool(beyond) and _rise_together([found[index][1] for index, item in enumerate(scored) if item], missing)
    from_zero = sum(item.points[0] == 0 for index in beyond if (item := scored[index])) * 2 >= len(beyond)
    items, doubts = [], []
    for index, ((item, column), as_scored) in enumerate(zip(found, scored, strict=True)):
        if as_scored and index in beyond:
            stated = named_as_scores or has_word("score_word", item.answer) or _names_credit(column, as_scored, missing)
            if not stated and not as_scored.two_digit_codes and not (from_zero and (ordered or plain >= len(beyond))):
                as_scored = None
        items.append(as_scored or keyed_item(item, column, missing, item.key or ""))
    if any(item.steps > 1 for item in items):
        doubts.append(Doubt.PARTIAL_CREDIT)
    if any(item.two_digit_codes for item in items):
        doubts.append(Doubt.TWO_DIGIT_CODES)
    if (
        ordered
        and all(item.key == "" for item in items)
        and max(item.options or 0 for item in items) >= _FEWEST_RATING_POINTS
    ):
        doubts.append(Doubt.RATINGS)
    if not named_as_scores and any(
        item.key is None and _says_true(column) and not has_word("score_word", item.answer)
        for item, (_item, column) in zip(items, found, strict=True)
    ):
        doubts.append(Doubt.TRUE_IS_RIGHT)
    return items, doubts


def _without_a_slip(item: TimedItem | None, column: Column) -> TimedItem | None:
    """One 11 among 0s and 1s is a slip of the keyboard and no score. Left out here, it is refused by its row."""
    if item is None or item.points[:-1] != RIGHT_OR_WRONG or item.points[-1] <= 2:
        return item
    rows = sum(rows for text, rows in column.used().items() if credit_in(column, text) == item.points[-1])
    return TimedItem(item.answer, item.time, None) if rows == 1 else item


def _names_credit(column: Column, item: TimedItem, missing: Collection[str]) -> bool:
    """Words such as "Partial credit", or half points, are no option's name."""
    worded = any(number_of(key) != credit_in(column, text) for key, text in choices_in(column, missing).items())
    return worded or (item.points[0] == 0 and any(point % 1 for point in item.points))


def _says_true(column: Column) -> bool:
    return any(match("true_or_false", key_of(text)) for text in column.used(MOST_CHOICES))


def _rise_together(columns: list[Column], missing: Collection[str]) -> bool:
    """Whether people with a higher number on one item have higher ones on the rest, as with scores and ratings."""

    def values(column: Column) -> list[float | None]:
        answered = [response_in(column, text, missing) == Response.ANSWERED for text in column.texts]
        return [credit_in(column, text) if given else None for text, given in zip(column.texts, answered, strict=True)]

    table = np.ma.masked_invalid([np.array(values(column), float)[sample_of(column).codes] for column in columns])
    centred = (table - table.mean(1)[:, None]).filled(0)
    rest = centred.sum(0) - centred
    ties = (centred * rest).sum(1) / (np.linalg.norm(centred, axis=1) * np.linalg.norm(rest, axis=1) + 1e-12)
    return bool(np.mean(ties > _CLEAR_TIE) >= _MOST_ITEMS)
