"""The default method's model: a sum of one rising line per feature.

A sum, so that a person's reasons are exactly what moved their score. Rising, so that no amount of training noise
can make worse answers count as better.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats


@dataclass(frozen=True)
class Additive:
    intercept: float
    slopes: tuple[float, ...]
    knots: tuple[float, ...]
    bends: tuple[float, ...]
    """The slope that is added above each knot. Only models from Heed 0.1 bend."""

    def __post_init__(self) -> None:
        if not len(self.slopes) == len(self.knots) == len(self.bends):
            raise ValueError("unequal lengths")

    def contributions(self, features: Floats) -> Floats:
        return features * np.array(self.slopes) + np.maximum(features - np.array(self.knots), 0) * np.array(self.bends)

    def probability(self, features: Floats) -> Floats:
        return 1 / (1 + np.exp(-np.clip(self.intercept + self.contributions(features).sum(1), -30, 30)))
