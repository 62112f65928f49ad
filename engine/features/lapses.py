"""Stretches in which a person's answers follow their own habits, and not the items.

Arrays are items × people, in the order in which each person saw the items.
"""

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.features.runs import sums_from_here_on

_TEMPERING = np.float32(0.7)
"""Neighbouring answers are not independent, so each one's log ratio counts for less than in full."""
_STARTS_LAPSED = 0.1
_LAPSES, _RECOVERS = np.float32(0.01), np.float32(0.03)
"""The chances of a change at each item: a lapse begins about once in 100 items, and lasts about 33."""


def own_mix(answers: Ints, categories: Ints) -> Floats:
    """Each answer's chance from the person's later answers on scales of the same length K, whatever the items say.

    Laplace's rule of succession: (later equal answers + 1) / (later answers + K). `categories` broadcasts to `answers`.
    """
    counts = np.min_scalar_type(len(answers) + int(categories.max())).type
    equal, total = np.zeros(answers.shape, counts), np.zeros(answers.shape, counts)
    for size in np.unique(categories[:, 0]).tolist():
        on_scale = (categories == size) & (answers >= 0)
        # Items × categories × people, so that one pass down the items counts every category.
        chosen = (answers[:, None] == np.arange(size, dtype=np.int8)[:, None]) & on_scale[:, None]
        from_here_on = sums_from_here_on(chosen, counts)
        equal += (from_here_on * chosen).sum(1, counts)
        total += (from_here_on.sum(1, counts) - 1) * on_scale
    return np.divide(np.maximum(equal, 1), total + categories.astype(counts), dtype=np.float32)


def lapsed_items(ratios: Floats, answered: Flags) -> Floats:
    """The expected number of items answered in a lapse, by a two-state hidden Markov model (Rabiner, 1989).

    `ratios` are the log ratios of the person's own mix against the content model. The filter runs from the last item
    back: an answer with the ratio f turns the chance s of a lapse into s f / (s f + 1 - s). A blank changes nothing.
    """
    factors, counted = np.exp(_TEMPERING * ratios), answered.astype(np.float32)
    stays, begins, excess = 1 - (_LAPSES + _RECOVERS) * counted, _LAPSES * counted, factors - 1
    lapsed = np.empty_like(factors)
    before = np.full(ratios.shape[1], _STARTS_LAPSED, np.float32)
    for item in reversed(range(len(ratios))):
        lapsed[item] = factors[item] / (excess[item] + 1 / before)
        before = lapsed[item] * stays[item] + begins[item]
    return np.einsum("jn,jn->n", lapsed, counted)
