"""Stocking-Lord linking, with the defaults of R's `plink`: 40 equally weighted points on [-4, 4], one way."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.timed.items import Items

_POINTS = np.linspace(-4, 4, 40)


@dataclass(frozen=True)
class Link:
    """θ* = A θ + B."""

    slope: float
    shift: float

    def abilities(self, theta: Floats) -> Floats:
        return self.slope * theta + self.shift

    def items(self, items: Items) -> Items:
        return Items(items.a / self.slope, items.d - items.a[:, None] * self.shift / self.slope, items.c)

    def inverse(self) -> "Link":
        return Link(1 / self.slope, -self.shift / self.slope)


def stocking_lord(source: Items, target: Items) -> Link:
    """The link under which the two tests' characteristic curves are closest (Stocking & Lord 1983)."""
    from scipy.optimize import least_squares  # Slow to import, and the wizard has no use for it.

    wanted = target.expected_scores(_POINTS).sum(0)

    def gaps(inverse: Floats) -> Floats:
        """In terms of the inverse link, in which the curve is smoothest."""
        scale, offset = inverse
        return source.expected_scores(scale * _POINTS + offset).sum(0) - wanted

    scale, offset = least_squares(gaps, [1.0, 0.0], xtol=1e-12, ftol=1e-12).x
    return Link(float(scale), float(offset)).inverse()
