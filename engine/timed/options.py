"""Judging how many options each item had, which a scored file does not say.

Two things show the chance of a lucky guess: how often rapid answers are right, and how often the least able are. One
item's own evidence is often thin, so the test's commonest kind of item serves as its prior (empirical Bayes).
"""

from collections.abc import Sequence
from itertools import product
from math import lgamma

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.timed.items import logistic
from engine.timed.layout import TimedItem
from engine.timed.models import ModelKind, fit_model, posteriors, without_rapid
from engine.timed.parameters import Design, Priors
from engine.timed.thresholds import Flagging, effort_flags, thresholds_of

CANDIDATES = np.array([0, 2, 3, 4, 5, 6, 8])
_CHANCES = (CANDIDATES > 0) / np.maximum(CANDIDATES, 1)
_USUAL_OPTIONS = {2: 0.06, 3: 0.06, 4: 0.6, 5: 0.2, 6: 0.04, 8: 0.04}
"""A rough prior for a test's multiple-choice items."""
_CONSTRUCTED_SHARES = {0.0: 0.35, 0.25: 0.1, 0.5: 0.1, 0.75: 0.1, 1.0: 0.35}
"""A rough prior: most tests have one kind of item."""
_ODD_ITEMS = 0.02
"""The prior chance that an item is unlike the rest of its test."""
_ANSWERS_PER_ITEM = 3_000
"""The curves are judged on a sample with about so many, beyond which they show little more."""
_LUCKY_CONSTRUCTED = 0.03
"""How often a rapid answer to a constructed item is right even so."""
_GUESS_CONCENTRATION = 40
"""Guessers favour some positions, so an item's rapid accuracy varies about chance, by about 0.07 for four options."""
_NOT_GUESSES = 0.1
"""The share of items whose rapid answers include so many real ones that their accuracy says nothing."""
_ABILITY_BANDS = 10
"""Enough points to trace a curve, and few enough to try thousands of curves on each item."""
_NODES = np.linspace(-4.5, 4.5, 37)
_SLOPES, _INTERCEPTS = (grid.ravel() for grid in np.meshgrid(np.geomspace(0.15, 4, 18), np.linspace(-7, 5, 61)))
_FLOORS = np.array([0, 0.04, 0.08, 0.125, 0.167, 0.2, 0.25, 0.333, 0.42, 0.5, 0.58])
"""The lower asymptotes that are tried."""
_FLOOR_SPREAD = 0.3
"""In logits. Tempting and implausible options move a real item's asymptote away from 1 / options."""


