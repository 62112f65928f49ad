"""Questions that put some things in order. Their ranks look like ratings, above all beside one on the same numbers."""

import numpy as np

from engine.mapping.answers import MAX_CATEGORIES, points_of
from engine.mapping.candidates import Candidate
from engine.mapping.mapping import Scale

_PEOPLE = 200
# By chance, 2 in 9 people give three ratings three different numbers, and far fewer do so for more.
_FEWEST_PEOPLE, _NEARLY_ALL = 8, 0.95


def without_rankings(candidates: list[Candidate]) -> list[Candidate]:
    """Without any k neighbouring columns in which everybody used each number from 1 to k once."""
    ranked: set[Candidate] = set()
    for start, first in enumerate(candidates):
        for size in range(max(3, len(first.answers.codes)), MAX_CATEGORIES + 1):
            group = candidates[start : start + size]
            if first not in ranked and len(group) == size and _is_ranking(group):
                ranked.update(group)
    return [candidate for candidate in candidates if candidate not in ranked]


def _is_ranking(group: list[Candidate]) -> bool:
    size = len(group)
    if not all(each.answers.codes for each in group) or max(max(each.answers.codes) for each in group) != size:
        return False
    scale = Scale(tuple(str(rank + 1) for rank in range(size)))
    ranks = np.stack([points_of(each.column.take(slice(_PEOPLE)), scale) for each in group], 1)
    complete = np.sort(ranks[(ranks >= 0).all(1)], 1)
    return len(complete) >= _FEWEST_PEOPLE and (complete == np.arange(size)).all(1).mean() >= _NEARLY_ALL
