"""The default method's model: a sum of one rising, once-bent line per feature.

A sum, so that a person's reasons are exactly what moved their score. Rising, so that no amount of training noise
can make worse evidence count as better.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats

_RIDGE = 30
_KNOT_QUANTILE = 0.8
# These are zero for nearly everyone, so their spread and quantiles say nothing of their scale.
_FIXED_UNITS_AND_KNOTS = {"style": (0.3, 1.5), "common_style": (0.06, 0.15)}
# Simulated labels are certain where real ones are noisy, so they are fitted as a steeper curve, centred where
# flagging begins.
_SIMULATED_STEEPNESS, _SIMULATED_CENTRE = 3, 1.5


@dataclass(frozen=True)
class Additive:
    intercept: float
    slopes: tuple[float, ...]
    knots: tuple[float, ...]
    bends: tuple[float, ...]
    """The slope that is added above each knot."""

    def __post_init__(self) -> None:
        if not len(self.slopes) == len(self.knots) == len(self.bends):
            raise ValueError("unequal lengths")

    def contributions(self, features: Floats) -> Floats:
        return features * np.array(self.slopes) + np.maximum(features - np.array(self.knots), 0) * np.array(self.bends)

    def probability(self, features: Floats) -> Floats:
        return 1 / (1 + np.exp(-np.clip(self.intercept + self.contributions(features).sum(1), -30, 30)))


def fit_additive(
    names: tuple[str, ...], features: Floats, failed: Flags, weights: Floats, simulated: Flags, prior: Additive | None
) -> Additive:
    """Fit the shape with failers and passers balanced, then set the level so that real probabilities come out right.

    The slopes are drawn towards zero or, to adapt a model to a little new data, towards those of `prior`.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    real = ~simulated
    usual = zip(features[real].std(0) + 1e-3, np.quantile(features[real], _KNOT_QUANTILE, 0), strict=True)
    units, knots = np.array([_FIXED_UNITS_AND_KNOTS.get(name, pair) for name, pair in zip(names, usual, strict=True)]).T
    knots = np.array(prior.knots) if prior else knots
    anchor = np.concatenate([prior.slopes, prior.bends]) * np.tile(units, 2) if prior else 0.0
    basis = np.hstack([np.ones((len(features), 1)), features / units, np.maximum(features - knots, 0) / units])
    steepness, centre = np.where(simulated, _SIMULATED_STEEPNESS, 1), simulated * _SIMULATED_CENTRE

    def solve(design: Floats, rows: Flags, weights: Floats, ridge: float, anchor: Floats | float) -> Floats:
        def loss(terms: Floats) -> tuple[float, Floats]:
            z = steepness[rows] * (design @ terms - centre[rows])
            penalised = np.concatenate([[0], terms[1:] - anchor])
            gradient = design.T @ (weights * steepness[rows] * (expit(z) - failed[rows])) + 2 * ridge * penalised
            return weights @ (np.logaddexp(0, z) - failed[rows] * z) + ridge * penalised @ penalised, gradient

        bounds = [(None, None)] + [(0, None)] * (design.shape[1] - 1)
        return minimize(loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x

    prevalence = np.average(failed[real], weights=weights[real])
    balanced = weights * np.where(simulated, 1, np.where(failed, 0.5 / prevalence, 0.5 / (1 - prevalence)))
    terms = solve(basis, np.ones_like(real), balanced, _RIDGE, anchor)
    level, gain = solve(np.column_stack([basis[real, 0], basis[real] @ terms]), real, weights[real], 0, 0)
    slopes, bends = np.split(gain * terms[1:], 2)
    return Additive(
        float(level + gain * terms[0]), *(tuple(v.tolist()) for v in (slopes / units, knots, bends / units))
    )
