"""A model's parameters as one vector, and the log posterior with its gradient."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.timed.likelihood import Effort, Expectations, Items, ResponseMatrix, expectations, logistic
from engine.timed.optimiser import Slope

_MAX_CORRELATION = 0.98
"""Nearer to 1, the prior is a ridge narrower than the grid's step."""
_LOGISTIC_VARIANCE = 1.7**2
"""Of the normal distribution whose curve is closest to the logistic one."""
_RANGE = 6
"""The grid spans this many SDs each way, as in R's `mirt`."""
_WIDEST_STEP = 0.45
"""In SDs. Fine enough for a short test's wide posteriors."""
_MOST_NODES = 161
"""Bounds the work when a slope runs away."""


@dataclass(frozen=True)
class Priors:
    weak: bool = True
    """a ~ N(1, 1.25²), d ~ N(0, 4²), log SD(ξ) ~ N(0.5, 1), atanh(correlation) ~ N(0, 1.5²).

    Without them slopes can run away.
    """
    guess_mean: float | None = None
    """Of logit(c) in the 3PL model; None is logit(1 / options). The paper rounds it to -1.09."""
    guess_sd: float = 0.5

    def __post_init__(self) -> None:
        if not self.guess_sd > 0:
            raise ValueError("the prior's SD must be positive")


