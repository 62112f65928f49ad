"""Who in a survey shows what attentive answers look like, however many of the others are careless or copies."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part
from engine.features.content import ContentModel, Smoothing, fit_content
from engine.features.measures import Measures, measure
from engine.features.runs import tally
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
_FLAT_AT_FIRST = (0.75, 0.95)
"""Trust starts at 1 and falls to nothing between these shares of equal answers."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ ÷ the golden ratio, the usual multiplier for hashing (Knuth, 1973)."""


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
    """For everyone: how many people have exactly their answers, themselves included."""
    flatness: Floats
    """For everyone: see `flatness`."""


def crowd_of(survey: Survey, progress: Progress) -> Crowd:
    """A mixture of attentive people and careless styles, fitted by turns from those whom no straight line explains.

    Equal rows count once, and more only as far as the model expects that row, as it does "never" throughout a
    symptom list.
    """
    hashes, first, row_of, copies = np.unique(_hashes(survey), True, True, True)
    rows, times = _drawn(hashes, copies)
    # Equal rows may have been seen in different orders, so the fit goes by the columns.
    sampled, flat = replace(survey.people(first[rows]), order=None), flatness(survey)
    answers = np.ascontiguousarray(sampled.answers.T)
    weights = np.interp(flat[first[rows]], _FLAT_AT_FIRST, (1, _LEAST_TRUST))
    for done in range(_ROUNDS):
        step = part(progress, done / _ROUNDS, (done + 1) / _ROUNDS)
        model = fit_content(answers, survey.categories, weights, part(step, 0, 0.5), _SMOOTHING)
        measures = measure(model, sampled, weights, part(step, 0.5, 1))
        counted = np.minimum(times, 1 + times.sum() * np.exp(-measures.surprise * measures.answered))
        before, weights = weights, counted * _trust(measures, counted)
        if np.abs(weights - before).sum() < _SETTLED * weights.sum():
            break
    model = fit_content(answers, survey.categories, weights, part(progress, 1, 1), _SMOOTHING)
    by_row = np.zeros(len(hashes))
    by_row[rows] = weights
    return Crowd(model, first[rows], weights, times.astype(float), by_row[row_of], copies[row_of], flat)


def flatness(survey: Survey) -> Floats:
    """The share of a person's answers that are their commonest on scales of that length: 1 for a straight line."""
    commonest = np.zeros(len(survey), int)
    for size in np.unique(survey.categories).tolist():
        answers = survey.answers.T[survey.categories == size]
        commonest += np.max([tally(answers == category) for category in range(size)], 0)
    return commonest / np.maximum(survey.answered, 1)


def _hashes(survey: Survey) -> Ints:
    hashes = np.zeros(len(survey), np.uint64)
    for item in survey.answers.T:
        hashes += item.view(np.uint8)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(32)
    return hashes


def _drawn(hashes: Ints, copies: Ints) -> tuple[Ints, Ints]:
    """A random sample of people that depends on their answers alone: which rows are in it, and how many times."""
    rows = np.repeat(np.arange(len(hashes)), copies)
    if len(rows) > FIT_PEOPLE:
        nth_copy = np.arange(len(rows)) - np.repeat(copies.cumsum() - copies, copies)
        tickets = hashes[rows].astype(np.uint64) + nth_copy.astype(np.uint64) * _MIXER
        rows = rows[np.argpartition(tickets, FIT_PEOPLE)[:FIT_PEOPLE]]
    return np.unique(rows, return_counts=True)


def _trust(measures: Measures, counted: Floats) -> Floats:
    """The probability that no careless style, nor the person's own mix, gave these answers."""
    ratios = np.minimum(_TEMPERING * np.vstack([measures.styles, measures.mix_ratio]), LARGEST_LOG_RATIO)
    odds = (np.exp(ratios) * prior_odds(ratios, counted)).sum(0)
    return np.maximum(1 / (1 + odds), _LEAST_TRUST)
