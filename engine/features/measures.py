"""Each person's answers, measured against a content model. Features are made from these measures."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.base.threads import slices, spread
from engine.features.careless_styles import log_ratios, middle_ratios, random_ratios, score_styles
from engine.features.content import ContentModel
from engine.features.lapses import lapsed_items, own_mix
from engine.features.runs import dot, tally
from engine.mapping.answers import MAX_CATEGORIES
from engine.mapping.survey import Survey

CHUNK_CELLS = 300_000
"""Answers measured at a time: few enough to stay in the processor's cache."""
_LEAST_CHUNK_PEOPLE = 1_000
_RARE = 0.1
_FLAT = 1e-3
"""Added under the root of the correlation, so that a straight line has a fit of 0 and not 0 / 0."""
_LEAST_LAPSE = 1e-3
"""In items, so that the share has a logarithm."""
_UNTELLING, _TELLING = 0.35, 0.7
"""Surprise. Answers as predictable as "never" throughout a symptom list are just what an honest person would give."""
_PRIOR_ITEMS = 12
"""This many answers are half believed."""
_MIDDLE_THIRD = 0.34
_PRIOR_BOLDNESS = 0.25
"""Added to the variance, so that one stray answer among very predictable ones is not a habit."""


@dataclass(frozen=True, eq=False)
class Measures:
    """People run along the last axis."""

    answered: Ints
    surprise: Floats
    """The mean of -log(chance of the answer under the content model): the l₀ of Levine and Rubin (1979), per item."""
    fit: Floats
    """The correlation, over items, of the answers with those that the content model expects, both scaled to 0 to 1."""
    expected_fit: Floats
    """The fit of an attentive person with these views: low for the undecided, whose expected answers hardly differ."""
    unpopular: Floats
    """The mean of log(chance from the person's own mix / the answer's popularity)."""
    rare: Ints
    """How many of the answers were chosen by under one attentive person in ten."""
    mix_ratio: Floats
    """The log likelihood ratio of the person's own mix against the content model."""
    lapse: Floats
    """The share of the answers that were given in a lapse."""
    lean: Floats
    """The mean answer, from 0 to 1."""
    middling: Floats
    """The share of the answers in the middle third of the scale."""
    bold: Floats
    """How much further from the midpoint the answers are than the content model expects, in standard errors."""
    styles: Floats
    onsets: Ints
    longest: Ints
    cycle: Ints
    """These four are the `StyleScores`."""

    @property
    def habit_gain(self) -> Floats:
        """The log likelihood that the content model would gain from the person's own taste for the ends or the middle.

        It is half the score statistic (Rao, 1948) for tilting every item's chances towards its ends.
        """
        return self.bold**2 / 2

    @cached_property
    def telling(self) -> Floats:
        return np.clip((self.surprise - _UNTELLING) / (_TELLING - _UNTELLING), 0, 1)

    @cached_property
    def credence(self) -> Floats:
        """From 0 to 1. Very predictable answers, or very few, say little either way."""
        return self.telling * self.answered / (self.answered + _PRIOR_ITEMS)


def with_sliders_banded(survey: Survey) -> Survey:
    """Sliders are cut into as many bands as the longest rating scale has points."""
    if survey.categories.max() <= MAX_CATEGORIES:
        return survey
    bands = np.minimum(survey.categories, MAX_CATEGORIES)
    answers = survey.answers.astype(np.int16) * bands.astype(np.int16) // survey.categories.astype(np.int16)
    return replace(survey, answers=answers.astype(np.int8), categories=bands)


