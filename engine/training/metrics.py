"""How well scores separate those who failed from those who passed."""

import numpy as np

from engine.base.arrays import Flags, Floats

CURVE_STEPS = 1_000


def auc(scores: Floats, failed: Flags) -> float:
    """The chance that a failer outscores a passer, with ties counting half. NaN without both."""
    passers = np.sort(scores[~failed])
    if not len(passers) or not failed.any():
        return np.nan
    failers = np.sort(scores[failed])  # Searching in order is several times faster.
    beaten = np.searchsorted(passers, failers, "left") + np.searchsorted(passers, failers, "right")
    return float(beaten.mean() / (2 * len(passers)))


def recall_at(scores: Floats, failed: Flags, false_alarms: float = 0.05) -> float:
    """The share of failers caught where at most that share of passers is flagged."""
    if failed.all() or not failed.any():
        return np.nan
    passers = np.sort(scores[~failed])[::-1]
    return float((scores[failed] > passers[int(false_alarms * len(passers))]).mean())


def shares_flagged(scores: Floats) -> Floats:
    """The share at or above each threshold from 0 to 1."""
    thresholds = np.arange(CURVE_STEPS + 1) / CURVE_STEPS
    return 1 - np.searchsorted(np.sort(scores), thresholds, "left") / len(scores)
