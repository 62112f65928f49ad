"""From each style's likelihood ratio to its odds, by how common the style is in this survey."""

import numpy as np

from engine.base.arrays import Floats

LARGEST_LOG_RATIO = 60
"""Its power still fits in single precision."""
_STEPS, _STARTING_SHARE = 15, 0.01
_PRIOR_STYLED, _PRIOR_PEOPLE = 0.1, 50
"""The prior on each style's share: as if it had been seen this often among so many more people."""


def prior_odds(log_ratios: Floats, weights: Floats) -> Floats:
    """Each style's share of the survey ÷ the attentive share, as a column, from styles × people.

    The shares are those of a mixture, found by EM (Dempster, Laird and Rubin, 1977).
    """
    ratios = np.exp(np.clip(log_ratios, -LARGEST_LOG_RATIO, LARGEST_LOG_RATIO).astype(float))
    shares = np.full((len(ratios), 1), _STARTING_SHARE)
    for _step in range(_STEPS):
        odds = ratios * (shares / (1 - shares.sum()))
        members = odds @ (weights / (1 + odds.sum(0)))
        shares = (members[:, None] + _PRIOR_STYLED) / (weights.sum() + _PRIOR_PEOPLE)
    return shares / (1 - shares.sum())
