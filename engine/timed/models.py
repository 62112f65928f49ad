"""Fitting the 3PL, effort-moderated and MIRT models by marginal maximum likelihood, and scoring people by EAP."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.timed.likelihood import Effort, Items, ResponseMatrix, expectations
from engine.timed.objective import Objective, Priors
from engine.timed.optimiser import Slope, maximise
from engine.timed.standard_errors import item_errors

MAX_STEPS = 600
"""Fits with priors take under 100 steps; this leaves room for the flat ridges of fits without."""
_GAIN_PER_PERSON = 1e-7
"""Stopping at this gain in log-likelihood leaves parameters well within a tenth of their standard errors."""
_NOISE_PER_ANSWER = 2e-7
"""The rounding error of single precision, in which the search runs."""


class ModelKind(StrEnum):
    THREE_PL = "3pl"
    MODERATED = "moderated"
    MIRT = "mirt"


@dataclass(frozen=True, eq=False)
class Fit:
    items: Items
    theta: Floats
    se_theta: Floats
    loglik: float
    converged: bool
    evaluations: int
    effort: Effort | None = None
    """None also for a MIRT model with too few rapid answers to measure effort, which is then the moderated model."""
    effort_items: Flags | None = None
    """The items with an effort difficulty: those with both rapid and effortful answers."""
    xi: Floats | None = None
    se_xi: Floats | None = None
    errors: dict[str, Floats] = field(default_factory=dict)


def fit_model(
    kind: ModelKind,
    scores: Ints,
    flags: Ints,
    chance: Floats,
    priors: Priors | None = None,
    with_errors: bool = False,
    progress: Progress = unwatched,
) -> Fit:
    """`scores` are 1 right, 0 wrong; `flags` are 1 effortful, 0 rapid; both are -1 for missing.

    `chance` is 1 / options for each item, or 0 where it cannot be guessed.
    """
    priors = priors or Priors()
    if kind != ModelKind.THREE_PL:
        scores = scores | -(flags == 0).view(np.int8)
    varied = (flags == 0).any(0) & (flags == 1).any(0) if kind == ModelKind.MIRT else np.zeros(len(chance), bool)
    with_effort = bool(varied.sum() > 1)
    answers = ResponseMatrix(scores, flags[:, varied] if with_effort else None)
    objective = Objective(answers, chance, kind == ModelKind.THREE_PL, with_effort, priors)

    def watched(point: Floats) -> Slope:
        progress(0.6 * objective.evaluations / (objective.evaluations + 20))
        return objective(point)

    # Without priors the likelihood can have long, flat ridges, which a loose tolerance would leave half climbed.
    tolerance = _GAIN_PER_PERSON * answers.people * (1 if priors.weak else 0.003)
    point, converged = objective.start(), False
    while objective.refine_grid(point):
        point, converged = maximise(watched, point, tolerance, _NOISE_PER_ANSWER * scores.size, MAX_STEPS)
    items, effort = objective.unpack(point)
    expected = objective.expect(point, per_person=True)
    assert expected.posterior is not None
    back = np.argsort(answers.order) if with_effort else answers.order
    theta, se_theta = _mean_and_sd(np.array([objective.nodes, objective.nodes**2]) @ expected.posterior)[:, back]
    informed = (scores >= 0).any(1) | (with_effort & (flags[:, varied] >= 0).any(1))
    theta[~informed] = se_theta[~informed] = np.nan
    xi = se_xi = None
    if effort and expected.effort_moments is not None:
        xi, se_xi = effort.sd * _mean_and_sd(expected.effort_moments)[:, back]
    evaluations = objective.evaluations
    errors = item_errors(objective, point, expected, part(progress, 0.6, 1)) if with_errors else {}
    return Fit(items, theta, se_theta, expected.loglik, converged, evaluations, effort, varied, xi, se_xi, errors)


def abilities(items: Items, scores: Ints) -> Floats:
    """EAP abilities under item parameters that are already known."""
    nodes = np.linspace(-6, 6, 81)
    posterior = expectations(ResponseMatrix(scores), items, nodes, None, np.zeros(1), per_person=True).posterior
    assert posterior is not None
    return nodes @ posterior


def _mean_and_sd(moments: Floats) -> Floats:
    mean, square = moments
    return np.array([mean, np.sqrt(np.maximum(square - mean**2, 0))])
