"""The marginal likelihood of the three models, on a grid of abilities and, for the MIRT model, of effort.

Each dimension's likelihood is one matrix product. The two meet only through the prior, nodes × nodes, so no person
needs the two-dimensional grid; and effort flags enter only through their sum, so people who share it share the work.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.timed.items import Items

CHUNK_PEOPLE = 2_048
"""Few enough for their posteriors to stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Effort:
    """P(effortful) = logistic(ξ - b), where ξ = sd × z and z is standard normal."""

    b: Floats
    sd: float
    correlation: float


class ResponseMatrix:
    """Scores (from 0, or -1 for none) and effort flags (1, 0 or -1), laid out for the matrix products."""

    def __init__(self, scores: Ints, has_step: Flags, flags: Ints | None = None) -> None:
        self.people = len(scores)
        self.order = np.arange(self.people)
        self.groups = np.zeros(self.people, np.intp)
        if flags is not None:
            sums = np.count_nonzero(flags == 1, 1)
            keys = np.column_stack([np.packbits(flags >= 0, axis=1), sums >> 8, sums & 255]).astype(np.uint8)
            keys = np.ascontiguousarray(keys).view(f"V{keys.shape[1]}").ravel()
            _distinct, first, groups = np.unique(keys, return_index=True, return_inverse=True)
            self.order = np.argsort(groups, kind="stable")
            self.groups, scores = groups[self.order], scores[self.order]
            self.flagged: Floats = (flags[first] >= 0).astype(float)
            self.effort_sums: Ints = sums[first]
            self.effort_totals: Ints = np.count_nonzero(flags == 1, 0)
        self.complete = bool(scores.min(initial=0) >= 0)
        self.scores = scores
        self._item_of, step = np.nonzero(has_step)
        self.steps = len(step)
        by_step = scores if self.steps == len(has_step) else scores.take(self._item_of, 1)
        # With no blanks, one column of ones stands in for "was shown" on every item.
        shown: Flags = np.ones((self.people, 1), bool) if self.complete else scores >= 0
        self.design = np.hstack([by_step == (step + 1).astype(np.int8), shown]).astype(np.float32)
        """A column for each score above 0 of each item, then one for each item's having been answered."""

    def got_and_shown(self, people: slice | Ints) -> tuple[Floats, Floats]:
        """The two parts of the design, with the second repeated for each of an item's steps."""
        rows = self.design[people]
        got, shown = rows[:, : self.steps], rows[:, self.steps :]
        return got, shown if shown.shape[1] in (1, self.steps) else shown.take(self._item_of, 1)

    def chunks(self) -> list[slice]:
        return [slice(start, start + CHUNK_PEOPLE) for start in range(0, self.people, CHUNK_PEOPLE)]


@dataclass(frozen=True, eq=False)
class Expectations:
    """What the people's posteriors add up to."""

    loglik: float
    scored: Floats
    """Items × scores from 1 × ability nodes: expected people."""
    shown: Floats
    """Items × ability nodes: expected people."""
    posterior: Floats | None
    """Ability nodes × people, in the order of `ResponseMatrix`, if asked for."""
    joint: Floats
    """Ability nodes × effort nodes: expected people, less the number that the prior expects."""
    effort_posterior: Floats
    """Groups × effort nodes: expected people."""
    effort_moments: Floats | None
    """The first two moments of z for each person, if asked for."""


def joint_prior(nodes: Floats, effort_nodes: Floats, correlation: float) -> Floats:
    """Ability nodes × effort nodes: the standard bivariate normal distribution."""
    distances = nodes[:, None] ** 2 - 2 * correlation * np.outer(nodes, effort_nodes) + effort_nodes**2
    prior = np.exp(-distances / (2 * (1 - correlation**2)))
    return prior / prior.sum()


def effort_likelihood(answers: ResponseMatrix, effort: Effort, effort_nodes: Floats) -> tuple[Floats, Floats]:
    """Groups × effort nodes, relative to each group's peak; and the logarithms of those peaks."""
    xi = effort.sd * effort_nodes
    logs = np.outer(answers.effort_sums, xi) - answers.flagged @ np.logaddexp(0, xi - effort.b[:, None])
    peaks = logs.max(1)
    return np.exp(np.maximum(logs - peaks[:, None], -200)), peaks


def expectations(
    answers: ResponseMatrix,
    items: Items,
    nodes: Floats,
    effort: Effort | None,
    effort_nodes: Floats,
    per_person: bool = False,
) -> Expectations:
    """The search runs in single precision; the last pass, which is `per_person` and is reported, in double."""
    precision: type[np.floating] = np.float64 if per_person else np.float32
    logs = np.log(items.chances(nodes))
    log_zero = logs[:, 0]
    log_odds = (logs[:, 1:] - log_zero[:, None])[items.has_step]
    weights = np.vstack([log_odds, log_zero.sum(0) if answers.complete else log_zero]).T.astype(precision)
    prior = joint_prior(nodes, effort_nodes, effort.correlation if effort else 0.0)
    loglik = 0.0
    by_effort: Floats = np.ones((1, len(effort_nodes)))
    offsets: Floats = np.zeros(1)
    if effort:
        by_effort, offsets = effort_likelihood(answers, effort, effort_nodes)
        loglik -= float(answers.effort_totals @ effort.b)
    own_prior = prior @ by_effort.T + 1e-300  # Nodes × groups.
    log_prior = np.log(own_prior / own_prior.max(0)).astype(precision)
    loglik += float((offsets + np.log(own_prior.max(0))) @ np.bincount(answers.groups, minlength=len(offsets)))

    counts = np.zeros((len(nodes), answers.design.shape[1]))
    by_group = np.zeros_like(own_prior)
    posteriors = []
    for chunk in answers.chunks():
        design, groups = answers.design[chunk].astype(precision, copy=False), answers.groups[chunk]
        posterior = weights @ design.T
        posterior += log_prior.take(groups, 1) if effort else log_prior
        peak = posterior.max(0)
        posterior -= peak
        # The floor keeps subnormal numbers, which are very slow, out of the next product.
        np.exp(np.maximum(posterior, -60, out=posterior), out=posterior)
        total = posterior.sum(0)
        posterior /= total
        loglik += float(peak.sum(dtype=float) + np.log(total).sum(dtype=float))
        counts += posterior @ design
        if effort:
            starts = np.flatnonzero(np.diff(groups, prepend=-1))
            by_group[:, groups[starts]] += np.add.reduceat(posterior, starts, 1)
        if per_person:
            posteriors.append(posterior)
    ratio = by_group / own_prior
    everyone = np.hstack(posteriors) if per_person else None
    effort_moments = None
    if effort and everyone is not None:
        given_ability = [(prior * effort_nodes**power) @ by_effort.T / own_prior for power in (1, 2)]
        effort_moments = np.array(
            [np.einsum("qn,qn->n", moment[:, answers.groups], everyone) for moment in given_ability]
        )
    scored = np.zeros_like(logs[:, 1:])
    scored[items.has_step] = counts[:, : answers.steps].T
    return Expectations(
        loglik=loglik,
        scored=scored,
        shown=np.broadcast_to(counts[:, answers.steps :].T, log_zero.shape),
        posterior=everyone,
        joint=prior * (ratio @ by_effort - answers.people),
        effort_posterior=by_effort * (ratio.T @ prior),
        effort_moments=effort_moments,
    )
