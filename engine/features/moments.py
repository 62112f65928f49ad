"""Means, covariances and correlations of answers with blanks."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints

_CHUNK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Moments:
    """Pairwise-complete, as R's `cov(use = "pairwise")`. NaN where too few people answered."""

    mean: Floats
    covariance: Floats
    correlation: Floats
    pairs: Floats
    """How many people answered both items."""


def moments(answers: Ints) -> Moments:
    items = answers.shape[1]
    pairs, sums, squares, products = np.zeros((4, items, items))
    # Sums of products of small whole numbers are exact in single precision below 2**24.
    largest = max(int(answers.max(initial=1)), 1)
    step = max(1, min(2**24 // largest**2, max(1_000, _CHUNK_CELLS // max(items, 1))))
    for start in range(0, len(answers), step):
        chunk = answers[start : start + step]
        values = np.maximum(chunk, 0).astype(np.float32)
        products += values.T @ values
        if chunk.min(initial=0) >= 0:
            pairs += len(chunk)
            sums += (np.ones(len(values), np.float32) @ values)[:, None]
            squares += np.einsum("ij,ij->j", values, values)[:, None]
        else:
            answered = (chunk >= 0).astype(np.float32)
            pairs += answered.T @ answered
            sums += values.T @ answered
            squares += (values * values).T @ answered
    with np.errstate(divide="ignore", invalid="ignore"):
        together = products - sums * sums.T / pairs
        spread = squares - sums * sums / pairs
        correlation = np.where(spread * spread.T > 1e-9, together / np.sqrt(spread * spread.T), np.nan)
        return Moments(
            np.diag(sums) / np.diag(pairs), np.where(pairs > 1, together / (pairs - 1), np.nan), correlation, pairs
        )


def with_blanks(answers: Ints) -> Floats:
    return np.where(answers < 0, np.nan, answers)
