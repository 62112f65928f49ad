"""The content model: what an attentive person would answer to each item, given their other answers.

Arrays here are items × people, so that one item's answers lie side by side in memory.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress

_BINS = 33
_BINS_PER_SD = 5
_RIDGE = 0.1
_SLIP = 0.02
"""Even an attentive person gives this share of answers at random, which caps the blame for any one answer."""


class RidgeInverse:
    """The inverse of z zᵀ + ridge I. With more items than people it stays in Woodbury's factors, which are smaller."""

    def __init__(self, z: Floats, ridge: float) -> None:
        self._z, self._ridge, self._factored = z, np.float32(ridge), z.shape[0] > z.shape[1]
        gram = z.T @ z if self._factored else z @ z.T
        inverse = np.linalg.inv(gram + self._ridge * np.eye(len(gram), dtype=np.float32))
        self._matrix = z @ inverse if self._factored else inverse
        self.diagonal = (
            (1 - np.einsum("jn,jn->j", self._matrix, z)) / self._ridge if self._factored else inverse.diagonal()
        )

    def __matmul__(self, values: Floats) -> Floats:
        return (values - self._matrix @ (self._z.T @ values)) / self._ridge if self._factored else self._matrix @ values


@dataclass(frozen=True, eq=False)
class Regression:
    """Every item predicted from all the others, through one shrunk precision matrix."""

    mean: Floats
    sd: Floats
    precision: RidgeInverse

    def standardised(self, answers: Ints) -> Floats:
        z = answers.astype(np.float32)
        z -= self.mean
        z /= self.sd
        z *= answers >= 0
        return z

    def predict(self, answers: Ints, weights: Floats) -> Floats:
        """`weights` is each person's part in the fit, which is taken out again: nobody predicts themselves.

        That is the Sherman-Morrison update of the precision matrix. Without it a small sample explains anything.
        """
        z = self.standardised(answers)
        pull = self.precision @ z
        diagonal = self.precision.diagonal[:, None]
        fitted = np.flatnonzero(weights)
        share, own = weights[fitted].astype(np.float32), pull.take(fitted, 1)
        apart = own / np.maximum(1 - share * np.einsum("jn,jn->n", own, z.take(fitted, 1)), 1e-3)
        pull /= diagonal
        pull[:, fitted] = apart / (diagonal + own * apart * share)
        z -= pull
        return z


@dataclass(frozen=True, eq=False)
class ContentModel:
    regression: Regression
    spread: Floats
    """The SD of each item's prediction."""
    chances: Floats
    """Items × bins of the prediction × categories."""
    popularity: Floats
    """Items × categories: the chance of each answer, knowing nothing of the person."""

    def cells(self, answers: Ints, weights: Floats) -> Ints:
        """Each answer's place in a table from `by_cell`."""
        return _cells(self.regression.predict(answers, weights), self.spread, answers, self.chances.shape[2])

    def by_cell(self, values: Floats) -> Floats:
        """A flat table of anything that broadcasts to `chances`, with 0 for a blank."""
        items, bins, width = self.chances.shape
        table = np.zeros((items, bins, 1 + width), np.float32)
        table[:, :, 1:] = values
        return table.ravel()


def fit_content(answers: Ints, categories: Ints, weights: Floats, progress: Progress) -> ContentModel:
    items, width = len(categories), int(categories.max())
    counted = weights.astype(np.float32) * (answers >= 0)
    totals = counted.sum(1, keepdims=True) + 1e-6
    mean = (counted * answers).sum(1, keepdims=True) / totals
    sd = np.sqrt((counted * (answers - mean) ** 2).sum(1, keepdims=True) / totals + 0.05)
    z = (answers - mean) / sd * np.sqrt(counted)
    regression = Regression(mean, sd, RidgeInverse(z, _RIDGE * float(weights.sum()) + items))
    progress(0.3)
    predicted = regression.predict(answers, weights)
    spread = np.sqrt((counted * predicted**2).sum(1, keepdims=True) / totals) + 1e-6
    cells = _cells(predicted, spread, answers, width).ravel()
    counts = np.bincount(cells, counted.ravel(), items * _BINS * (1 + width)).reshape(items, _BINS, -1)[:, :, 1:]
    progress(0.6)
    offered = np.arange(width) < categories[:, None]
    popularity = counts.sum(1) + 0.5 * offered
    popularity /= popularity.sum(1, keepdims=True)
    chances = _ordinal_chances(counts, popularity, (np.arange(width) - mean) / sd)
    chances = (1 - _SLIP) * chances + _SLIP * (offered / categories[:, None])[:, None]
    return ContentModel(regression, spread, chances.astype(np.float32), popularity.astype(np.float32))


def _cells(predicted: Floats, spread: Floats, answers: Ints, width: int) -> Ints:
    """Items × bins × (a blank, then the categories), flattened. It uses up `predicted`."""
    predicted *= _BINS_PER_SD / spread
    predicted += np.float32(_BINS / 2)
    cells = np.clip(predicted, 0, _BINS - 1, out=predicted).astype(np.int32)
    cells *= 1 + width
    cells += answers
    cells += np.arange(len(cells), dtype=np.int32)[:, None] * (_BINS * (1 + width)) + 1
    return cells.astype(np.intp)


def _ordinal_chances(counts: np.ndarray, popularity: Floats, scores: Floats) -> Floats:
    """Adjacent-category logits, P(k | x) ∝ a_k exp(b s_k x), with the slopes b drawn towards their common mean.

    So few parameters can be learnt from 30 people, and cannot learn a group of straight-liners by heart.
    """
    # Categories go first while fitting, since NumPy is slow to sum along a short last axis.
    counts, popularity, scores = (
        np.moveaxis(a, -1, 0).astype(np.float32, "C") for a in (counts, popularity[:, None], scores[:, None])
    )
    product = scores * ((np.arange(_BINS, dtype=np.float32) - _BINS // 2) / _BINS_PER_SD)
    people = counts.sum(0) + 1e-3
    observed = np.einsum("kjb,kjb->j", counts, product)
    base, slope = popularity, np.zeros(len(people), np.float32)
    for _step in range(25):
        chances = np.exp(np.clip(slope[:, None] * product, -40, 40))
        chances *= base
        chances /= chances.sum(0)
        mean = np.einsum("kjb,kjb->jb", chances, product)
        variance = np.einsum("kjb,kjb,kjb->jb", chances, product, product) - mean**2
        gradient = observed - (people * mean).sum(1) - 3 * (slope - slope.mean())
        slope = np.clip(slope + gradient / ((people * variance).sum(1) + 3), 0, 6)
        shares = np.einsum("kjb,jb->kj", chances, people) / people.sum(1)
        base = base * popularity / np.maximum(shares, 1e-12)[:, :, None]
    return np.moveaxis(chances, 0, -1)
