"""Who in a survey shows what attentive answers look like, however many of the others are careless or copies."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part
from engine.features.content import ContentModel, Smoothing, fit_content
from engine.features.equal_rows import drawn, equal_rows, flatness, row_hashes
from engine.features.measures import Measures, measure
from engine.features.style_odds import LARGEST_LOG_RATIO, prior_odds
from engine.mapping.survey import Survey

FIT_PEOPLE = 4_000
"""More would hardly change the content model."""
_SMOOTHING = Smoothing(ridge=0.5, bins_per_sd=15)
"""Strong shrinkage and fine bins, so that one item or a few people more or less hardly move a score."""
_ROUNDS, _SETTLED = 10, 0.02
"""Fitting stops when the weights change by less than this share. A flood of random rows takes the most rounds."""
_TEMPERING = 0.6
"""Each item is predicted from all the others, so the ratios count a disagreement between two items about twice."""
_LEAST_TRUST = 0.005
_FLAT_AT_FIRST = (0.7, 0.85)
"""Trust starts at 1 and falls to nothing between these shares of equal answers."""


@dataclass(frozen=True, eq=False)
class Crowd:
    model: ContentModel
    sample: Ints
    """One person for each different row of answers in the fit, in an order that does not depend on the file's."""
    weights: Floats
    """Each sampled row's part in the fit."""
    times: Floats
    """How many sampled people gave each of those rows."""
    own_weights: Floats
    """For everyone: the part that their row of answers had in the fit."""
    copies: Ints
    """For everyone: how many people have their answers, themselves and a flood's near copies included."""
    flatness: Floats
    """For everyone: see `flatness`."""


def crowd_of(survey: Survey, progress: Progress) -> Crowd:
    """A mixture of attentive people and careless styles, fitted by turns from those whom no straight line explains.

    Equal rows count once, and more only as far as the model expects that row, as it does "never" throughout a
    symptom list.
    """
    flat, hashes = flatness(survey), row_hashes(survey)
    group_of, leaders, sizes = equal_rows(survey, hashes)
    groups, times = drawn(hashes, leaders, sizes, FIT_PEOPLE)
    sample = leaders[groups]
    # Equal rows may have been seen in different orders, so the fit goes by the columns.
    sampled = replace(survey.people(sample), order=None)
    answers = np.ascontiguousarray(sampled.answers.T)
    weights = np.interp(flat[sample], _FLAT_AT_FIRST, (1, _LEAST_TRUST))
    for done in range(_ROUNDS):
        step = part(progress, done / _ROUNDS, (done + 1) / _ROUNDS)
        model = fit_content(answers, survey.categories, weights, part(step, 0, 0.5), _SMOOTHING)
        measures = measure(model, sampled, weights, part(step, 0.5, 1))
        counted = np.minimum(times, 1 + times.sum() * np.exp(-measures.surprise * measures.answered))
        before, weights = weights, counted * _trust(measures, counted)
        if np.abs(weights - before).sum() < _SETTLED * weights.sum():
            break
    model = fit_content(answers, survey.categories, weights, part(progress, 1, 1), _SMOOTHING)
    by_group = np.zeros(len(sizes))
    by_group[groups] = weights
    return Crowd(model, sample, weights, times.astype(float), by_group[group_of], sizes[group_of], flat)


def _trust(measures: Measures, counted: Floats) -> Floats:
    """The probability that no careless style, nor the person's own mix, gave these answers."""
    ratios = np.minimum(_TEMPERING * np.vstack([measures.styles, measures.mix_ratio]), LARGEST_LOG_RATIO)
    odds = (np.exp(ratios) * prior_odds(ratios, counted)).sum(0)
    return np.maximum(1 / (1 + odds), _LEAST_TRUST)
