"""An order for answer labels that no word list knows."""

import numpy as np

from engine.base.arrays import Ints
from engine.mapping.answers import points_of
from engine.mapping.mapping import Scale
from engine.mapping.words import places
from engine.tables.table import Column

_MOST_COLUMNS = 30
_STARTS = 12


def order_from_data(labels: list[str], columns: list[Column]) -> list[str]:
    """The order under which the columns correlate most strongly, in either direction.

    Which end is low cannot be seen in the data; any labels that are known decide it.
    """
    labels = sorted(labels)
    size = len(labels)
    if len(columns) < 2 or size < 3:
        return labels
    scale = Scale(tuple(labels), numbered=False)
    answers = np.stack([points_of(column, scale) for column in columns[:_MOST_COLUMNS]], 1)
    chosen = (answers[:, :, None] == np.arange(size)).astype(float)
    answered = (answers >= 0)[:, :, None]
    centred = (chosen - answered * chosen.sum(0) / np.maximum(answered.sum(0), 1)).reshape(len(answers), -1)
    together = (
        (centred.T @ centred).reshape(answers.shape[1], size, answers.shape[1], size).transpose(0, 2, 1, 3).copy()
    )

    def strength(order: Ints) -> float:
        ranks = np.argsort(order).astype(float)
        covariance = together @ ranks @ ranks
        variance = np.maximum(np.diag(covariance), 1e-9)
        return float((covariance**2 / np.outer(variance, variance)).sum())

    def improved(order: Ints) -> Ints:
        while True:
            moves = (np.insert(np.delete(order, a), b, order[a]) for a in range(size) for b in range(size))
            best = max(moves, key=strength)
            if strength(best) <= strength(order) + 1e-9:
                return order
            order = best

    random = np.random.default_rng(0)
    starts = _STARTS if size <= 7 else 2
    ordered = [
        labels[index] for index in max((improved(random.permutation(size)) for _start in range(starts)), key=strength)
    ]
    lean = sum((rank - (size - 1) / 2) * (place or 0) for rank, place in enumerate(places(tuple(ordered))))
    return ordered[::-1] if lean < 0 else ordered
