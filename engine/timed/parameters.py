"""Which of a model's parameters are free, their priors, and how they lie in the one vector that is searched."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.timed.items import Items, logistic
from engine.timed.likelihood import Effort
from engine.timed.linking import Link

MAX_CORRELATION = 0.98
"""Nearer to 1, the prior is a ridge narrower than the grid's step."""
LOGISTIC_VARIANCE = 1.7**2
"""Of the normal distribution whose curve is closest to the logistic one."""
FURTHEST_DIFFICULTY = 6.0
"""SDs from the mean. Nobody's ability lies further out, so the data cannot place an item there."""


@dataclass(frozen=True)
class Priors:
    weak: bool = True
    """a ~ N(1, 1.25²), d ~ N(0, 4²), log SD(ξ) ~ N(0.5, 1), atanh(correlation) ~ N(0, 1.5²) and, where they are free,
    mean(θ) ~ N(0, 4²) and log SD(θ) ~ N(0, 1).

    Without them slopes can run away.
    """
    guess_mean: float | None = None
    """Of logit(c) in the 3PL model; None is logit(1 / options). The paper rounds it to -1.09."""
    guess_sd: float = 0.5
    bound: float | None = FURTHEST_DIFFICULTY
    """With the weak priors, how many SDs from the mean a difficulty may lie."""

    def __post_init__(self) -> None:
        if not self.guess_sd > 0 or not (self.bound is None or self.bound > 0):
            raise ValueError("the prior's SD and the bound must be positive")


@dataclass(frozen=True, eq=False)
class Design:
    """What is known of the items before they are fitted."""

    chance: Floats
    """1 / options, or 0 where the item cannot be guessed."""
    steps: Ints
    """Each item's highest score."""
    equal_slopes: bool = False
    """The Rasch model: slopes are 1, and the SD of ability is free."""
    anchors: Items | None = None
    """With a slope of NaN for each item that is not held fixed. The mean and SD of ability are then free."""

    @staticmethod
    def right_or_wrong(chance: Floats) -> "Design":
        return Design(chance, np.ones(len(chance), int))

    @property
    def has_step(self) -> Flags:
        return np.arange(self.steps.max()) < self.steps[:, None]

    @property
    def anchored(self) -> Flags:
        return np.zeros(len(self.steps), bool) if self.anchors is None else ~np.isnan(self.anchors.a)


class Parameters:
    """The vector has three parts.

    - The free item terms (a, each d, logit c), on the scale on which these people have mean 0 and SD 1.
    - The people's mean and log SD on the scale that is reported, where free. Only fixed terms depend on them.
    - For MIRT, the effort difficulties in units of the total spread, log SD(ξ) and the stretched correlation: in these
      terms the first hardly move when the second does.
    """

    def __init__(self, design: Design, free_guessing: bool, effort_items: int, priors: Priors) -> None:
        self.design, self.with_effort = design, effort_items > 0
        anchored, has_step = design.anchored, design.has_step
        loose = np.full(len(anchored), 1.0 if design.equal_slopes else np.nan)
        anchors = design.anchors or Items(loose, np.full(has_step.shape, np.nan), design.chance)
        self._fixed = Items(
            np.where(anchored, anchors.a, loose), anchors.d, np.where(anchored, anchors.c, design.chance)
        )
        guessed = free_guessing & (design.chance > 0) & ~anchored
        self.free: Flags = np.column_stack([np.isnan(self._fixed.a), has_step & ~anchored[:, None], guessed])
        """Items × terms."""
        self._free_population = np.array([anchored.any(), anchored.any() or design.equal_slopes])
        self.item_part = slice(0, int(self.free.sum()))
        self.population_part = slice(self.item_part.stop, self.item_part.stop + int(self._free_population.sum()))
        self.effort_part = slice(self.population_part.stop, None)
        self.prior_mean, self.prior_precision = self._priors(priors, effort_items)

    def _priors(self, priors: Priors, effort_items: int) -> tuple[Floats, Floats]:
        weak, chance = float(priors.weak), np.where(self.design.chance > 0, self.design.chance, 0.5)
        mean, precision = np.zeros(self.free.shape), np.full(self.free.shape, weak / 4**2)
        mean[:, 0], precision[:, 0] = 1, weak / 1.25**2
        mean[:, -1] = np.log(chance / (1 - chance)) if priors.guess_mean is None else priors.guess_mean
        precision[:, -1] = priors.guess_sd**-2
        means = [mean[self.free], np.zeros(2)[self._free_population]]
        precisions = [precision[self.free], np.array([weak / 4**2, weak])[self._free_population]]
        if self.with_effort:
            means += [np.zeros(effort_items), np.array([0.5, 0])]
            precisions += [np.zeros(effort_items), np.array([weak, weak / 1.5**2])]
        return np.concatenate(means), np.concatenate(precisions)

    def terms(self, vector: Floats) -> Floats:
        """A vector's first part as items × terms, with 0 for those that are not free."""
        terms = np.zeros(self.free.shape)
        terms[self.free] = vector[self.item_part]
        return terms

    def population(self, point: Floats) -> Link:
        """From the standard scale to the one that is reported."""
        values = np.zeros(2)
        values[self._free_population] = point[self.population_part]
        return Link(float(np.exp(values[1])), float(values[0]))

    def items(self, point: Floats) -> Items:
        """On the standard scale."""
        terms, fixed = self.terms(point), self.population(point).inverse().items(self._fixed)
        return Items(
            np.where(self.free[:, 0], terms[:, 0], fixed.a),
            np.where(self.free[:, 1:-1], terms[:, 1:-1], fixed.d),
            np.where(self.free[:, -1], logistic(terms[:, -1]), fixed.c),
        )

    def population_effects(self, items: Items) -> Floats:
        """Free population parameters × items × terms: how fast each moves the fixed terms on the standard scale."""
        effects = np.zeros((2, *self.free.shape))
        effects[0, :, 1:-1] = np.where(np.isnan(self._fixed.d), 0, self._fixed.a[:, None])
        effects[1, :, 0] = np.where(self.free[:, 0], 0, items.a)
        return effects[self._free_population]

    def effort(self, point: Floats) -> Effort | None:
        if not self.with_effort:
            return None
        sd = float(np.exp(point[-2]))
        difficulties = point[self.effort_part][:-2] * np.sqrt(sd**2 + LOGISTIC_VARIANCE)
        return Effort(difficulties, sd, MAX_CORRELATION * float(np.tanh(point[-1])))

    def beyond(self, point: Floats, bound: float) -> Flags:
        """The items with a free slope whose difficulty lies further than `bound` from the mean."""
        return self.free[:, 0] & (np.abs(self.items(point).b) > bound)

    def bounded(self, point: Floats, bound: float) -> Floats:
        """b = -d / a explodes where a is near 0. Such a slope is raised until b is on the bound.

        d stays, and with it the share who get the item right.
        """
        items, terms = self.items(point), self.terms(point)
        terms[:, 0] *= np.maximum(np.abs(items.b) / bound, 1)
        return np.concatenate([terms[self.free], point[self.item_part.stop :]])
