"""Standard errors of item parameters, from the observed information.

By Louis's (1982) identity, that is the information if abilities and efforts were known, less the posterior variance of
the gradient. The few parameters of the population take their rows from numerical derivatives.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.base.threads import slices
from engine.timed.items import logistic
from engine.timed.likelihood import CHUNK_PEOPLE, Expectations, effort_likelihood, joint_prior
from engine.timed.objective import Objective
from engine.timed.parameters import LOGISTIC_VARIANCE

_NUDGE = 1e-5
"""The step of a numerical derivative in double precision."""
_COARSE_NUDGE = 1e-2
"""The same in single precision, whose rounding would swamp a smaller step."""
_LEAST_WEIGHT = 1e-5
"""A person adds nothing that shows to a node with less of their posterior."""
_LEAST_VARIANCE = 1e-12
"""Anything less is rounding: the parameter is fixed."""


@dataclass(frozen=True, eq=False)
class ItemErrors:
    """NaN for a parameter that is fixed, or that the data do not settle."""

    a: Floats
    b: Floats
    c: Floats
    steps: Floats
    effort: Floats


def item_errors(objective: Objective, point: Floats, expected: Expectations, progress: Progress) -> ItemErrors:
    """By the delta method."""
    parameters = objective.parameters
    covariance = np.linalg.inv(information(objective, point, expected, progress))

    def reported(at: Floats) -> Floats:
        items, effort = parameters.population(at).items(parameters.items(at)), parameters.effort(at)
        return np.concatenate([items.a, items.b, items.c, items.step_difficulties.ravel(), effort.b if effort else []])

    jacobian = (np.array([reported(point + step) for step in _NUDGE * np.eye(len(point))]) - reported(point)) / _NUDGE
    variances = np.einsum("pr,pr->r", covariance @ jacobian, jacobian)
    errors = np.sqrt(np.where(variances > _LEAST_VARIANCE, variances, np.nan))
    count, most = parameters.design.has_step.shape
    a, b, c, steps, effort = np.split(errors, count * np.array([1, 2, 3, 3 + most]))
    return ItemErrors(a, b, c, steps.reshape(count, most), effort)


def information(objective: Objective, point: Floats, expected: Expectations, progress: Progress) -> Floats:
    parameters, places = objective.parameters, np.arange(len(point))
    effort = _EffortGradients(objective, point, expected) if parameters.with_effort else None
    by_formula = np.concatenate([places[parameters.item_part], places[parameters.effort_part][:-2]])
    found = np.diag(parameters.prior_precision + 1e-9)
    found[parameters.item_part, parameters.item_part] += _complete_information(objective, point, expected)
    found[np.ix_(by_formula, by_formula)] -= _gradient_variance(objective, point, expected, effort, progress)
    if len(others := np.setdiff1d(places, by_formula)):
        gradient = objective(point).gradient
        for place in others:
            progress(1)
            nudged = objective(point + _COARSE_NUDGE * (places == place)).gradient
            found[place] = found[:, place] = (gradient - nudged) / _COARSE_NUDGE
    if effort:
        difficulties = places[parameters.effort_part][:-2]
        found[difficulties, difficulties] += effort.complete_information()
    return found


def _complete_information(objective: Objective, point: Floats, expected: Expectations) -> Floats:
    """Of the free item terms. Items do not meet in it, so one nudge serves the same term of them all."""
    parameters, free = objective.parameters, objective.parameters.free
    item, term = np.nonzero(free)
    gradient = objective.item_derivatives(parameters.items(point), expected)[0]
    blocks = np.empty((*free.shape, free.shape[1]))
    for each in range(free.shape[1]):
        nudged = point.copy()
        nudged[parameters.item_part] += _NUDGE * (term == each)
        blocks[:, each] = (gradient - objective.item_derivatives(parameters.items(nudged), expected)[0]) / _NUDGE
    return blocks[item[:, None], term[:, None], term] * (item[:, None] == item)


class _EffortGradients:
    """The part of an effort difficulty's gradient that varies with effort: P(effortful), on the items with a flag."""

    def __init__(self, objective: Objective, point: Floats, expected: Expectations) -> None:
        effort = objective.parameters.effort(point)
        assert effort is not None
        self._answers, self._people = objective.answers, expected.effort_posterior
        self._prior = joint_prior(objective.nodes, objective.effort_nodes, effort.correlation)
        self._likelihood = effort_likelihood(self._answers, effort, objective.effort_nodes)[0]
        self._spread = np.sqrt(effort.sd**2 + LOGISTIC_VARIANCE)
        self._chances = logistic(effort.sd * objective.effort_nodes[:, None] - effort.b)
        self.count = len(effort.b)

    def given_ability(self, node: int, groups: Ints) -> Floats:
        """Groups × items: the mean for people of one ability."""
        posterior = self._likelihood[groups] * self._prior[node]
        means = posterior @ self._chances / (posterior.sum(1, keepdims=True) + 1e-300)
        return (self._spread * means * self._answers.flagged[groups]).astype(np.float32)

    def given_answers(self, people: slice, abilities: Floats) -> Floats:
        """People × items: the mean over each person's posterior, nodes × people."""
        groups = self._answers.groups[people]
        likelihood = self._likelihood[groups]
        posterior = likelihood * (abilities.T / (likelihood @ self._prior.T + 1e-300) @ self._prior)
        return (self._spread * posterior @ self._chances * self._answers.flagged[groups]).astype(np.float32)

    def mean_products(self) -> Floats:
        products = np.zeros((self.count, self.count))
        for people, chances in zip(self._people.T, self._spread * self._chances, strict=True):
            near = np.flatnonzero(people > _LEAST_WEIGHT**2)
            flagged = self._answers.flagged[near] * np.sqrt(people[near, None])
            products += flagged.T @ flagged * np.outer(chances, chances)
        return products

    def complete_information(self) -> Floats:
        flagged = self._people.T @ self._answers.flagged
        return self._spread**2 * (flagged * self._chances * (1 - self._chances)).sum(0)


