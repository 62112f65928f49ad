"""How much of the questionnaire a record answered, counting every kind of question."""

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.mapping.mapping import Mapping
from engine.mapping.platforms import profiles
from engine.mapping.questions import question_columns
from engine.mapping.rows import included_rows
from engine.signs.sign import Sign
from engine.tables.table import Column, Table

_UNANSWERED = {"", "na", "nan", "null", "#null!", "#n/a", "."}
"""How R, Python, SPSS, Excel and Stata write a blank. "Don't know" and "N/A" are answers that someone chose."""
_SELDOM = 0.1
"""A question that under this share of the fuller respondents answered is off their path."""
_OWN_QUESTIONS = 2
"""One question off the main path may be a screen-out's last. Two make a branch."""


def record_signs(table: Table, mapping: Mapping) -> list[Sign]:
    """`answered_share` is against the median finisher. It is unknown for someone who took a branch of their own."""
    platform = profiles().get(mapping.platform)
    codes = _UNANSWERED | set(platform.missing if platform else ())
    given = [_given(table.columns[position], codes) for position in question_columns(table, mapping)]
    answered = _count(given, len(table))
    finishers = included_rows(table, mapping.rules)
    median = float(np.median(answered[finishers])) if len(finishers) else 0.0
    if not median:
        return [Sign("answered", answered.astype(float))]
    fuller = finishers[answered[finishers] >= median]
    off_path = [flags for flags in given if flags is not None and flags[fuller].mean() < _SELDOM]
    own_branch = _count(list(off_path), len(table)) >= _OWN_QUESTIONS
    share = np.where(own_branch & (answered < median), np.nan, answered / median)
    return [
        Sign("answered", answered.astype(float)),
        Sign("answered_share", share, {"answered": answered, "median": median}),
    ]


def _given(column: Column, codes: set[str]) -> Flags | None:
    """Which records hold an answer; None where all do."""
    blank = np.array([text.strip().lower() in codes for text in column.texts], bool)
    return ~blank[column.codes] if blank.any() else None


def _count(given: list[Flags | None], records: int) -> Ints:
    count = np.full(records, sum(flags is None for flags in given), np.int32)
    for flags in given:
        if flags is not None:
            count += flags
    return count
