"""L-BFGS that starts each step from the EM algorithm's curvature.

SciPy's takes no preconditioner and needs several times as many passes over the data.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats

_MEMORY = 20
"""Steps remembered. Most fits end within about as many, so little is forgotten."""
_LONGEST_STEP = 1.5
"""In logits. The curvature at one point says little about points further off."""


@dataclass(frozen=True, eq=False)
class Slope:
    value: float
    gradient: Floats
    solve: Callable[[Floats], Floats]
    """Multiplies by the inverse of an approximate curvature."""


def maximise(
    objective: Callable[[Floats], Slope], start: Floats, tolerance: float, noise: float, max_steps: int
) -> tuple[Floats, bool]:
    """Stops when the next step promises to gain under `tolerance`. Values are trusted only to within `noise`."""
    point, here = start, objective(start)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    for _step in range(max_steps):
        direction = _direction(here, history)
        promise = float(direction @ here.gradient)
        if promise < 2 * tolerance:
            return (point + direction if np.abs(direction).max() < 0.05 else point), True
        length = min(1.0, _LONGEST_STEP / float(np.abs(direction).max()))
        for _halving in range(25):
            there = objective(point + length * direction)
            if there.value >= here.value + 1e-4 * length * promise - noise:
                break
            length /= 2
        else:
            return point, False
        moved, flattened = length * direction, here.gradient - there.gradient
        if (curvature := float(moved @ flattened)) > 0:
            history.append((moved, flattened, curvature))
        point, here = point + moved, there
    return point, False


def _direction(here: Slope, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    direction, weights = here.gradient.copy(), []
    for moved, flattened, curvature in reversed(history):
        weights.append(moved @ direction / curvature)
        direction -= weights[-1] * flattened
    direction = here.solve(direction)
    for (moved, flattened, curvature), weight in zip(history, reversed(weights), strict=True):
        direction += (weight - flattened @ direction / curvature) * moved
    return direction
