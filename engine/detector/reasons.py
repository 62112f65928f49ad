"""Why a person scored as they did: what is true of them, in the order of how far it raised their score."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.detector.calibration import blatant_margin
from engine.detector.default_causes import BLATANT, DEFAULT_CAUSES
from engine.detector.findings import Cause, Finding, Look, ReasonKind
from engine.detector.inputs import Inputs
from engine.detector.model import Method
from engine.detector.paper_causes import PAPER_CAUSES
from engine.detector.scoring import Scores

MOST_REASONS = 3
NO_FACT, _NOT_LOOKED = -1, -2
_MINOR = 0.15
"""A cause that moved the score by less than this share of the main one is not worth a sentence."""


class Fact(NamedTuple):
    """One finding that is true of one person."""

    kind: ReasonKind
    finding: Finding
    names: tuple[str, ...]
    numbers: tuple[int, ...]


class Facts(NamedTuple):
    """Many people share a fact, so each is listed once, and then needs putting into words only once."""

    listed: list[Fact]
    places: Ints
    """People × `MOST_REASONS`: their facts' places in the list, strongest first, and then `NO_FACT`."""


def facts_behind(scores: Scores, people: Ints) -> Facts:
    """A feature with nothing true to show is passed over."""
    causes = PAPER_CAUSES if scores.model.method == Method.PAPER else DEFAULT_CAUSES
    contributions, finder = scores.contributions(people), _Finder(scores.inputs, people)
    raised = np.array([contributions[:, np.isin(scores.model.features, names)].sum(1) for names in causes.values()])
    places, strongest = np.empty(raised.shape, int), np.zeros(len(people))
    for row, cause in enumerate(causes):
        places[row] = finder.first_true(cause, raised[row] > _MINOR * strongest)
        strongest = np.maximum(strongest, np.where(places[row] == NO_FACT, 0, raised[row]))
    places[raised <= _MINOR * strongest] = NO_FACT
    places = np.take_along_axis(places, np.argsort(-raised, 0, kind="stable"), 0)
    if scores.model.calibration:
        places = np.vstack([finder.first_true(BLATANT, blatant_margin(scores.inputs)[people] > 0), places])
    return _first_of_each_kind(finder.facts, places)


class _Finder:
    """Causes share their looks. Each person is given a look once at most, and only if nothing before it was true."""

    def __init__(self, inputs: Inputs, people: Ints) -> None:
        self._inputs, self._people = inputs, people
        self._found: defaultdict[Look, Ints] = defaultdict(lambda: np.full(len(people), _NOT_LOOKED))
        self.facts: list[Fact] = []

    def first_true(self, cause: Cause, wanted: Flags) -> Ints:
        """Each person's place in `facts`."""
        places = np.full(len(wanted), NO_FACT)
        for look in cause:
            waiting, found = wanted & (places == NO_FACT), self._found[look]
            if len(rows := np.flatnonzero(waiting & (found == _NOT_LOOKED))):
                found[rows] = self._look(look, self._people[rows])
            places[waiting] = found[waiting]
        return places

    def _look(self, look: Look, people: Ints) -> Ints:
        places = np.full(len(people), NO_FACT)
        for seen in look(self._inputs, people):
            rows = np.flatnonzero(seen.true & (places == NO_FACT))
            columns = (np.broadcast_to(values, len(people))[rows] for values in seen.numbers.values())
            numbers = zip(*(np.round(column).astype(int).tolist() for column in columns), strict=True)
            place_of: defaultdict[tuple[int, ...], int] = defaultdict(count(len(self.facts)).__next__)
            places[rows] = [place_of[own] for own in numbers]
            self.facts += [Fact(seen.kind, seen.finding, tuple(seen.numbers), own) for own in place_of]
        return places


def _first_of_each_kind(facts: list[Fact], places: Ints) -> Facts:
    """`places` is causes × people, strongest first."""
    number_of = {kind: number for number, kind in enumerate(ReasonKind)}
    kinds = np.array([*(number_of[fact.kind] for fact in facts), NO_FACT])[places]
    chosen, counts = np.full((places.shape[1], MOST_REASONS), NO_FACT), np.zeros(places.shape[1], int)
    for row, own in enumerate(places):
        new = np.flatnonzero((own != NO_FACT) & (counts < MOST_REASONS) & (kinds[:row] != kinds[row]).all(0))
        chosen[new, counts[new]] = own[new]
        counts[new] += 1
    return Facts(facts, chosen)
