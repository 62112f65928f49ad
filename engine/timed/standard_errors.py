"""Standard errors of item parameters, from the observed information."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.progress import Progress, part
from engine.timed.likelihood import Expectations
from engine.timed.objective import Objective

_NUDGE = 1e-4
"""The step of a numerical derivative in double precision."""
_EFFORT_NUDGE = 1e-2
"""The same in single precision, whose rounding would swamp a smaller step."""


def item_errors(objective: Objective, point: Floats, expected: Expectations, progress: Progress) -> dict[str, Floats]:
    """By the delta method, for a, b, c and b_effort. NaN where the data do not settle a parameter."""
    terms = objective.item_terms
    information = np.diag(objective.prior_precision + 1e-9)
    information[:terms, :terms] += _item_information(objective, point, expected, part(progress, 0, 0.5))
    if objective.with_effort:
        gradient = objective(point).gradient
        for term in range(terms, len(point)):
            progress(0.5 + 0.5 * (term - terms) / (len(point) - terms))
            nudged = objective(point + _EFFORT_NUDGE * (np.arange(len(point)) == term)).gradient
            information[term] = information[:, term] = (gradient - nudged) / _EFFORT_NUDGE
    covariance = np.linalg.inv(information)

    def reported(at: Floats) -> Floats:
        items, effort = objective.unpack(at)
        return np.concatenate([items.a, items.b, items.c, effort.b if effort else []])

    jacobian = np.array([reported(point + step) - reported(point) for step in 1e-6 * np.eye(len(point))]) / 1e-6
    variances = np.einsum("pr,pr->r", covariance @ jacobian, jacobian)
    errors = np.sqrt(np.where(variances > 0, variances, np.nan))
    return dict(
        zip(("a", "b", "c", "b_effort"), np.split(errors, objective.answers.items * np.arange(1, 4)), strict=True)
    )


def _item_information(objective: Objective, point: Floats, expected: Expectations, progress: Progress) -> Floats:
    """Louis's identity: the information if abilities were known, less the posterior variance of the scores."""
    assert expected.posterior is not None
    answers, kinds, count = objective.answers, objective.kinds, objective.answers.items
    items = objective.unpack(point)[0]
    information = np.zeros((kinds, count, kinds, count))
    gradient = objective.item_gradient(items, expected)
    for kind in range(kinds):
        nudged = objective.unpack(point + _NUDGE * (np.arange(len(point)) // count == kind))[0]
        information[kind, np.arange(count), :, np.arange(count)] = (
            (gradient - objective.item_gradient(nudged, expected)) / _NUDGE
        ).T

    chances, scores = (values.astype(np.float32) for values in objective.sensitivities(items))
    products = np.zeros((len(objective.nodes), count, count))
    flat = information.reshape(kinds * count, -1)
    for chunk in answers.chunks():
        progress(chunk.start / answers.people)
        right, shown = answers.design[chunk, :count], answers.design[chunk, count:]
        posterior = expected.posterior[:, chunk].astype(np.float32)
        for node, weights in enumerate(posterior):
            near = np.flatnonzero(weights > 1e-6)
            residuals = (right[near] - shown[near] * chances[:, node]) * np.sqrt(weights[near])[:, None]
            products[node] += residuals.T @ residuals
        means = np.hstack(
            [right * (posterior.T @ score.T) - shown * (posterior.T @ (score * chances).T) for score in scores]
        )
        flat += means.T @ means
    for node, product in enumerate(products):
        at_node = scores[:, :, node].ravel()
        flat -= np.outer(at_node, at_node) * np.tile(product, (kinds, kinds))
    return flat
