"""Which people gave the same answers, or belong to a flood of nearly the same. Nothing depends on the rows' order."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.features.runs import tally
from engine.mapping.survey import Survey

_MIXER = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ ÷ the golden ratio, the usual multiplier for hashing (Knuth, 1973)."""
_PROBES, _PROBED_ROWS = 64, 1_000
"""A flood of 5% of the rows holds one of the probes 96 times in 100."""
_FEWEST_ITEMS, _FEWEST_NEAR_COPIES = 15, 5
_NEAR, _SIMILAR = 0.8, 0.6
"""Shares of equal answers."""
_ISOLATION = 3
"""Honest people who answer alike shade off into those who answer less alike. Copies outnumber those this many times."""
_HONESTLY_SHARED = 0.8
"""A row with this share of its answers at the ends of the scales, or on one point, is where strangers meet."""


def equal_rows(survey: Survey, hashes: Ints) -> tuple[Ints, Ints, Ints]:
    """Each person's group; and for each group, one of its people and its size. Groups come in a random order."""
    _distinct, first, row_of = np.unique(hashes, return_index=True, return_inverse=True)
    group_of_row = np.arange(len(first))
    for source in _sources(survey.answers[first[:_PROBED_ROWS]].T, survey.categories):
        rows = row_of[_agreement(survey.answers.T, source) >= _NEAR]
        group_of_row[rows] = group_of_row[rows].min()
    leaders, group_of_row = np.unique(group_of_row, return_inverse=True)
    groups = group_of_row[row_of]
    return groups, first[leaders], np.bincount(groups)


def drawn(hashes: Ints, leaders: Ints, sizes: Ints, most: int) -> tuple[Ints, Ints]:
    """A random sample of people that depends on their answers alone: which groups are in it, and how many times."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    if len(groups) > most:
        nth = (np.arange(len(groups)) - np.repeat(sizes.cumsum() - sizes, sizes)).astype(np.uint64)
        tickets = hashes[leaders[groups]].astype(np.uint64) + nth * _MIXER
        groups = groups[np.argpartition(tickets, most)[:most]]
    return np.unique(groups, return_counts=True)


def flatness(survey: Survey) -> Floats:
    """The share of a person's answers that are their commonest on scales of that length: 1 for a straight line."""
    commonest = np.zeros(len(survey), int)
    for size in np.unique(survey.categories).tolist():
        answers = survey.answers.T[survey.categories == size]
        commonest += np.max([tally(answers == category) for category in range(size)], 0)
    return commonest / np.maximum(survey.answered, 1)


def row_hashes(survey: Survey) -> Ints:
    hashes = np.zeros(len(survey), np.uint64)
    for item in survey.answers.T:
        hashes += item.view(np.uint8)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(32)
    return hashes


def _sources(answers: Ints, categories: Ints) -> list[Ints]:
    """The rows that floods of near copies were made from, each found as the commonest answers of a probe's like."""
    answers, sources = np.ascontiguousarray(answers), []
    unclaimed = tally(answers >= 0) >= _FEWEST_ITEMS
    for probe in range(min(_PROBES, len(unclaimed))):
        if not unclaimed[probe]:
            continue
        alike = answers[:, _agreement(answers, answers[:, probe]) >= (_NEAR + _SIMILAR) / 2]
        if alike.shape[1] < _FEWEST_NEAR_COPIES:
            continue
        points = np.arange(-1, alike.max() + 1, dtype=np.int8)
        source = points[np.argmax([np.count_nonzero(alike == point, 1) for point in points], 0)]
        given, top = source[source >= 0], categories[source >= 0] - 1
        at_the_ends, commonest = ((given == 0) | (given == top)).sum(), np.bincount(given).max(initial=0)
        if max(at_the_ends, commonest) >= _HONESTLY_SHARED * len(given):
            continue
        agreement = _agreement(answers, source)
        near, similar = agreement >= _NEAR, (agreement >= _SIMILAR) & (agreement < _NEAR)
        if np.count_nonzero(near) >= max(_FEWEST_NEAR_COPIES, _ISOLATION * int(similar.sum())):
            sources.append(source)
            unclaimed &= ~near
    return sources


def _agreement(answers: Ints, row: Ints) -> Floats:
    """The share of the row's answers that each person gave too. `answers` is items × people."""
    given = row >= 0
    return tally(answers[given] == row[given, None]) / max(int(given.sum()), 1)
