"""Finding people to look at."""

from enum import Enum, auto

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.mapping.mapping import Role
from engine.mapping.survey import Survey
from engine.plan.flow import Step
from engine.plan.plan import Action
from engine.plan.verdicts import VERDICT_OF
from engine.study.outcome import Outcome
from engine.study.screening import Screening

_SAMPLE_ROWS = 20_000
_PROBABILITY_STEPS = 10_000
"""Probabilities have four places. As whole numbers, a million sort in a blink."""
_LONGEST_ROW_NUMBER = 9


class View(Enum):
    EVERYONE = auto()
    KEPT = auto()
    REMOVED = auto()
    LEFT_OUT = auto()
    WORTH_A_LOOK = auto()
    FAILED = auto()
    BY_HAND = auto()


Listing = View | tuple[str, Action]
"""A view, or a line of the flow by its key and action."""


def listing_of(step: Step) -> Listing:
    return step.key, step.action


def listed_in(outcome: Outcome, listing: Listing) -> Flags:
    """A line that decides lists those whom it decided; any other, those who meet its rule or would."""
    verdicts = outcome.verdicts
    if isinstance(listing, View):
        return {
            View.EVERYONE: np.ones(len(outcome.screening), bool),
            View.KEPT: verdicts.kept,
            View.REMOVED: verdicts.removed,
            View.LEFT_OUT: verdicts.left_out,
            View.WORTH_A_LOOK: outcome.worth_a_look,
            View.FAILED: outcome.screening.values("checks_failed") > 0,
            View.BY_HAND: outcome.by_hand,
        }[listing]
    key, action = listing
    if action in VERDICT_OF:
        return verdicts.decided_by(key) & (verdicts.verdict == VERDICT_OF[action])
    if key in outcome.matches.met:
        return outcome.matches.met[key]
    rule = outcome.plan.rule(key)
    return outcome.matches.matcher.meeting(rule) if rule else np.zeros(len(outcome.screening), bool)


def ranking_of(screening: Screening) -> Ints:
    """Every record: the most doubtful first, and those without a score last."""
    steps = np.round(np.nan_to_num(screening.probability, nan=-1) * _PROBABILITY_STEPS)
    return np.argsort(-steps.astype(np.int16), kind="stable")


def matching(outcome: Outcome, text: str) -> Flags:
    """Who has `text` in their id or note or, without ids, as their row number."""
    table, wanted = outcome.screening.table, text.strip().casefold()
    lines = [line for line, choice in outcome.decisions.choices.items() if wanted in choice.note.casefold()]
    if (position := outcome.screening.mapping.column(Role.ID)) is None:
        digits = "".join(filter(str.isdecimal, wanted))
        return np.isin(table.lines, [*lines, int(digits)] if 0 < len(digits) <= _LONGEST_ROW_NUMBER else lines)
    column = table.columns[position]
    found = np.array([wanted in cell.casefold() for cell in column.texts], bool)
    return found[column.codes] | np.isin(table.lines, lines)


def answer_shares(survey: Survey) -> Floats:
    """Items × categories: the share of people who gave each answer."""
    answers, width = survey.answers[:: 1 + len(survey) // _SAMPLE_ROWS], int(survey.categories.max(initial=1))
    counts = np.array([np.bincount(item[item >= 0], minlength=width) for item in answers.T]).reshape(-1, width)
    return counts / np.maximum(counts.sum(1, keepdims=True), 1)
