"""The content model: the chance of each answer to an item from an attentive person, given their other answers.

A regression predicts the item. The prediction is cut into bins, and an ordinal model gives each bin's chances, so
that all that is known of one answer is its cell (item, bin, category) in a small table. Arrays are items × people.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.features.regression import Regression, fit_regression, weighted_mean

_BINNED_SDS = 3.2
"""How far the bins reach each way. About one prediction in a thousand lies beyond."""
_SLIP = 0.02
"""Even an attentive person gives this share of answers at random, which caps the blame for any one answer."""
_UNSEEN_ANSWERS = 0.5
"""Added to each category's count (Jeffreys's prior), so that an answer that nobody gave is not impossible."""
_NEWTON_STEPS = 25
_SLOPE_PULL = 3
"""The precision of the prior that draws each item's slope towards the mean slope. It matters in small samples only."""
_STEEPEST_SLOPE = 6
"""An item that merely repeats another would otherwise get an infinite slope."""
_LARGEST_EXPONENT, _LARGEST_BASE = 40, 1e18
"""Their product stays inside single precision."""


@dataclass(frozen=True)
class Smoothing:
    ridge: float
    bins_per_sd: int

    @property
    def bins(self) -> int:
        return 2 * round(_BINNED_SDS * self.bins_per_sd) + 1


_LIGHT_SMOOTHING = Smoothing(ridge=0.1, bins_per_sd=5)
"""Models from Heed 0.1 depend on these values."""


@dataclass(frozen=True, eq=False)
class ContentModel:
    smoothing: Smoothing
    regression: Regression
    spread: Floats
    """The SD of each item's prediction."""
    chances: Floats
    """Items × bins of the prediction × categories."""
    popularity: Floats
    """Items × categories: the chance of each answer, knowing nothing of the person."""

    def cells(self, answers: Ints, weights: Floats) -> Ints:
        """Each answer's place in a table from `by_cell`."""
        predicted = self.regression.predict(answers, weights)
        return _cells(predicted, self.spread, answers, self.chances.shape[2], self.smoothing)

    def by_cell(self, values: np.ndarray) -> Floats:
        """A flat table of anything that broadcasts to `chances`, with 0 for a blank."""
        items, bins, width = self.chances.shape
        table = np.zeros((items, bins, 1 + width), np.float32)
        table[:, :, 1:] = values
        return table.ravel()


def fit_content(
    answers: Ints, categories: Ints, weights: Floats, progress: Progress, smoothing: Smoothing = _LIGHT_SMOOTHING
) -> ContentModel:
    """`weights` is how much each person counts."""
    items, width = len(categories), int(categories.max())
    counted = weights.astype(np.float32) * (answers >= 0)
    regression = fit_regression(answers, weights, smoothing.ridge)
    progress(0.3)
    predicted = regression.predict(answers, weights)
    spread = np.sqrt(weighted_mean(predicted**2, counted)) + 1e-6
    cells = _cells(predicted, spread, answers, width, smoothing)
    shape = (items, smoothing.bins, 1 + width)
    counts = np.bincount(cells.ravel(), counted.ravel(), math.prod(shape)).reshape(shape)[:, :, 1:]
    progress(0.6)
    offered = np.arange(width) < categories[:, None]
    popularity = counts.sum(1) + _UNSEEN_ANSWERS * offered
    popularity /= popularity.sum(1, keepdims=True)
    chances = _ordinal_chances(counts, popularity, (np.arange(width) - regression.mean) / regression.sd, smoothing)
    chances = (1 - _SLIP) * chances + _SLIP * (offered / categories[:, None])[:, None]
    return ContentModel(smoothing, regression, spread, chances.astype(np.float32), popularity.astype(np.float32))


def _cells(predicted: Floats, spread: Floats, answers: Ints, width: int, smoothing: Smoothing) -> Ints:
    """Places in items × bins × (a blank, then the categories), flattened."""
    count = smoothing.bins
    bins = np.clip(predicted * (smoothing.bins_per_sd / spread) + np.float32(count / 2), 0, count - 1).astype(np.int32)
    items = np.arange(len(bins), dtype=np.int32)[:, None]
    return ((items * count + bins) * (1 + width) + 1 + answers).astype(np.intp)


def _ordinal_chances(counts: np.ndarray, popularity: Floats, scores: Floats, smoothing: Smoothing) -> Floats:
    """Adjacent-category logits (Agresti, 2010): P(k | x) ∝ aₖ exp(b sₖ x), for the prediction x and category scores s.

    Each step is one of Newton's for the slopes b, then one of proportional fitting for the bases a. So few parameters
    can be learnt from 30 people, and cannot learn a group of straight-liners by heart.
    """
    # Categories (k) × items (j) × bins (b) while fitting, since NumPy is slow to sum along a short last axis.
    counts, popularity, scores = (
        np.moveaxis(values, -1, 0).astype(np.float32, "C") for values in (counts, popularity[:, None], scores[:, None])
    )
    predictions = (np.arange(smoothing.bins, dtype=np.float32) - smoothing.bins // 2) / smoothing.bins_per_sd
    product = scores * predictions
    people = counts.sum(0) + 1e-3
    observed = np.einsum("kjb,kjb->j", counts, product)
    base, slope = popularity, np.zeros(len(people), np.float32)
    chances = np.empty_like(product)
    for _step in range(_NEWTON_STEPS):
        np.multiply(slope[:, None], product, out=chances).clip(-_LARGEST_EXPONENT, _LARGEST_EXPONENT, out=chances)
        np.exp(chances, out=chances)
        chances *= base
        chances /= chances.sum(0)
        mean = np.einsum("kjb,kjb->jb", chances, product)
        variance = np.einsum("kjb,kjb,kjb->jb", chances, product, product) - mean**2
        gradient = observed - (people * mean).sum(1) - _SLOPE_PULL * (slope - slope.mean())
        curvature = (people * variance).sum(1) + _SLOPE_PULL
        slope = np.clip(slope + gradient / curvature, 0, _STEEPEST_SLOPE)
        shares = np.einsum("kjb,jb->kj", chances, people) / people.sum(1)
        base = np.minimum(base * popularity / np.maximum(shares, 1e-12)[:, :, None], _LARGEST_BASE)
    return np.moveaxis(chances, 0, -1)
