"""The answers to an attention check, and who failed it."""

from collections import Counter

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.cells import key_of
from engine.mapping.words import means_no_answer
from engine.tables.table import Column

LEFT_BLANK = "(blank)"
"""The right answer of a check that tells people to give none."""
_NOT_SHOWN = ("-99", "-77", "-66", "-9")
_MOST_OPTIONS = 50
# Longer cells, such as "don't know", are answers that somebody chose.
_LONGEST_MISSING_MARK = 6


def check_options(column: Column) -> dict[str, int]:
    """The answers given to a check, commonest first, with different spellings of one answer counted together."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for text, count in column.used(_MOST_OPTIONS).items():
        if _is_answer(column, text):
            counts[spellings.setdefault(key_of(text), " ".join(text.split()))] += count
    return dict(counts.most_common())


def answers_to_tick(column: Column, right: tuple[str, ...]) -> dict[str, int]:
    """The same, for choosing the right ones: a blank is offered where it is right."""
    options = check_options(column)
    return {LEFT_BLANK: len(column.codes) - sum(options.values()), **options} if LEFT_BLANK in right else options


def check_results(column: Column, right: tuple[str, ...]) -> tuple[Flags, Flags]:
    """Who answered the check, and who failed it. A blank is no failure: that person may never have seen it."""
    passing = {key_of(text) for text in right}
    given = np.array([bool(right) and _is_answer(column, text) for text in column.texts], bool)
    wrong = np.array([key_of(text) not in passing for text in column.texts], bool)
    return (given | (LEFT_BLANK in right))[column.codes], (given & wrong)[column.codes]


def _is_answer(column: Column, text: str) -> bool:
    key = key_of(text)
    declared = column.codebook.missing_values if column.codebook else ()
    is_mark = len(key) <= _LONGEST_MISSING_MARK and means_no_answer(key)
    return key not in _NOT_SHOWN and text not in declared and not is_mark
