"""What a cell in an answer column means: a score, a choice, or one of the ways of giving no answer."""

from collections.abc import Collection
from enum import IntEnum

from engine.mapping.cells import key_of, number_of
from engine.mapping.words import means_no_answer
from engine.tables.table import Column
from engine.timed.layout import MOST_CHOICES, RIGHT_OR_WRONG, TimedItem
from engine.timed.vocabulary import match

_CELLS_LOOKED_AT = 40
"""Of the commonest. Well over `MOST_CHOICES`, even with several spellings of each."""
_CREDITS = {"full_credit": 1.0, "partial_credit": 0.5, "no_credit": 0.0}


class Response(IntEnum):
    """What became of an item for one person."""

    ANSWERED = 0
    OMITTED = 1
    """Seen, and left without an answer."""
    NOT_REACHED = 2
    NOT_GIVEN = 3
    BLANK = 4
    """One of those three; the cell does not say which."""


def response_in(column: Column, text: str, missing: Collection[str], by_labels: bool = True) -> Response:
    """`missing` are the codes for no answer, as `key_of` gives them. Without `by_labels`, only the plainest count."""
    key, declared = key_of(text), column.codebook.missing_values if column.codebook else ()
    if by_labels or key in ("omitted", "not reached"):
        for response in (Response.OMITTED, Response.NOT_REACHED, Response.NOT_GIVEN):
            if match(response.name.lower(), key) or match(response.name.lower(), _label(column, text)):
                return response
    # "Don't know" is an answer, and a wrong one. A longer cell is someone's own words.
    worded = len(key) < 12 and means_no_answer(key) and "know" not in key
    return Response.BLANK if key in missing or text in declared or worded else Response.ANSWERED


def credit_in(column: Column, text: str) -> float | None:
    """The score that a cell states, in words or as a number. SPSS's label outranks its code, unless it is "true"."""
    key, label = key_of(text), _label(column, text)
    for words in (key,) if match("true_or_false", label) else (label, key):
        for name, credit in _CREDITS.items():
            if match(name, words):
                return credit
    return number_of(key)


def score_in(item: TimedItem, column: Column, text: str) -> float | None:
    """The points that a cell earns on an item without a key."""
    credit = credit_in(column, text)
    return credit // 10 if credit and item.two_digit_codes else credit


def choices_in(column: Column, missing: Collection[str]) -> dict[str, str]:
    """The different answers in a column, commonest first: how each is compared, and how it is written."""
    found: dict[str, str] = {}
    for text in column.used(_CELLS_LOOKED_AT):
        if response_in(column, text, missing) == Response.ANSWERED:
            found.setdefault(key_of(text), text.strip())
    return found


def points_in(column: Column, missing: Collection[str]) -> tuple[float, ...] | None:
    """The column's scores in order, if it could hold scores."""
    stated = [credit_in(column, text) for text in choices_in(column, missing).values()]
    points = {credit for credit in stated if credit is not None and credit >= 0}
    if not points.issuperset(stated) or len(points) > MOST_CHOICES:
        return None
    if points.issubset(RIGHT_OR_WRONG):
        return RIGHT_OR_WRONG
    return tuple(sorted(points if len(points) > 1 else {0.0, *points}))


def _label(column: Column, text: str) -> str:
    return key_of(column.codebook.value_labels.get(text, "")) if column.codebook else ""
