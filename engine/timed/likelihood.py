"""The marginal likelihood of the three models, on a grid of abilities and, for the MIRT model, of effort.

Each dimension's likelihood is one matrix product. The two meet only through the prior, nodes × nodes, so no person
needs the two-dimensional grid; and effort flags enter only through their sum, so people who share it share the work.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints

_CHUNK_PEOPLE = 2_048
"""Few enough for their posteriors to stay in the processor's cache."""


def logistic(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


@dataclass(frozen=True, eq=False)
class Items:
    """P(right) = c + (1 - c) logistic(a θ + d)."""

    a: Floats
    d: Floats
    c: Floats

    @property
    def b(self) -> Floats:
        return -self.d / self.a

    def chances(self, abilities: Floats) -> tuple[Floats, Floats]:
        """Items × abilities: P(right), and the logistic part of it."""
        known = np.clip(logistic(self.a[:, None] * abilities + self.d[:, None]), 1e-12, 1 - 1e-12)
        return self.c[:, None] + (1 - self.c[:, None]) * known, known


@dataclass(frozen=True, eq=False)
class Effort:
    """P(effortful) = logistic(ξ - b), where ξ = sd × z and z is standard normal."""

    b: Floats
    sd: float
    correlation: float


class ResponseMatrix:
    """Scored answers (1, 0, or -1 for none) and effort flags (likewise), laid out for the matrix products."""

    def __init__(self, scores: Ints, flags: Ints | None = None) -> None:
        self.people, self.items = scores.shape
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
        # With no blanks, one column of ones stands in for "was shown" on every item.
        shown: Flags = np.ones((self.people, 1), bool) if self.complete else scores >= 0
        self.design = np.hstack([scores == 1, shown]).astype(np.float32)

    def chunks(self) -> list[slice]:
        return [slice(start, start + _CHUNK_PEOPLE) for start in range(0, self.people, _CHUNK_PEOPLE)]


@dataclass(frozen=True, eq=False)
class Expectations:
    """What the people's posteriors add up to."""

    loglik: float
    right: Floats
    shown: Floats
    """Items × ability nodes: expected counts."""
    posterior: Floats | None
    """Ability nodes × people, in the order of `ResponseMatrix`, if asked for."""
    joint: Floats
    """Ability nodes × effort nodes: expected people, less the number that the prior expects."""
    effort_posterior: Floats
    """Groups × effort nodes: expected people."""
    effort_moments: Floats | None
    """The first two moments of z for each person, if asked for."""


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
    chances, known = items.chances(nodes)
    log_wrong = np.log((1 - items.c[:, None]) * (1 - known))
    weights = np.vstack([np.log(chances) - log_wrong, log_wrong.sum(0) if answers.complete else log_wrong]).T.astype(
        precision
    )
    rho = effort.correlation if effort else 0.0
    prior = np.exp(
        -(nodes[:, None] ** 2 - 2 * rho * np.outer(nodes, effort_nodes) + effort_nodes**2) / (2 * (1 - rho**2))
    )
    prior /= prior.sum()
    loglik, by_effort, offsets = 0.0, np.ones((1, len(effort_nodes))), np.zeros(1)
    if effort:
        xi = effort.sd * effort_nodes
        by_effort = np.outer(answers.effort_sums, xi) - answers.flagged @ np.logaddexp(0, xi - effort.b[:, None])
        offsets = by_effort.max(1)
        by_effort = np.exp(np.maximum(by_effort - offsets[:, None], -200))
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
    return Expectations(
        loglik=loglik,
        right=counts[:, : answers.items].T,
        shown=np.broadcast_to(counts[:, answers.items :].T, chances.shape),
        posterior=everyone,
        joint=prior * (ratio @ by_effort - answers.people),
        effort_posterior=by_effort * (ratio.T @ prior),
        effort_moments=effort_moments,
    )