def measure(model: ContentModel, survey: Survey, weights: Floats, progress: Progress) -> Measures:
    """`weights` is each person's part in the model's fit."""
    tables = _tables(model, survey.categories)
    chunks = slices(len(survey), max(_LEAST_CHUNK_PEOPLE, CHUNK_CELLS // len(survey.categories)))
    parts = spread(lambda chunk: _measure(model, tables, survey.people(chunk), weights[chunk]), chunks, progress)
    return Measures(*(np.concatenate([getattr(p, field.name) for p in parts], -1) for field in fields(Measures)))


@dataclass(frozen=True, eq=False)
class _Tables:
    """All that depends only on an answer's cell, worked out once and looked up by `ContentModel.cells`."""

    given: Floats
    expected: Floats
    log_chance: Floats
    random: Floats
    summed: Floats
    """Cells × what is needed only in total, fetched together. NumPy has a fast path for eight, and none for nine."""


def _tables(model: ContentModel, categories: Ints) -> _Tables:
    points = np.arange(model.chances.shape[2], dtype=np.float32)
    given = points / np.maximum(categories - 1, 1).astype(np.float32)[:, None, None]
    log_chance, log_popularity = (np.log(np.maximum(p, 1e-9)) for p in (model.chances, model.popularity[:, None]))
    distance = np.abs(2 * given - 1)
    further = distance - (model.chances * distance).sum(2, keepdims=True)
    variance = (model.chances * further**2).sum(2, keepdims=True)
    expected = (model.chances * given).sum(2, keepdims=True)
    noise = (model.chances * (given - expected) ** 2).sum(2, keepdims=True)
    summed = (
        *(log_popularity, log_popularity < np.log(_RARE), distance <= _MIDDLE_THIRD, further, variance, noise),
        *middle_ratios(log_chance, categories),
    )
    return _Tables(
        given=model.by_cell(given),
        expected=model.by_cell(expected),
        log_chance=model.by_cell(log_chance),
        random=model.by_cell(random_ratios(log_chance, categories)),
        summed=np.stack([model.by_cell(values) for values in summed], 1),
    )


def _measure(model: ContentModel, tables: _Tables, survey: Survey, weights: Floats) -> Measures:
    answers = np.ascontiguousarray(survey.answers.T)
    cells, categories = model.cells(answers, weights), survey.categories.astype(np.int8)[:, None]
    if survey.order is not None:
        answers, cells, categories = (
            np.ascontiguousarray(survey.as_seen(per_item.T).T) for per_item in (answers, cells, categories)
        )
    answered = answers >= 0
    count = tally(answered)
    divisor = np.maximum(count, 1).astype(np.float32)

    def looked_up(table: Floats) -> Floats:
        return table.take(cells, 0, mode="clip")  # Every cell is in range, and "clip" skips the check.

    given, expected, content = looked_up(tables.given), looked_up(tables.expected), looked_up(tables.log_chance)
    lean = given.sum(0) / divisor
    for values, mean in ((given, lean), (expected, expected.sum(0) / divisor)):
        values -= mean
        values *= answered
    log_popularity, rare, in_the_middle, further, variance, noise, *middle = looked_up(tables.summed).sum(0).T
    mix = own_mix(answers, categories)
    log_mix = np.log(mix) * answered
    mix_ratios = log_ratios(log_mix, content)
    styles = score_styles(answers, float(survey.categories.mean()), content, mix, looked_up(tables.random), middle)
    signal = dot(expected, expected)
    return Measures(
        answered=count,
        surprise=-content.sum(0) / divisor,
        fit=dot(given, expected) / np.sqrt(dot(given, given) * signal + _FLAT),
        expected_fit=np.sqrt(signal / (signal + noise + _FLAT)),
        unpopular=(log_mix.sum(0) - log_popularity) / divisor,
        rare=rare.astype(int),
        mix_ratio=mix_ratios.sum(0),
        lapse=(lapsed_items(mix_ratios, answered) + _LEAST_LAPSE) / np.maximum(count, 1),
        lean=lean,
        middling=in_the_middle / divisor,
        bold=further / np.sqrt(variance + _PRIOR_BOLDNESS),
        styles=styles.ratios,
        onsets=styles.onsets,
        longest=styles.longest,
        cycle=styles.cycle,
    )