def judged_options(items: Sequence[TimedItem], scores: Ints, seconds: Floats) -> Ints:
    """Those that are known stay. It always uses NT10, so that no choice of thresholds changes what an item is."""
    steps = np.array([item.steps for item in items])
    options = np.array([-1 if item.options is None else item.options for item in items]) * (steps == 1)
    if not len(unknown := np.flatnonzero(options < 0)):
        return options
    answers_per_item = np.count_nonzero(scores >= 0) // len(items)
    # An odd step, so that alternating booklets are all met.
    some = slice(None, None, answers_per_item // _ANSWERS_PER_ITEM | 1)
    scores, seconds = scores[some], np.where(scores[some] >= 0, seconds[some], np.nan)
    flags = effort_flags(seconds, thresholds_of([""] * len(items), scores, seconds, np.zeros(len(items)), Flagging()))
    rapid, right = np.count_nonzero(flags == 0, 0), np.count_nonzero((flags == 0) & (scores == 1), 0)
    evidence = _curve_evidence(without_rapid(scores, flags), Design(0.2 * (options != 0), steps), unknown)
    evidence += np.array([_rapid_evidence(rapid[item], right[item]) for item in unknown])
    options[unknown] = CANDIDATES[_likeliest(evidence)]
    return options


def _rapid_evidence(answers: int, right: int) -> Floats:
    """The log-likelihood of each candidate, by a beta-binomial distribution, relative to any accuracy's."""

    def log_beta(first: float, second: float) -> float:
        return lgamma(first) + lgamma(second) - lgamma(first + second)

    def marginal(first: float, second: float) -> float:
        return log_beta(first + right, second + answers - right) - log_beta(first, second)

    means = np.maximum(_CHANCES, _LUCKY_CONSTRUCTED)
    guesses = np.array([marginal(_GUESS_CONCENTRATION * mean, _GUESS_CONCENTRATION * (1 - mean)) for mean in means])
    return np.logaddexp(np.log(1 - _NOT_GUESSES) + guesses - marginal(1, 1), np.log(_NOT_GUESSES))


def _curve_evidence(scores: Ints, design: Design, unknown: Ints) -> Floats:
    """Kinds of test × items × candidates: the log-likelihood of each asymptote, with the curve integrated out.

    Abilities come from the other items, under a 3PL model whose asymptotes are all but free.
    """
    loose = Priors(guess_mean=-1.9, guess_sd=1.2)
    items = fit_model(ModelKind.THREE_PL, scores, scores, design, loose).items
    posterior, chances = posteriors(items, scores, _NODES), items.chances(_NODES)
    curves = logistic(_SLOPES * _NODES[:, None] + _INTERCEPTS).astype(np.float32)
    floors, curve_priors, floor_priors = _FLOORS[:, None, None].astype(np.float32), _curve_priors(), _floor_priors()
    evidence = np.zeros((len(curve_priors), len(unknown), len(CANDIDATES)))
    for row, item in enumerate(unknown):
        people = np.flatnonzero(scores[:, item] >= 0)
        if len(people) < _ABILITY_BANDS:
            continue
        own = scores[people, item]
        others = posterior.T[people] / chances[item, own]
        others /= others.sum(1, keepdims=True)
        order = np.argsort(others @ _NODES)
        # Narrower bands among the least able, where the asymptote shows.
        starts = np.unique((np.linspace(0, 1, _ABILITY_BANDS, endpoint=False) ** 1.5 * len(people)).astype(int))
        sizes, right = np.diff(starts, append=len(people)), np.add.reduceat(own[order].astype(int), starts)
        known = (np.add.reduceat(others[order], starts) / sizes[:, None]).astype(np.float32) @ curves
        shares = np.clip(floors + (1 - floors) * known, 1e-6, 1 - 1e-6)
        fits = right.astype(np.float32) @ np.log(shares) + (sizes - right).astype(np.float32) @ np.log(1 - shares)
        likelihood = np.exp(np.maximum(fits - fits.max(), -60))
        evidence[:, row] = np.log(curve_priors @ likelihood.T @ floor_priors.T)
    return evidence


def _curve_priors() -> Floats:
    """Kinds of test × curves. A higher asymptote mimics a flatter or easier item, so no one prior would be fair."""
    means = np.array(list(product(np.log([0.45, 0.65, 0.9, 1.3, 1.8]), np.linspace(-1.5, 2, 8))))
    priors = np.exp(
        -0.5 * ((np.log(_SLOPES) - means[:, :1]) / 0.4) ** 2 - 0.5 * ((_INTERCEPTS - means[:, 1:]) / 1.3) ** 2
    )
    return priors / priors.sum(1, keepdims=True)


def _floor_priors() -> Floats:
    """Candidates × floors."""
    floors, chances = (np.log(each[1:] / (1 - each[1:])) for each in (_FLOORS, _CHANCES))
    priors = np.zeros((len(CANDIDATES), len(_FLOORS)))
    priors[0, 0] = 1
    priors[1:, 1:] = np.exp(-0.5 * ((floors - chances[:, None]) / _FLOOR_SPREAD) ** 2) * np.gradient(floors)
    return priors / priors.sum(1, keepdims=True)


def _likeliest(evidence: Floats) -> Ints:
    """The likeliest make-up of the test, and under it each item's likeliest candidate."""
    best, best_fit = evidence[0], -np.inf
    likelihood = np.exp(evidence)
    for (options, options_prior), (share, share_prior) in product(_USUAL_OPTIONS.items(), _CONSTRUCTED_SHARES.items()):
        usual = share * (CANDIDATES == 0) + (1 - share) * (options == CANDIDATES)
        prior = (1 - _ODD_ITEMS) * usual + _ODD_ITEMS / len(CANDIDATES)
        fits = np.log(likelihood @ prior).sum(1) + np.log(share_prior * (1 if share == 1 else options_prior))
        if fits.max() > best_fit:
            best, best_fit = likelihood[fits.argmax()] * prior, fits.max()
    return best.argmax(1)
