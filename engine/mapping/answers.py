"""The answers that a column holds, apart from the cells that mean no answer."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from engine.base.arrays import Ints
from engine.mapping.cells import code_and_label, code_text, key_of, number_of
from engine.mapping.mapping import MAX_POINTS, Scale
from engine.mapping.words import means_no_answer
from engine.tables.table import Column

NO_ANSWER = -1
MAX_CATEGORIES = 11
_OPT_OUT_CODES = {
    -9999,
    -999,
    -998,
    -99,
    -98,
    -97,
    -88,
    -77,
    -66,
    -9,
    -8,
    66,
    77,
    88,
    96,
    97,
    98,
    99,
    777,
    888,
    997,
    998,
    999,
    9999,
}


@dataclass(frozen=True)
class ColumnAnswers:
    """Counts of either codes or labels."""

    codes: dict[float, int] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    """Each label as the file writes it."""
    missing: tuple[str, ...] = ()
    declared: tuple[float, ...] = ()
    """Codes that a codebook labels, whether or not anyone chose them."""

    @property
    def total(self) -> int:
        return sum(self.codes.values()) + sum(self.labels.values())

    @property
    def is_slider(self) -> bool:
        return len(self.codes) > MAX_CATEGORIES + 2 or max(self.codes, default=0) == 100


def answers_in(column: Column, platform_missing: tuple[str, ...] = ()) -> ColumnAnswers | None:
    """None if the column is empty, or has too many different cells to be a rating."""
    if np.count_nonzero(column.counts) > 2 * MAX_POINTS:
        return None
    counts: dict[str, int] = {}
    spellings: dict[str, str] = {}
    missing = []
    for text, count in column.used().items():
        key = key_of(text)
        if means_no_answer(key) or key in platform_missing or _declared_missing(column, text):
            missing += [text.strip()] if key else []
        else:
            counts[key] = counts.get(key, 0) + count
            spellings.setdefault(key, " ".join(text.split()))
    if not counts:
        return None
    numbers = {number for key in counts if (number := number_of(key)) is not None}
    if len(numbers - _OPT_OUT_CODES) <= MAX_CATEGORIES + 2 and 100 not in numbers:
        opt_outs = numbers & _OPT_OUT_CODES - (set(range(-9, 0)) if -7 in numbers else set())
    else:
        opt_outs = {number for number in numbers & _OPT_OUT_CODES if not 0 <= number <= 100}
    missing += map(code_text, sorted(opt_outs))
    counts = {key: count for key, count in counts.items() if number_of(key) not in opt_outs}
    if codes := _codes(counts):
        book = column.codebook.value_labels if column.codebook else {}
        named = [number_of(code) for code in book if not _declared_missing(column, code)]
        declared = tuple(code for code in named if code is not None and code not in _OPT_OUT_CODES)
        return ColumnAnswers(codes=codes, missing=tuple(missing), declared=declared)
    return (
        ColumnAnswers(labels=counts, spellings=spellings, missing=tuple(missing))
        if 0 < len(counts) <= 2 * MAX_CATEGORIES
        else None
    )


def _codes(counts: dict[str, int]) -> dict[float, int] | None:
    """Counts by code, if the answers are numbers or carry them. A stray typo or a row of means does not stop that."""
    codes: dict[float, int] = {}
    wordings: dict[float, set[str]] = {}
    for key, count in counts.items():
        code, words = code_and_label(key)
        if code is not None and (code.is_integer() or count > 2):
            codes[code] = codes.get(code, 0) + count
            wordings.setdefault(code, set()).update([words] if words else [])
    strays = sum(counts.values()) - sum(codes.values())
    repeated_words = any(count > 1 and code_and_label(key)[0] is None for key, count in counts.items())
    labelled_ends = any(key.isdecimal() for key in counts) and repeated_words
    if strays > max(2, sum(counts.values()) // 100) or strays >= sum(codes.values()) or labelled_ends:
        return None
    # "2 times a week" and "2 times a month" are not one code.
    return None if any(len(words) > 1 for words in wordings.values()) else codes


def _declared_missing(column: Column, text: str) -> bool:
    book = column.codebook
    if book is None:
        return False
    number = number_of(text)
    return (
        text in book.missing_values
        or (number is not None and any(low <= number <= high for low, high in book.missing_ranges))
        or (text in book.value_labels and bool(label := key_of(book.value_labels[text])) and means_no_answer(label))
    )


@lru_cache(maxsize=20_000)
def point_key(text: str, numbered: bool) -> str:
    """What a cell must share with a scale's point to be that point."""
    key = key_of(text)
    code = code_and_label(key)[0] if numbered and not means_no_answer(key) else None
    return key if code is None else code_text(code)


def points_of(column: Column, scale: Scale) -> Ints:
    """Each row's answer as 0 to K - 1, or `NO_ANSWER`."""
    index = {point_key(point, scale.numbered): rank for rank, point in enumerate(scale.points)}
    lookup = [index.get(point_key(text, scale.numbered), NO_ANSWER) for text in column.texts]
    return np.array(lookup, np.int8).take(column.codes)


def off_scale(column: Column, scale: Scale) -> dict[str, int]:
    """Cells that are neither a point nor known to mean no answer, with their counts."""
    known = {point_key(text, scale.numbered) for text in (*scale.points, *scale.missing)}
    return {
        text: count
        for text, count in column.used(2 * MAX_POINTS).items()
        if point_key(text, scale.numbered) not in known and not means_no_answer(key_of(text))
    }
