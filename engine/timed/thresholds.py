"""Each item's time threshold, below which an answer counts as a rapid guess."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints

NORMATIVE_CAP = 10
"""Seconds. The normative rule's own limit (Wise & Ma 2012): a longer answer may have been read."""
_MIXTURE_BINS = 200
"""Fitting to a histogram this fine moves the cut by a few percent at most, and costs the same for any sample."""


class Rule(StrEnum):
    NORMATIVE = "nt"
    FIXED = "fixed"
    CUMP = "cump"
    MIXTURE = "mixture"


@dataclass(frozen=True)
class Flagging:
    rule: Rule = Rule.NORMATIVE
    percent: float = 10
    seconds: float = 3
    by_hand: dict[str, float] = field(default_factory=dict)
    """Thresholds that the user set, by item."""


def thresholds_of(names: list[str], scores: Ints, seconds: Floats, chance: Floats, flagging: Flagging) -> Floats:
    """NaN where the rule finds none; such an item has no rapid answers."""
    found = np.full(len(names), np.nan)
    for item, name in enumerate(names):
        timed = ~np.isnan(seconds[:, item])
        times = seconds[timed, item]
        if name in flagging.by_hand:
            found[item] = flagging.by_hand[name]
        elif flagging.rule == Rule.FIXED:
            found[item] = flagging.seconds
        elif not len(times):
            continue
        elif flagging.rule == Rule.NORMATIVE:
            found[item] = min(times.mean() * flagging.percent / 100, NORMATIVE_CAP)
        elif flagging.rule == Rule.CUMP:
            answered = scores[timed, item] >= 0
            found[item] = _cump(times[answered], scores[timed, item][answered] > 0, chance[item])
        else:
            found[item] = _mixture(times)
    return found


def effort_flags(seconds: Floats, thresholds: Floats) -> Ints:
    """1 effortful, 0 rapid, -1 without a time."""
    return np.ascontiguousarray((~(seconds < thresholds)).view(np.int8) | -np.isnan(seconds).view(np.int8))


def effort_share(flags: Ints, axis: int) -> Floats:
    """RTE along a person's row (axis 1), RTF down an item's column (axis 0)."""
    timed = np.count_nonzero(flags >= 0, axis)
    return np.count_nonzero(flags == 1, axis) / np.where(timed > 0, timed, np.nan)


def loggable(seconds: Floats) -> Floats:
    """A time that was rounded to 0 is put in the middle of the half second that it stands for."""
    return np.where(seconds == 0, 0.25, seconds)


def _cump(times: Floats, right: Flags, chance: float) -> float:
    """Guo et al. (2016). An item that stays at chance to the end has no threshold: it is hard, not guessed."""
    whole, where = np.unique(np.round(times), return_inverse=True)
    at_chance = np.cumsum(np.bincount(where, right)) <= chance * np.cumsum(np.bincount(where)) + 1e-9
    return float(whole[at_chance][-1]) if at_chance.any() and not at_chance[-1] else np.nan


def _mixture(times: Floats) -> float:
    """Where the two curves cross, if they stand apart (Ashman's D above 2) and the quicker one is the minority."""
    logs = np.log(loggable(times))
    if len(logs) < 30 or np.ptp(logs) < 1e-6:
        return np.nan
    counts, edges = np.histogram(logs, _MIXTURE_BINS)
    x = (edges[1:] + edges[:-1]) / 2
    means, sds, shares = np.quantile(logs, [[0.01], [0.6]]), np.full((2, 1), logs.std() / 2), np.array([[0.05], [0.95]])
    for _step in range(200):
        densities = shares / sds * np.exp(-0.5 * ((x - means) / sds) ** 2) + 1e-300
        weights = counts * densities / densities.sum(0)
        sizes = weights.sum(1, keepdims=True) + 1e-12
        shares, means = sizes / len(logs), (weights * x).sum(1, keepdims=True) / sizes
        sds = np.sqrt((weights * (x - means) ** 2).sum(1, keepdims=True) / sizes + 0.1**2)
    apart = (means[1, 0] - means[0, 0]) / np.sqrt((sds**2).mean())
    quicker = np.flatnonzero((densities[0] > densities[1]) & (x < means[1]))
    return (
        float(np.exp(edges[quicker[-1] + 1]))
        if apart > 2 and shares[0] < 0.5 and sizes[0] >= 3 and len(quicker)
        else np.nan
    )
