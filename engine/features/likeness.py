"""Whether two sittings are as alike as one person's would be. Arrays are items × people.

Two correlations are added: of the answers after whitening, so that the broad opinions that many people share count
no more than quirks; and of the exact points chosen, which holds a person's way of using the scale. The two
must also agree outright on more items than strangers do on average.
"""

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.features.copies import Pairs, agreement, sample_of

STRANGERS_AS_ALIKE = 0.02
"""Two sittings are alike if no more than this share of all pairs of people in the survey are as alike."""
_FEWEST_PEOPLE, _FEWEST_ITEMS = 20, 10
_COMPARED = 600
"""People whose pairs show how alike strangers are."""
_THINNED = 7
_MOST_POINTS = 11
"""A slider is cut into this many."""


def alike(answers: Ints, categories: Ints, pairs: Pairs) -> Flags:
    if answers.shape[1] < _FEWEST_PEOPLE or len(answers) < _FEWEST_ITEMS or not len(pairs.later):
        return np.zeros(len(pairs.later), bool)
    sample = answers.take(sample_of(answers.shape[1]), 1)
    strangers = sample[:, np.linspace(0, len(sample.T) - 1, min(len(sample.T), _COMPARED)).astype(int)]
    groups = (strangers, answers.take(pairs.later, 1), answers.take(pairs.earlier, 1))
    distinct = np.triu_indices(strangers.shape[1], 1)
    by_chance, observed = np.zeros(len(distinct[0])), np.zeros(len(pairs.later))
    for views in (_whitened(sample, groups), _points_chosen(sample, groups, categories)):
        among, later, earlier = (view / np.maximum(np.linalg.norm(view, axis=0), 1e-6) for view in views)
        correlations = (among.T @ among)[distinct]
        spread = correlations.std() + 1e-6
        by_chance += correlations / spread
        observed += np.einsum("jn,jn->n", later, earlier) / spread
    same, shared = agreement(answers, pairs)
    usual_same, usual_shared = agreement(strangers, Pairs(distinct[0][::_THINNED], distinct[1][::_THINNED]))
    enough = (shared >= _FEWEST_ITEMS) & (same * usual_shared.sum() > shared * usual_same.sum())
    return enough & (observed > np.quantile(by_chance, 1 - STRANGERS_AS_ALIKE))


def _whitened(sample: Ints, groups: tuple[Ints, ...]) -> list[Floats]:
    """Principal components, each divided by √(its variance + the median variance), so that noise is not blown up."""
    known = sample >= 0
    count = np.maximum(known.sum(1, keepdims=True), 1)
    mean = (sample * known).sum(1, keepdims=True) / count
    sd = np.sqrt(((sample - mean) ** 2 * known).sum(1, keepdims=True) / count + 0.05)
    own, *standardised = (((each - mean) / sd * (each >= 0)).astype(np.float32) for each in (sample, *groups))
    variances, axes = np.linalg.eigh(own @ own.T / own.shape[1])
    # With fewer people than items, most variances are zero.
    typical = max(float(np.median(variances[-min(own.shape) :])), 1e-3)
    return [axes.T @ each / np.sqrt(np.abs(variances) + typical)[:, None] for each in standardised]


def _points_chosen(sample: Ints, groups: tuple[Ints, ...], categories: Ints) -> list[Floats]:
    """For each item and point, whether it was chosen, less the share of people who chose it."""
    widths = np.minimum(categories, _MOST_POINTS)

    def chosen(answers: Ints) -> Flags:
        points = answers.astype(np.int16) * widths[:, None] // categories[:, None]
        return points[:, None] == np.arange(widths.max())[:, None]

    shares = (chosen(sample).sum(2) / np.maximum((sample >= 0).sum(1), 1)[:, None]).astype(np.float32)
    return [((chosen(each) - shares[:, :, None]) * (each >= 0)[:, None]).reshape(-1, each.shape[1]) for each in groups]
