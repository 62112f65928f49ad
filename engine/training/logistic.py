"""Logistic regression whose slopes cannot be negative."""

import numpy as np

from engine.base.arrays import Flags, Floats


def rising_logistic(
    features: Floats, failed: Flags, weights: Floats, ridge: float = 0, anchor: Floats | float = 0, least: float = 0
) -> tuple[float, Floats]:
    """The intercept, and slopes of at least `least`, with the penalty ridge × Σ (slope - anchor)²."""
    from scipy.optimize import minimize
    from scipy.special import expit

    design = np.column_stack([np.ones(len(features)), features])

    def loss(terms: Floats) -> tuple[float, Floats]:
        log_odds = design @ terms
        penalised = np.concatenate([[0], terms[1:] - anchor])
        gradient = design.T @ (weights * (expit(log_odds) - failed)) + 2 * ridge * penalised
        return weights @ (np.logaddexp(0, log_odds) - failed * log_odds) + ridge * penalised @ penalised, gradient

    bounds = [(None, None), *((least, None) for _slope in range(design.shape[1] - 1))]
    terms = minimize(loss, np.full(design.shape[1], least), jac=True, method="L-BFGS-B", bounds=bounds).x
    return float(terms[0]), terms[1:]
