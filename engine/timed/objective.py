"""A model's log posterior, with its gradient and an approximate curvature."""

import numpy as np

from engine.base.arrays import Floats
from engine.timed.items import Items, logistic
from engine.timed.likelihood import Effort, Expectations, ResponseMatrix, expectations
from engine.timed.optimiser import Slope
from engine.timed.parameters import LOGISTIC_VARIANCE, MAX_CORRELATION, Parameters

_RANGE = 6
"""The grid spans this many SDs each way, as in R's `mirt`."""
_WIDEST_STEP = 0.45
"""In SDs. Fine enough for a short test's wide posteriors."""
_MOST_NODES = 161
"""Bounds the work when a slope runs away."""
_LEAST_CURVATURE = 1e-3
"""Keeps the step finite for a parameter about which the data say nothing."""
_START_PEOPLE = 4_000
"""Enough for starting values."""


class Objective:
    def __init__(self, answers: ResponseMatrix, parameters: Parameters) -> None:
        self.answers, self.parameters = answers, parameters
        self.nodes: Floats = np.zeros(1)
        self.effort_nodes: Floats = np.zeros(1)
        self.evaluations = 0

    def start(self) -> Floats:
        answers, parameters = self.answers, self.parameters
        point = parameters.prior_mean.copy()
        terms = parameters.terms(point)
        terms[:, 0], terms[:, 1:-1] = self._start_items()
        point[parameters.item_part] = terms[parameters.free]
        if parameters.with_effort:
            effortful = answers.effort_totals / (np.bincount(answers.groups) @ answers.flagged)
            point[parameters.effort_part] = *(-np.log(effortful / (1 - effortful)) / 1.8), 0.3, 0.3
        return point

    def _start_items(self) -> tuple[Floats, Floats]:
        """Slopes from each item's correlation with the person's share of the points, intercepts from its own share."""
        design = self.parameters.design
        scores, chance = self.answers.scores[:: 1 + self.answers.people // _START_PEOPLE], design.chance
        shown, credit = scores >= 0, np.maximum(scores, 0) / design.steps
        seen = shown.sum(0) + 1
        share = (credit.sum(0) + 0.5) / seen
        residuals = credit - shown * share
        lead = residuals.sum(1) / np.maximum(shown.sum(1), 1)
        rest = (lead @ residuals - (residuals**2).sum(0) / shown.sum(1).mean()) / seen / (lead.std() + 1e-9)
        known = np.clip((share - chance) / (1 - chance), 0.05, 0.97)
        slope = np.clip(1.25 * rest / ((1 - chance) * known * (1 - known)), 0.3, 1.6)
        counts = np.array([np.count_nonzero(scores == score, 0) + 0.5 for score in range(design.steps.max() + 1)]).T
        one_step = np.log(known / (1 - known)) * np.sqrt(1 + slope**2 / LOGISTIC_VARIANCE)
        return slope, np.where(design.steps[:, None] == 1, one_step[:, None], np.diff(np.log(counts)))

    def refine_grid(self, point: Floats) -> bool:
        """Space the nodes about as closely as the narrowest posterior is wide. Returns whether that took more nodes."""
        items, effort = self.parameters.items(point), self.parameters.effort(point)
        information = ((self.answers.scores[:2_000] >= 0) @ items.information(np.linspace(-3, 3, 13))).max()
        tied = 1 / (1 - effort.correlation**2) if effort else 1
        before = len(self.nodes), len(self.effort_nodes)
        self.nodes = _grid(information + tied, float(np.abs(items.a).max()), before[0])
        if effort:
            flags = self.answers.flagged.sum(1).max()
            self.effort_nodes = _grid(effort.sd**2 * flags / 4 + tied, effort.sd, before[1])
        return (len(self.nodes), len(self.effort_nodes)) != before

    def expect(self, point: Floats, per_person: bool = False) -> Expectations:
        self.evaluations += 1
        items, effort = self.parameters.items(point), self.parameters.effort(point)
        return expectations(self.answers, items, self.nodes, effort, self.effort_nodes, per_person)

    def item_derivatives(self, items: Items, expected: Expectations) -> tuple[Floats, Floats]:
        """The gradient, items × terms; and the information were abilities known, items × terms × terms."""
        chances, sensitivities = items.chances(self.nodes)[:, 1:], items.sensitivities(self.nodes)
        predicted = expected.shown[:, None] * chances
        gradient = np.einsum("jtkq,jkq->jt", sensitivities, expected.scored - predicted)
        flat, means = sensitivities.reshape(*gradient.shape, -1), np.einsum("jtkq,jkq->jtq", sensitivities, chances)
        squares = (flat * predicted.reshape(len(flat), 1, -1)) @ flat.transpose(0, 2, 1)
        return gradient, squares - (means * expected.shown[:, None]) @ means.transpose(0, 2, 1)

    def __call__(self, point: Floats) -> Slope:
        parameters, free = self.parameters, self.parameters.free
        items, effort, expected = parameters.items(point), parameters.effort(point), self.expect(point)
        by_term, blocks = self.item_derivatives(items, expected)
        effects = parameters.population_effects(items)
        gradients = [by_term[free], np.einsum("pjt,jt->p", effects, by_term)]
        curvatures = [np.einsum("pjt,jtu,pju->p", effects, blocks, effects)]
        if effort:
            effort_gradient, effort_curvature = self._effort_terms(effort, expected)
            gradients.append(effort_gradient)
            curvatures.append(effort_curvature)
        rest = slice(parameters.item_part.stop, None)
        curvature = np.concatenate(curvatures) + parameters.prior_precision[rest] + _LEAST_CURVATURE
        diagonal = parameters.terms(parameters.prior_precision)[:, :, None] + _LEAST_CURVATURE
        inverses = np.linalg.inv(blocks * free[:, :, None] * free[:, None] + diagonal * np.eye(free.shape[1]))

        def solve(vector: Floats) -> Floats:
            per_item = np.einsum("jtu,ju->jt", inverses, parameters.terms(vector))
            return np.concatenate([per_item[free], vector[rest] / curvature])

        offset = point - parameters.prior_mean
        pull = parameters.prior_precision * offset
        return Slope(expected.loglik - float(pull @ offset) / 2, np.concatenate(gradients) - pull, solve)

    def _effort_terms(self, effort: Effort, expected: Expectations) -> tuple[Floats, Floats]:
        answers, z, rho = self.answers, self.effort_nodes, effort.correlation
        chances = logistic(effort.sd * z - effort.b[:, None])
        flagged = answers.flagged.T @ expected.effort_posterior
        by_difficulty = (flagged * chances).sum(1) - answers.effort_totals
        by_sd = answers.effort_sums @ expected.effort_posterior @ z - (flagged * chances).sum(0) @ z
        spread = np.sqrt(effort.sd**2 + LOGISTIC_VARIANCE)
        by_log_sd = effort.sd * by_sd + by_difficulty @ effort.b * (effort.sd / spread) ** 2
        theta = self.nodes[:, None]
        by_rho = (expected.joint * ((1 + rho**2) * theta * z - rho * (theta**2 + z**2))).sum() / (1 - rho**2) ** 2
        stretch = MAX_CORRELATION - rho**2 / MAX_CORRELATION
        # Only people who guessed somewhere say much about the spread of effort and its tie to ability.
        guessers = np.bincount(answers.groups) @ (answers.effort_sums < answers.flagged.sum(1))
        curvature = [*((flagged * chances * (1 - chances)).sum(1) * spread**2), guessers, guessers]
        return np.array([*(by_difficulty * spread), by_log_sd, by_rho * stretch]), np.array(curvature)


def _grid(precision: float, steepest: float, least: int) -> Floats:
    step = min(_WIDEST_STEP, 1.3 / np.sqrt(precision), 2 / max(steepest, 1e-3))
    count = min(2 * int(np.ceil(_RANGE / step)) + 1, _MOST_NODES)
    # A grid that is nearly fine enough stays, since a new one means fitting again.
    return np.linspace(-_RANGE, _RANGE, count if count > 1.2 * least else least)
