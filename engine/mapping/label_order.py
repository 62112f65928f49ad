"""What the data say about the order of a scale's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.base.arrays import Floats
from engine.mapping.answers import MAX_CATEGORIES, points_of
from engine.mapping.mapping import Scale
from engine.tables.table import Column

# More columns or people than these slow the guess and do not change it.
_MOST_COLUMNS, _MOST_PEOPLE = 30, 1_500
_STARTS = 6
# Chance alone gave no other order so much more strength than the true one in 115 grids of the public surveys.
_CLEAR_GAIN, _ENOUGH_PEOPLE = 0.25, 40
_SOME_GAIN = 0.05
# People differ in how extremely they answer. Counting that apart, at this weight, keeps it from putting both ends of
# the scale on one side.
_EXTREMITY_WEIGHT = 0.7
_VALLEY_COST = 0.2
# An answer with a smaller share than this, and a weaker correlation with itself across columns, is mostly slips.
_RARE, _UNRELATED = 0.07, 0.02

Order = tuple[int, ...]
"""Indices of a scale's points, from one end to the other."""


class Agreement:
    """How strongly some columns go together under any order of their shared answers."""

    def __init__(self, scale: Scale, columns: Sequence[Column]) -> None:
        self._size = size = len(scale.points)
        rows = slice(None, None, 1 + len(columns[0].codes) // _MOST_PEOPLE)
        # People run along the last axis, since NumPy is slow along a short one.
        answers = np.array([points_of(column.take(rows), scale) for column in columns[:_MOST_COLUMNS]])[:, None]
        width, answered = len(answers), answers >= 0
        chosen = (answers == np.arange(size, dtype=np.int8)[:, None]).astype(np.float32)
        counts = chosen.sum(2, keepdims=True)
        shares = counts / np.maximum(answered.sum(2, keepdims=True), 1)
        centred = (chosen - answered * shares).reshape(width * size, -1)
        # For each pair of columns, how much more often than by chance each pair of answers comes together.
        self._together = (
            (centred @ centred.T).reshape(width, size, width, size).transpose(0, 2, 1, 3).reshape(width**2, -1)
        )
        self._width, self.counts = width, counts.sum((0, 2))
        self.people = int((answered.sum(0) > 1).sum())

    @property
    def given(self) -> Order:
        return tuple(range(self._size))

    @property
    def _chance(self) -> float:
        """The strength of unrelated columns: a squared correlation averages 1 / n."""
        return self._width * (self._width - 1) / max(self.people, 1)

    def clearly_better(self, order: Order, than: Order, margin: float = _CLEAR_GAIN) -> bool:
        """Not if it merely finds, as a straight line, the extremity that the other order accounts for as well."""
        linear, extremity = self._linear_and_extremity([order, than])
        gain = min(linear[0] - linear[1], 2 * (linear[0] + extremity[0] - linear[1] - extremity[1]))
        return self.people >= _ENOUGH_PEOPLE and bool(gain > margin * (linear[1] + 3 * self._chance))

    def best(self, start: Order, movable: Sequence[int] | None = None) -> Order:
        """The strongest order that moving one of the `movable` answers at a time leads to."""
        while True:
            orders = [start, *_moves(start, start if movable is None else movable)]
            strengths = self._strengths(orders)
            if strengths.max() <= strengths[0] + 1e-6:
                return start
            start = orders[int(strengths.argmax())]

    def best_of_all(self) -> Order:
        random = np.random.default_rng(0)
        starts = [self.given, *(tuple(random.permutation(self._size).tolist()) for _start in range(_STARTS))]
        return self.strongest([self.best(start) for start in starts])

    def rare_and_unrelated(self) -> int | None:
        """The rarest answer, if giving it to one item makes it no likelier on another. The data cannot place it."""
        rarest = int(self.counts.argmin())
        covariance = self._together[:, rarest * (self._size + 1)].reshape(self._width, self._width)
        own = np.trace(covariance)
        unrelated = covariance.sum() - own <= _UNRELATED * own * (self._width - 1)
        return rarest if unrelated and self._width < self.counts[rarest] < _RARE * self.counts.sum() else None

    def strongest(self, orders: list[Order]) -> Order:
        return orders[int(self._strengths(orders).argmax())]

    def _strengths(self, orders: list[Order]) -> Floats:
        linear, extremity = self._linear_and_extremity(orders)
        # Answers pile up around one point, so a rare one between two common ones is probably out of place.
        counts = self.counts[np.array(orders)] + 1
        rims = np.minimum(np.maximum.accumulate(counts, 1), np.maximum.accumulate(counts[:, ::-1], 1)[:, ::-1])
        valley = (1 - counts / rims).max(1)
        return (linear + _EXTREMITY_WEIGHT * extremity) * (1 - _VALLEY_COST * valley)

    def _linear_and_extremity(self, orders: list[Order]) -> tuple[Floats, Floats]:
        """The sums of squared correlations between different columns: of their ranks, and of their extremity."""
        ranks = np.argsort(orders, 1).astype(float)
        shares = self.counts / max(self.counts.sum(), 1)
        ranks -= (ranks @ shares)[:, None]
        # The part of the squared rank that the rank itself does not explain: how far towards either end.
        slopes = (ranks**3 @ shares) / np.maximum(ranks**2 @ shares, 1e-9)
        extremity = ranks**2 - slopes[:, None] * ranks
        return self._squared_correlations(ranks), self._squared_correlations(extremity)

    def _squared_correlations(self, scores: np.ndarray) -> Floats:
        """For each row of scores that the answers could be given."""
        products = (scores[:, :, None] * scores[:, None, :]).reshape(len(scores), -1)
        covariance = (products @ self._together.T).reshape(len(scores), self._width, self._width)
        variance = np.einsum("ojj->oj", covariance)
        weight = (variance > 1e-3) / np.maximum(variance, 1e-3)
        return np.einsum("ojk,oj,ok->o", covariance**2, weight, weight) - (variance > 1e-3).sum(1)


def _moves(order: Order, movable: Sequence[int]) -> Iterator[Order]:
    for point in movable:
        rest = tuple(other for other in order if other != point)
        for place in range(len(order)):
            yield (*rest[:place], point, *rest[place:])


def order_from_data(scale: Scale, columns: Sequence[Column]) -> Order:
    """Which end is low cannot be seen in the data. An answer that they cannot place goes beyond the thinner end."""
    agreement = Agreement(scale, columns)
    if len(scale.points) < 4 or (rare := agreement.rare_and_unrelated()) is None:
        return agreement.best_of_all()
    others = [point for point in agreement.given if point != rare]
    without = replace(scale, points=tuple(scale.points[point] for point in others))
    order = [others[index] for index in Agreement(without, columns).best_of_all()]
    return (rare, *order) if agreement.counts[order[0]] < agreement.counts[order[-1]] else (*order, rare)


def with_points_placed(scale: Scale, columns: Sequence[Column], loose: list[int]) -> Scale:
    """Move the `loose` points, whose place was a guess, to where the data favour them."""
    if not loose or not _can_tell(scale, columns):
        return scale
    agreement = Agreement(scale, columns)
    better = agreement.best(agreement.given, loose)
    if not agreement.clearly_better(better, agreement.given, _SOME_GAIN):
        return scale
    return replace(scale, points=tuple(scale.points[point] for point in better))


def with_neighbours_settled(scale: Scale, columns: Sequence[Column], first: int) -> Scale:
    """Swap a point with the next, if the data clearly favour that."""
    if not _can_tell(scale, columns):
        return scale
    agreement = Agreement(scale, columns)
    swapped = (*range(first), first + 1, first, *range(first + 2, len(scale.points)))
    if not agreement.clearly_better(swapped, agreement.given):
        return scale
    return replace(scale, points=tuple(scale.points[point] for point in swapped))


def _can_tell(scale: Scale, columns: Sequence[Column]) -> bool:
    return len(columns) >= 3 and 3 < len(scale.points) <= MAX_CATEGORIES + 1


def out_of_place(scale: Scale, columns: Sequence[Column]) -> str | None:
    """An answer that the data clearly put elsewhere on the scale."""
    if not _can_tell(scale, columns):
        return None
    agreement = Agreement(scale, columns)
    given = agreement.given
    if agreement.best(given) == given:
        return None
    moved = {point: agreement.best(given, [point]) for point in given}
    better = agreement.strongest(list(moved.values()))
    if not agreement.clearly_better(better, given):
        return None
    stray = max(
        (point for point in given if moved[point] == better),
        key=lambda point: (abs(better.index(point) - point), point),
    )
    return scale.points[stray]