class Objective:
    """The vector holds a, d and, if free, logit(c) for every item; then the MIRT model's effort parameters.

    Those are the effort difficulties in units of the total spread, log SD(ξ), and the stretched correlation:
    in these terms the first hardly move when the second does.
    """

    def __init__(
        self, answers: ResponseMatrix, chance: Floats, free_guessing: bool, with_effort: bool, priors: Priors
    ) -> None:
        self.answers, self.chance, self.with_effort = answers, chance, with_effort
        self.kinds = 3 if free_guessing else 2
        count = answers.items
        self.item_terms = self.kinds * count
        guess = np.where(chance > 0, chance, 0.5)
        guess = np.log(guess / (1 - guess)) if priors.guess_mean is None else np.full(count, priors.guess_mean)
        means = [np.ones(count), np.zeros(count), guess][: self.kinds]
        precisions = [np.full(count, p) for p in (priors.weak / 1.25**2, priors.weak / 4**2, priors.guess_sd**-2)][
            : self.kinds
        ]
        if with_effort:
            flagged = len(answers.effort_totals)
            means += [np.zeros(flagged), np.array([0.5, 0])]
            precisions += [np.zeros(flagged), priors.weak * np.array([1, 1 / 1.5**2])]
        self.prior_mean, self.prior_precision = np.concatenate(means), np.concatenate(precisions)
        self.nodes: Floats = np.zeros(1)
        self.effort_nodes: Floats = np.zeros(1)
        self.evaluations = 0

    def start(self) -> Floats:
        """Slopes from each item's correlation with the person's share right, and intercepts from its own share."""
        answers, count = self.answers, self.answers.items
        design = answers.design[:: 1 + answers.people // 4_000]
        right = design[:, :count]
        shown = np.broadcast_to(design[:, count:], right.shape)
        seen = shown.sum(0) + 1
        share = (right.sum(0) + 0.5) / seen
        residuals = right - shown * share
        lead = residuals.sum(1) / np.maximum(shown.sum(1), 1)
        rest = (lead @ residuals - (residuals**2).sum(0) / shown.sum(1).mean()) / seen / (lead.std() + 1e-9)
        known = np.clip((share - self.chance) / (1 - self.chance), 0.05, 0.97)
        slope = np.clip(1.25 * rest / ((1 - self.chance) * known * (1 - known)), 0.3, 1.6)
        point = self.prior_mean.copy()
        point[: 2 * count] = np.concatenate(
            [slope, np.log(known / (1 - known)) * np.sqrt(1 + slope**2 / _LOGISTIC_VARIANCE)]
        )
        if self.with_effort:
            sizes = np.bincount(answers.groups)
            effortful = answers.effort_totals / (sizes @ answers.flagged)
            point[self.item_terms : -2] = -np.log(effortful / (1 - effortful)) / 1.8
            point[-2:] = 0.3, 0.3
        return point

    def unpack(self, point: Floats) -> tuple[Items, Effort | None]:
        terms = point[: self.item_terms].reshape(self.kinds, -1)
        items = Items(terms[0], terms[1], self.chance if self.kinds == 2 else logistic(terms[2]) * (self.chance > 0))
        if not self.with_effort:
            return items, None
        sd = float(np.exp(point[-2]))
        return items, Effort(
            point[self.item_terms : -2] * np.sqrt(sd**2 + _LOGISTIC_VARIANCE),
            sd,
            _MAX_CORRELATION * float(np.tanh(point[-1])),
        )

    def refine_grid(self, point: Floats) -> bool:
        """Space the nodes about as closely as the narrowest posterior is wide. Returns whether that took more nodes."""
        items, effort = self.unpack(point)
        chances, known = items.chances(np.linspace(-3, 3, 13))
        per_item = (items.a[:, None] * known) ** 2 * (1 - chances) / chances
        shown = self.answers.design[:2_000, self.answers.items :]
        information = (np.broadcast_to(shown, (len(shown), len(per_item))) @ per_item).max()
        tied = 1 / (1 - effort.correlation**2) if effort else 1
        before = len(self.nodes), len(self.effort_nodes)
        self.nodes = _grid(information + tied, float(np.abs(items.a).max()), before[0])
        if effort:
            flags = self.answers.flagged.sum(1).max()
            self.effort_nodes = _grid(effort.sd**2 * flags / 4 + tied, effort.sd, before[1])
        return (len(self.nodes), len(self.effort_nodes)) != before

    def expect(self, point: Floats, per_person: bool = False) -> Expectations:
        self.evaluations += 1
        items, effort = self.unpack(point)
        return expectations(self.answers, items, self.nodes, effort, self.effort_nodes, per_person)

    def sensitivities(self, items: Items) -> tuple[Floats, Floats]:
        """P(right), and kinds × items × nodes: the score of each parameter per unit of (answer - P)."""
        chances, known = items.chances(self.nodes)
        scores = [known / chances * self.nodes, known / chances, items.c[:, None] / chances]
        return chances, np.array(scores[: self.kinds])

    def item_gradient(self, items: Items, expected: Expectations) -> Floats:
        chances, scores = self.sensitivities(items)
        return np.einsum("kjq,jq->kj", scores, expected.right - expected.shown * chances)

    def __call__(self, point: Floats) -> Slope:
        items, effort = self.unpack(point)
        expected = self.expect(point)
        chances, scores = self.sensitivities(items)
        gradient = np.einsum("kjq,jq->kj", scores, expected.right - expected.shown * chances).ravel()
        blocks = (scores * (expected.shown * chances * (1 - chances))).transpose(1, 0, 2) @ scores.transpose(1, 2, 0)
        blocks += (self.prior_precision[: self.item_terms].reshape(self.kinds, -1).T[:, :, None] + 1e-3) * np.eye(
            self.kinds
        )
        inverses = np.linalg.inv(blocks)
        curvature: Floats = np.empty(0)
        if effort:
            effort_gradient, curvature = self._effort_terms(effort, expected)
            gradient = np.concatenate([gradient, effort_gradient])
            curvature += self.prior_precision[self.item_terms :] + 1e-3

        def solve(vector: Floats) -> Floats:
            per_item = np.einsum("jkl,lj->kj", inverses, vector[: self.item_terms].reshape(self.kinds, -1))
            return np.concatenate([per_item.ravel(), vector[self.item_terms :] / curvature])

        pull = self.prior_precision * (point - self.prior_mean)
        return Slope(expected.loglik - float(pull @ (point - self.prior_mean)) / 2, gradient - pull, solve)

    def _effort_terms(self, effort: Effort, expected: Expectations) -> tuple[Floats, Floats]:
        answers, z, rho = self.answers, self.effort_nodes, effort.correlation
        chances = logistic(effort.sd * z - effort.b[:, None])
        flagged = answers.flagged.T @ expected.effort_posterior
        by_difficulty = (flagged * chances).sum(1) - answers.effort_totals
        by_sd = answers.effort_sums @ expected.effort_posterior @ z - (flagged * chances).sum(0) @ z
        spread = np.sqrt(effort.sd**2 + _LOGISTIC_VARIANCE)
        by_log_sd = effort.sd * by_sd + by_difficulty @ effort.b * (effort.sd / spread) ** 2
        theta = self.nodes[:, None]
        by_rho = (expected.joint * ((1 + rho**2) * theta * z - rho * (theta**2 + z**2))).sum() / (1 - rho**2) ** 2
        stretch = _MAX_CORRELATION - rho**2 / _MAX_CORRELATION
        # Only people who guessed somewhere say much about the spread of effort and its tie to ability.
        guessers = np.bincount(answers.groups) @ (answers.effort_sums < answers.flagged.sum(1))
        curvature = [*((flagged * chances * (1 - chances)).sum(1) * spread**2), guessers, guessers]
        return np.array([*(by_difficulty * spread), by_log_sd, by_rho * stretch]), np.array(curvature)


def _grid(precision: float, steepest: float, least: int) -> Floats:
    step = min(_WIDEST_STEP, 1.3 / np.sqrt(precision), 2 / max(steepest, 1e-3))
    count = min(2 * int(np.ceil(_RANGE / step)) + 1, _MOST_NODES)
    # A grid that is nearly fine enough stays, since a new one means fitting again.
    return np.linspace(-_RANGE, _RANGE, count if count > 1.2 * least else least)
