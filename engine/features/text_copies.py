"""Long texts that are nearly the same, found by min-hashing (Broder, 1997) and not by comparing all pairs."""

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.features.text_grams import Grams

_HASHES, _IN_A_BAND = 12, 3
"""Texts that share four fifths of their runs agree on a whole band 19 times in 20."""
_FEWEST_EQUAL_HASHES = 7
_LEAST_OVERLAP = 0.75
"""Jaccard's index of the runs. One changed word in a sentence of twelve leaves about this much."""


def text_families(grams: Grams, long: Flags) -> Ints:
    """For each text, the first text of which it is a near copy, or itself. Only `long` texts are compared."""
    families = np.arange(grams.texts)
    texts = np.flatnonzero(long & (grams.sizes > 0))
    if len(texts) < 2:
        return families
    runs = grams.grams[long[grams.owners]].astype(np.uint32) + np.uint32(1)
    starts = np.cumsum(grams.sizes[texts]) - grams.sizes[texts]
    factors = np.random.default_rng(0).integers(2**31, size=_HASHES).astype(np.uint32) * np.uint32(2) + np.uint32(1)
    hashes = np.stack([np.minimum.reduceat(runs * factor, starts) for factor in factors], 1)
    for start in range(0, _HASHES, _IN_A_BAND):
        band = hashes[:, start : start + _IN_A_BAND].astype(np.uint64) @ factors[:_IN_A_BAND].astype(np.uint64)
        _keys, firsts, buckets = np.unique(band, return_index=True, return_inverse=True)
        first = firsts[buckets]
        likely = (first != np.arange(len(texts))) & ((hashes == hashes[first]).sum(1) >= _FEWEST_EQUAL_HASHES)
        for text, other in zip(texts[likely].tolist(), texts[first[likely]].tolist(), strict=True):
            if families[text] == text and _overlap(grams, text, other) >= _LEAST_OVERLAP:
                families[text] = other
    while (families[families] != families).any():
        families = families[families]
    return families


def _overlap(grams: Grams, one: int, other: int) -> float:
    shared = len(np.intersect1d(grams.of_text(one), grams.of_text(other), assume_unique=True))
    return shared / (grams.sizes[one] + grams.sizes[other] - shared)
