"""Fitting the 3PL, effort-moderated and MIRT models by marginal maximum likelihood, and scoring people by EAP."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.timed.item_fit import ItemFit, item_fit
from engine.timed.items import Items
from engine.timed.likelihood import Effort, ResponseMatrix, expectations
from engine.timed.linking import Link
from engine.timed.objective import Objective
from engine.timed.optimiser import Slope, maximise
from engine.timed.parameters import Design, Parameters, Priors
from engine.timed.standard_errors import ItemErrors, item_errors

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
    population: Link
    """The SD and mean of ability: 1 and 0, unless slopes or items are held fixed."""
    item_fit: ItemFit
    effort: Effort | None = None
    """None also for a MIRT model with too few rapid answers to measure effort, which is then the moderated model."""
    effort_items: Flags | None = None
    """The items with an effort difficulty: those with both rapid and effortful answers."""
    xi: Floats | None = None
    se_xi: Floats | None = None
    errors: ItemErrors | None = None


def fit_model(
    kind: ModelKind,
    scores: Ints,
    flags: Ints,
    design: Design,
    priors: Priors | None = None,
    with_errors: bool = False,
    progress: Progress = unwatched,
) -> Fit:
    """`scores` count from 0; `flags` are 1 effortful, 0 rapid; both are -1 for missing."""
    priors = priors or Priors()
    if kind != ModelKind.THREE_PL:
        scores = without_rapid(scores, flags)
    varied = effort_items(flags) if kind == ModelKind.MIRT else np.zeros(scores.shape[1], bool)
    answers = ResponseMatrix(scores, design.has_step, flags[:, varied] if varied.any() else None)
    parameters = Parameters(design, kind == ModelKind.THREE_PL, int(varied.sum()), priors)
    objective = Objective(answers, parameters)
    point, converged = _search(objective, priors, part(progress, 0, 0.6))
    expected = objective.expect(point, per_person=True)
    errors = item_errors(objective, point, expected, part(progress, 0.6, 1)) if with_errors else None
    if priors.weak and priors.bound and (far := parameters.beyond(point, priors.bound)).any():
        point = parameters.bounded(point, priors.bound)
        expected = objective.expect(point, per_person=True)
        if errors:
            errors.b[far] = errors.steps[far] = np.nan
    items, effort, population = parameters.items(point), parameters.effort(point), parameters.population(point)
    assert expected.posterior is not None
    back = np.argsort(answers.order)
    theta, se_theta = _mean_and_sd(np.array([objective.nodes, objective.nodes**2]) @ expected.posterior)[:, back]
    informed = (scores >= 0).any(1) | ((flags >= 0) & varied).any(1)
    theta[~informed] = se_theta[~informed] = np.nan
    xi = se_xi = None
    if effort and expected.effort_moments is not None:
        xi, se_xi = effort.sd * _mean_and_sd(expected.effort_moments)[:, back]
    return Fit(
        items=population.items(items),
        theta=population.abilities(theta),
        se_theta=population.slope * se_theta,
        loglik=expected.loglik,
        converged=converged,
        population=population,
        item_fit=item_fit(items, objective.nodes, expected),
        effort=effort,
        effort_items=varied,
        xi=xi,
        se_xi=se_xi,
        errors=errors,
    )


def without_rapid(scores: Ints, flags: Ints) -> Ints:
    return scores | -(flags == 0).view(np.int8)


def effort_items(flags: Ints) -> Flags:
    """Those with both rapid and effortful answers; or none, since one alone cannot measure effort."""
    varied = (flags == 0).any(0) & (flags == 1).any(0)
    return varied & (varied.sum() > 1)


def _search(objective: Objective, priors: Priors, progress: Progress) -> tuple[Floats, bool]:
    def watched(point: Floats) -> Slope:
        progress(objective.evaluations / (objective.evaluations + 20))
        return objective(point)

    # Without priors the likelihood can have long, flat ridges, which a loose tolerance would leave half climbed.
    tolerance = _GAIN_PER_PERSON * objective.answers.people * (1 if priors.weak else 0.003)
    noise = _NOISE_PER_ANSWER * objective.answers.scores.size
    point, converged = objective.start(), False
    while objective.refine_grid(point):
        point, converged = maximise(watched, point, tolerance, noise, MAX_STEPS)
    return point, converged


def posteriors(items: Items, scores: Ints, nodes: Floats) -> Floats:
    """Nodes × people, under known items and a standard normal prior."""
    answers = ResponseMatrix(scores, items.has_step)
    posterior = expectations(answers, items, nodes, None, np.zeros(1), per_person=True).posterior
    assert posterior is not None
    return posterior


def abilities(fit: Fit, scores: Ints) -> Floats:
    """EAP abilities for other scores, with the fit's items and population."""
    nodes = np.linspace(-6, 6, 81)
    return fit.population.abilities(nodes @ posteriors(fit.population.inverse().items(fit.items), scores, nodes))


def _mean_and_sd(moments: Floats) -> Floats:
    mean, square = moments
    return np.array([mean, np.sqrt(np.maximum(square - mean**2, 0))])
