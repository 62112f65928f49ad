"""Why a person scored as they did: the features that raised their score most."""

from itertools import pairwise

import numpy as np

from engine.base.arrays import Ints
from engine.detector.model import Method
from engine.detector.scoring import Scores
from engine.detector.sentences import DEFAULT_CAUSES, PAPER_CAUSES, Reason, Statements

MOST_REASONS = 3
_MINOR = 0.15
"""A cause that moved the score by less than this share of the main one is not worth a sentence."""


def reasons_for(scores: Scores, people: Ints, item_names: list[str]) -> list[list[Reason]]:
    """Up to three for each of `people`, strongest first. A feature whose sentence would not be true is passed over."""
    causes = PAPER_CAUSES if scores.model.method == Method.PAPER else DEFAULT_CAUSES
    grouping = np.array([[name in names for names in causes.values()] for name in scores.model.method.features], float)
    raised = scores.contributions(people) @ grouping
    said, kinds = np.full(raised.shape, None, object), np.zeros(raised.shape, int)
    for number, cause in enumerate(causes):
        if len(rows := np.flatnonzero(raised[:, number] > 0)):
            statements = Statements(scores.inputs, people[rows], item_names)
            cause(statements)
            said[rows, number], kinds[rows, number] = statements.reasons, statements.kinds
    raised *= kinds > 0
    order = np.argsort(-raised, 1, kind="stable")
    said, kinds, raised = (np.take_along_axis(values, order, 1) for values in (said, kinds, raised))
    shown = raised > _MINOR * raised[:, :1]
    shown[:, 1:] &= np.bitwise_or.accumulate(kinds, 1)[:, :-1] & kinds[:, 1:] == 0
    shown &= shown.cumsum(1) <= MOST_REASONS
    reasons, ends = said[shown].tolist(), [0, *shown.sum(1).cumsum().tolist()]
    return [reasons[start:end] for start, end in pairwise(ends)]
