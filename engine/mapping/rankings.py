"""Questions that put some things in order. Their ranks look like ratings, above all beside one on the same numbers."""

from functools import cache

import numpy as np

from engine.base.arrays import Ints
from engine.mapping.answers import MAX_CATEGORIES, points_of
from engine.mapping.candidates import Candidate
from engine.mapping.mapping import Scale

_PEOPLE = 200
# By chance, 2 in 9 people give three ratings three different numbers, and far fewer do so for more.
_FEWEST_PEOPLE, _NEARLY_ALL = 8, 0.95


def without_rankings(candidates: list[Candidate]) -> list[Candidate]:
    """Without any k neighbouring or like columns in which everybody used each number from 1 to k once."""
    highest = [max(candidate.answers.codes, default=np.inf) for candidate in candidates]

    @cache
    def ranks(index: int, size: int) -> Ints:
        scale = Scale(tuple(str(rank + 1) for rank in range(size)))
        return points_of(candidates[index].column.take(slice(_PEOPLE)), scale)

    ranked: set[int] = set()
    for start, first in enumerate(candidates):
        for size in range(max(3, len(first.answers.codes)), min(MAX_CATEGORIES, len(candidates) - start) + 1):
            group = range(start, start + size)
            may_be = start not in ranked and max(highest[start : start + size]) == size
            if may_be and _is_ranking(np.array([ranks(index, size) for index in group])):
                ranked.update(group)
    # A file in alphabetical order scatters them, but they still share their labels.
    by_labels: dict[tuple[str, ...], list[int]] = {}
    for index, candidate in enumerate(candidates):
        by_labels.setdefault(tuple(candidate.answers.worded.values()), []).append(index)
    for labels, alike in by_labels.items():
        may_be = 3 <= len(labels) == len(alike) <= MAX_CATEGORIES
        if may_be and _is_ranking(np.array([ranks(index, len(alike)) for index in alike])):
            ranked.update(alike)
    return [candidate for index, candidate in enumerate(candidates) if index not in ranked]


def _is_ranking(ranks: Ints) -> bool:
    """`ranks` is columns × people. Of k powers of two, only k different ones add up to 2ᵏ - 1."""
    complete = (ranks >= 0).all(0)
    each_once = complete & ((1 << np.maximum(ranks, 0).astype(int)).sum(0) == 2 ** len(ranks) - 1)
    people = np.count_nonzero(complete)
    return bool(people >= _FEWEST_PEOPLE and np.count_nonzero(each_once) / people >= _NEARLY_ALL)