def _gradient_variance(
    objective: Objective, point: Floats, expected: Expectations, effort: _EffortGradients | None, progress: Progress
) -> Floats:
    """Summed over people, for the free item terms and then the effort difficulties: E[g g'] - E[g] E[g]'.

    An item term's gradient is the sum, over the item's scores, of a weight times (1 if the person got it - its chance).
    Each such product is a "share" here.
    """
    assert expected.posterior is not None
    answers, free, items = objective.answers, objective.parameters.free, objective.parameters.items(point)
    item, term, score = np.nonzero(free[:, :, None] & items.has_step[:, None])
    column = (np.cumsum(items.has_step).reshape(items.has_step.shape) - 1)[item, score]
    weights = items.sensitivities(objective.nodes)[item, term, score].astype(np.float32)
    chances = items.chances(objective.nodes)[:, 1:][items.has_step].astype(np.float32)
    shares, efforts = len(item), effort.count if effort else 0
    variance = np.zeros((shares + efforts, shares + efforts))

    for node, posterior in enumerate(expected.posterior):
        progress(0.8 * node / len(objective.nodes))
        if len(near := np.flatnonzero(posterior > _LEAST_WEIGHT)):
            products, with_effort = _residual_products(objective, node, near, posterior, chances[:, node], effort)
            variance[:shares, :shares] += np.outer(weights[:, node], weights[:, node]) * products[column][:, column]
            variance[:shares, shares:] += weights[:, node, None] * with_effort[column]
    variance[shares:, :shares] = variance[:shares, shares:].T
    if effort:
        variance[shares:, shares:] = effort.mean_products()

    for chunk in answers.chunks():
        progress(0.8 + 0.2 * chunk.start / answers.people)
        posterior = expected.posterior[:, chunk]
        kept = np.where(posterior > _LEAST_WEIGHT, posterior, 0).T.astype(np.float32)
        got, shown = answers.got_and_shown(chunk)
        means = got.take(column, 1) * (kept @ weights.T)
        means -= (shown if answers.complete else shown.take(column, 1)) * (kept @ (weights * chances[column]).T)
        if effort:
            means = np.hstack([means, effort.given_answers(chunk, posterior)])
        variance -= means.T @ means

    firsts = np.concatenate([np.flatnonzero(score == 0), shares + np.arange(efforts)])
    return np.add.reduceat(np.add.reduceat(variance, firsts, 0), firsts, 1) if len(firsts) else variance


def _residual_products(
    objective: Objective, node: int, near: Ints, posterior: Floats, chances: Floats, effort: _EffortGradients | None
) -> tuple[Floats, Floats]:
    """At one ability, weighted by each person's posterior: residuals with each other, and with effort's gradients."""
    answers = objective.answers
    products = np.zeros((len(chances), len(chances)))
    with_effort = np.zeros((len(chances), effort.count if effort else 0))
    for some in slices(len(near), CHUNK_PEOPLE):
        people = near[some]
        got, shown = answers.got_and_shown(people)
        roots = np.sqrt(posterior[people, None]).astype(np.float32)
        residuals = got - (chances if answers.complete else shown * chances)
        residuals *= roots
        products += residuals.T @ residuals
        if effort:
            groups, starts = np.unique(answers.groups[people], return_index=True)
            with_effort += np.add.reduceat(residuals * roots, starts).T @ effort.given_ability(node, groups)
    return products, with_effort
