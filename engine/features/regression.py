"""Predicting each item from a person's other answers.

Arrays are items × people, so that one item's answers lie side by side in memory.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints

_LEAST_VARIANCE = 0.05
"""In squared scale points. It keeps an item that everyone answers alike from being divided by zero."""
_LEAST_REMAINDER = 1e-3
"""Of 1 - leverage, which reaches zero for a person who alone spans a direction."""


class RidgeInverse:
    """(z zᵀ + ridge I)⁻¹. With more items than people it stays in Woodbury's factors, which are smaller."""

    def __init__(self, z: Floats, ridge: float) -> None:
        self._z, self._ridge = z, np.float32(ridge)
        self._factored = z.shape[0] > z.shape[1]
        gram = z.T @ z if self._factored else z @ z.T
        inverse = np.linalg.inv(gram + self._ridge * np.eye(len(gram), dtype=np.float32))
        if self._factored:
            self._matrix = z @ inverse
            self.diagonal = (1 - np.einsum("jn,jn->j", self._matrix, z)) / self._ridge
        else:
            self._matrix, self.diagonal = inverse, inverse.diagonal()

    def __matmul__(self, values: Floats) -> Floats:
        if self._factored:
            return (values - self._matrix @ (self._z.T @ values)) / self._ridge
        return self._matrix @ values


@dataclass(frozen=True, eq=False)
class Regression:
    """All the regressions of one item on the others, through one precision matrix P: ẑⱼ = zⱼ - (P z)ⱼ / Pⱼⱼ.

    ẑ is the image of Guttman (1953).
    """

    mean: Floats
    sd: Floats
    precision: RidgeInverse

    def standardised(self, answers: Ints) -> Floats:
        """A blank counts as the item's mean."""
        z = answers.astype(np.float32)
        z -= self.mean
        z /= self.sd
        z *= answers >= 0
        return z

    def predict(self, answers: Ints, weights: Floats) -> Floats:
        """`weights` is each person's part in the fit, which is taken out again: else a small sample explains anything.

        By the Sherman-Morrison formula, P without a person of weight w is P + w (P z)(P z)ᵀ / (1 - w zᵀ P z).
        """
        z = self.standardised(answers)
        diagonal = self.precision.diagonal[:, None]
        residuals = self.precision @ z
        fitted = np.flatnonzero(weights)
        weight, with_them = weights[fitted].astype(np.float32), residuals.take(fitted, 1)
        leverage = weight * np.einsum("jn,jn->n", with_them, z.take(fitted, 1))
        without_them = with_them / np.maximum(1 - leverage, _LEAST_REMAINDER)
        residuals /= diagonal
        residuals[:, fitted] = without_them / (diagonal + with_them * without_them * weight)
        z -= residuals
        return z


def fit_regression(answers: Ints, weights: Floats, ridge: float) -> Regression:
    """`ridge` is added to the diagonal of the correlations, as is items ÷ people, which shrinks small samples more."""
    counted = weights.astype(np.float32) * (answers >= 0)
    mean = weighted_mean(answers, counted)
    sd = np.sqrt(weighted_mean((answers - mean) ** 2, counted) + _LEAST_VARIANCE)
    z = (answers - mean) / sd * np.sqrt(counted)
    return Regression(mean, sd, RidgeInverse(z, ridge * float(weights.sum()) + len(answers)))


def weighted_mean(values: np.ndarray, counted: Floats) -> Floats:
    """Of each item, as a column; 0 where nobody counts."""
    return (counted * values).sum(1, keepdims=True) / (counted.sum(1, keepdims=True) + 1e-6)
