"""How well each item's answers follow its curve, from the counts that the fit expects at each ability."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.timed.items import Items
from engine.timed.likelihood import Expectations


@dataclass(frozen=True, eq=False)
class ItemFit:
    """NaN for an item without answers."""

    rmsd: Floats
    """The root mean square gap between observed and modelled shares, over abilities and the item's scores."""
    infit: Floats
    """Squared residuals over their variances, each summed (Wright & Masters 1982). 1 is as expected."""
    outfit: Floats
    """The mean of each squared residual over its variance, so surprises far from the item's difficulty count more."""


def item_fit(items: Items, nodes: Floats, expected: Expectations) -> ItemFit:
    shown, chances = expected.shown + 1e-300, items.chances(nodes)
    counts = np.concatenate([np.maximum(shown - expected.scored.sum(1), 0)[:, None], expected.scored], 1)
    answers = np.where(shown.sum(1) > 0.5, shown.sum(1), np.nan)
    gaps = ((counts / shown[:, None] - chances) ** 2).sum(1) / (1 + items.has_step.sum(1))[:, None]
    squares = (np.arange(chances.shape[1])[:, None] - items.expected_scores(nodes)[:, None]) ** 2
    observed, variance = (counts * squares).sum(1), (chances * squares).sum(1)
    return ItemFit(
        rmsd=np.sqrt((shown * gaps).sum(1) / answers),
        infit=observed.sum(1) / answers / np.average(variance, 1, shown),
        outfit=(observed / variance).sum(1) / answers,
    )
