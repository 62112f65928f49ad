"""Why a person scored as they did: what is true of them, in the order of how far it raised their score."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.detector.calibration import blatant_margin
from engine.detector.default_causes import DEFAULT_CAUSES, blatant
from engine.detector.findings import Cause, Finding, ReasonKind
from engine.detector.inputs import Inputs
from engine.detector.model import Method
from engine.detector.paper_causes import PAPER_CAUSES
from engine.detector.scoring import Scores

MOST_REASONS = 3
_MINOR = 0.15
"""A cause that moved the score by less than this share of the main one is not worth a sentence."""


class Fact(NamedTuple):
    """One finding that is true of one person."""

    kind: ReasonKind
    finding: Finding
    names: tuple[str, ...]
    numbers: tuple[int, ...]


def facts_behind(scores: Scores, people: Ints) -> list[list[Fact]]:
    """Up to three for each of `people`, strongest first. A feature with nothing true to show is passed over."""
    causes = PAPER_CAUSES if scores.model.method == Method.PAPER else DEFAULT_CAUSES
    contributions = scores.contributions(people)
    candidates: list[list[tuple[float, Fact]]] = [[] for _person in people]
    for cause, features in causes.items():
        raised = contributions[:, np.isin(scores.model.features, features)].sum(1)
        rows = np.flatnonzero(raised > 0)
        for row, strength, fact in zip(
            rows.tolist(), raised[rows].tolist(), _first_true(cause, scores.inputs, people[rows]), strict=True
        ):
            if fact:
                candidates[row].append((strength, fact))
    leading: list[Fact | None] = [None] * len(people)
    if scores.model.calibration:
        rows = np.flatnonzero(blatant_margin(scores.inputs)[people] > 0)
        for row, fact in zip(rows.tolist(), _first_true(blatant, scores.inputs, people[rows]), strict=True):
            leading[row] = fact
    return list(map(_strongest, leading, candidates))


def _first_true(cause: Cause, inputs: Inputs, people: Ints) -> list[Fact | None]:
    facts: list[Fact | None] = [None] * len(people)
    if not len(people):
        return facts
    waiting = np.ones(len(people), bool)
    for seen in cause(inputs, people):
        rows, names = np.flatnonzero(seen.true & waiting), tuple(seen.numbers)
        waiting[rows] = False
        columns = (np.broadcast_to(values, len(people))[rows] for values in seen.numbers.values())
        numbers = list(zip(*(np.round(column).astype(int).tolist() for column in columns), strict=True))
        shared = {own: Fact(seen.kind, seen.finding, names, own) for own in set(numbers)}
        for row, own in zip(rows.tolist(), numbers, strict=True):
            facts[row] = shared[own]
    return facts


def _strongest(leading: Fact | None, candidates: list[tuple[float, Fact]]) -> list[Fact]:
    candidates.sort(reverse=True)
    by_kind: dict[ReasonKind, Fact] = {leading.kind: leading} if leading else {}
    for strength, fact in candidates:
        if strength > _MINOR * candidates[0][0]:
            by_kind.setdefault(fact.kind, fact)
    return list(by_kind.values())[:MOST_REASONS]
