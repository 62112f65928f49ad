"""How much of the questionnaire a record answered, counting every kind of question, and how often with "don't know"."""

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.base.progress import Progress
from engine.mapping.cells import key_of
from engine.mapping.mapping import Cause, Mapping, Role, Scale
from engine.mapping.platforms import profiles
from engine.mapping.questions import question_columns
from engine.mapping.rows import included_rows
from engine.mapping.words import means_no_answer
from engine.signs.sign import Premise, Respondents, Sign
from engine.tables.table import Column, Table

_UNANSWERED = {"", "na", "nan", "null", "#null!", "#n/a", "."}
"""How R, Python, SPSS, Excel and Stata write a blank. "Don't know" and "N/A" are answers that someone chose."""
_SELDOM = 0.1
"""A question that under this share of the fuller respondents answered is off their path."""
_OWN_QUESTIONS = 2
"""One question off the main path may be a screen-out's last. Two make a branch."""
_CLOSING_SHARE, _FEWEST_CLOSING = 0.25, 5
"""The end of a survey is this share of the questions that most people answered. Fewer may be one skipped page."""
STOPPED_EARLY = "stopped_early"
NEARLY_ALL = 0.9
"""Of a person's ratings. Whoever has "don't know" for this many has left the detector next to nothing to judge."""
_FEWEST_RATINGS = 8
"""Anyone may honestly not know about a few things."""
_BY_DESIGN, _FEWEST_BY_DESIGN = 0.2, 5
"""If this share of the people never give a rating, the cell may mark questions that they were not asked."""


def record_signs(table: Table, mapping: Mapping) -> list[Sign]:
    """`answered_share` is against the median finisher. It is unknown for someone who took a branch of their own."""
    codes = _blank_codes(mapping)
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
    signs = [
        Sign("answered", answered.astype(float)),
        Sign("answered_share", share, {"answered": answered, "median": median}),
    ]
    if any(rule.cause == Cause.UNFINISHED for rule in mapping.rules):
        return signs
    return [*signs, *_stopped_early(given, finishers, own_branch)]


def _stopped_early(given: list[Flags | None], finishers: Ints, own_branch: Flags) -> list[Sign]:
    """For a file that does not say who finished. A branch may also end early, so the user is asked."""
    common = [n for n, flags in enumerate(given) if flags is None or flags[finishers].mean() >= 0.5]
    closing = int(_CLOSING_SHARE * len(common))
    if closing < _FEWEST_CLOSING:
        return []
    stopped = np.zeros_like(own_branch)
    stopped[finishers] = ((_count(given[common[-closing] :], len(stopped)) == 0) & ~own_branch)[finishers]
    if not stopped.any():
        return []
    return [Sign("unfinished", stopped.astype(float), {"closing": closing}, premise=Premise(STOPPED_EARLY, stopped))]


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    """`dont_know_share` is of the rating items that someone did not leave blank."""
    mapping, survey, blanks = respondents.mapping, respondents.survey, _blank_codes(respondents.mapping)
    declined, items = np.zeros(len(survey), np.int32), mapping.columns(Role.ITEM)
    for item, position in enumerate(items):
        progress(item / len(items))
        column = respondents.table.columns[position]
        if (non_answers := _non_answers(column, mapping.grid_of(position).scale, blanks)).any():
            declined += non_answers[column.codes[respondents.records]] & (survey.answers[:, item] < 0)
    if not declined.any():
        return []
    ratings = survey.answered + declined
    share = respondents.by_record(declined / np.where(ratings >= _FEWEST_RATINGS, ratings, np.nan))
    throughout = share >= NEARLY_ALL
    by_design = throughout.sum() >= max(_FEWEST_BY_DESIGN, _BY_DESIGN * len(survey))
    facts = {"declined": respondents.by_record(declined), "ratings": respondents.by_record(ratings)}
    return [Sign("dont_know_share", share, facts, premise=Premise("many_dont_know", throughout) if by_design else None)]


def _non_answers(column: Column, scale: Scale, blanks: set[str]) -> Flags:
    """Which of the column's texts are "don't know", "not applicable" or their like, in words or as a code."""
    missing = set(map(key_of, scale.missing))
    return np.array(
        [
            text.strip().lower() not in blanks and (key_of(text) in missing or means_no_answer(key_of(text)))
            for text in column.texts
        ],
        bool,
    )


def _blank_codes(mapping: Mapping) -> set[str]:
    platform = profiles().get(mapping.platform)
    return _UNANSWERED | set(platform.missing if platform else ())


def _given(column: Column, codes: set[str]) -> Flags | None:
    """Which records hold an answer; None where all do."""
    given = np.ones(len(column.codes), bool)
    for code, text in enumerate(column.texts):
        if text.strip().lower() in codes:
            given &= column.codes != code
    return None if given.all() else given


def _count(given: list[Flags | None], records: int) -> Ints:
    count = np.full(records, sum(flags is None for flags in given), np.int32)
    for flags in given:
        if flags is not None:
            count += flags
    return count
