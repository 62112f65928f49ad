"""Means, covariances and correlations of answers with blanks."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices

_CHUNK_CELLS = 250_000


@dataclass(frozen=True, eq=False)
class Moments:
    """Pairwise-complete, as R's `cov(use = "pairwise")`. NaN where too few people answered.

    The fields are sums over the people who have both the row's and the column's value. Without blanks, the first three
    are the same in every column, and only broadcast to a square.
    """

    pairs: Floats
    sums: Floats
    squares: Floats
    products: Floats

    @cached_property
    def mean(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.broadcast_to(self.sums / self.pairs, self.products.shape).diagonal()

    @cached_property
    def covariance(self) -> Floats:
        return self._together / np.where(self.pairs > 1, self.pairs - 1, np.nan)

    @cached_property
    def correlation(self) -> Floats:
        spread = np.maximum(self.squares - self.sums**2 / np.maximum(self.pairs, 1), 0)
        scale = np.where(spread > 1e-7, np.sqrt(spread), np.nan)
        return self._together / scale / scale.T

    @cached_property
    def _together(self) -> Floats:
        return self.products - self.sums / np.maximum(self.pairs, 1) * self.sums.T


def moments(answers: Ints, progress: Progress = unwatched) -> Moments:
    """Of people × items, where a negative number is a blank."""
    # Sums of products of small whole numbers are exact in single precision below 2**24.
    largest = max(int(answers.max(initial=1)), 1)
    step = min(2**24 // largest**2, max(1_000, _CHUNK_CELLS // max(answers.shape[1], 1)))
    chunks = (answers[rows] for rows in slices(len(answers), step))
    return summed(
        ((np.maximum(chunk, 0).astype(np.float32), chunk >= 0) for chunk in chunks),
        part(progress, 0, step / max(len(answers), step)),
    )


def summed(chunks: Iterable[tuple[Floats, Flags]], progress: Progress = unwatched) -> Moments:
    """From some people at a time: their values, with 0 for a blank, and which are known. Progress counts chunks."""
    totals: list[Any] = [np.zeros((1, 1))] * 4
    for done, (values, known) in enumerate(chunks):
        progress(done)
        if known.all():
            own = [len(values), np.einsum("nj->j", values)[:, None], np.einsum("nj,nj->j", values, values)[:, None]]
        else:
            counted = known.astype(values.dtype)
            own = [terms.T @ counted for terms in (counted, values, values * values)]
        totals = [total + terms for total, terms in zip(totals, [*own, values.T @ values], strict=True)]
    return Moments(*totals)


def with_blanks(answers: Ints) -> Floats:
    return np.where(answers < 0, np.nan, answers)
