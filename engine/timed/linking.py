"""Stocking-Lord linking, with the defaults of R's `plink`: 40 equally weighted points on [-4, 4], one way."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.timed.likelihood import Items

_POINTS = np.linspace(-4, 4, 40)


@dataclass(frozen=True)
class Link:
    """θ* = A θ + B."""

    slope: float
    shift: float

    def abilities(self, theta: Floats) -> Floats:
        return self.slope * theta + self.shift

    def items(self, items: Items) -> Items:
        return Items(items.a / self.slope, items.d - items.a * self.shift / self.slope, items.c)


def stocking_lord(source: Items, target: Items) -> Link:
    """The link under which the two tests' characteristic curves are closest, by Gauss-Newton steps."""
    wanted = target.chances(_POINTS)[0].sum(0)
    scale, offset = 1.0, 0.0  # Of the inverse link, in which the curve is smoothest.
    for _step in range(100):
        chances, known = source.chances(scale * _POINTS + offset)
        steepness = (source.a * (1 - source.c)) @ (known * (1 - known))
        step = np.linalg.lstsq(np.column_stack([steepness * _POINTS, steepness]), wanted - chances.sum(0))[0]
        step /= max(1, 2 * np.abs(step).max() / scale)
        scale, offset = scale + step[0], offset + step[1]
        if np.abs(step).max() < 1e-7:
            break
    return Link(float(1 / scale), float(-offset / scale))
