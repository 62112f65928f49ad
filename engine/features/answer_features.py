"""What a survey's answers say about each person's attention, judged against the survey's own attentive people."""

from dataclasses import dataclass, fields, replace

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.careless_styles import Style, blind_evidence, fixed_ratios
from engine.features.content import ContentModel, RidgeInverse, fit_content
from engine.features.runs import tally
from engine.mapping.answers import MAX_CATEGORIES
from engine.mapping.survey import Survey

ANSWER_FEATURES = ("unrelated", "lapses", "unpopular", "long_run", "resemblance", "style", "common_style")

_FIT_PEOPLE = 4_000
_CHUNK_CELLS = 300_000
_RESEMBLANCE_RIDGE = 500
_PRIOR_ITEMS = 12
_UNTELLING, _TELLING = 0.35, 0.7


@dataclass(frozen=True, eq=False)
class Measures:
    """People run along the last axis."""

    answered: Ints
    surprise: Floats
    """Mean negative log-probability of the answers under the content model."""
    fit: Floats
    """The correlation of the answers with those that the content model expects."""
    unpopular: Floats
    """Per item, how much better the person's own category mix explains their answers than the items' popularity."""
    rare: Ints
    """How many of the answers were chosen by under one attentive person in ten."""
    mix_ratio: Floats
    lapse: Floats
    styles: Floats
    onsets: Ints
    longest: Ints
    cycle: Ints


@dataclass(frozen=True, eq=False)
class Evidence:
    features: dict[str, Floats]
    measures: Measures
    style: Ints
    """The likeliest careless `Style`, or -1 if attentive answering is likelier."""
    onset: Ints
    """For people who gave up partway, how many items they had seen by then; else -1."""
    typical_fit: float
    resemblance: Floats
    sampled_resemblance: Floats
    """In ascending order."""

    def resemblance_rank(self, people: Ints) -> Floats:
        """The share of people whose answers lean less like the doubtful people's."""
        return np.searchsorted(self.sampled_resemblance, self.resemblance[people]) / (len(self.sampled_resemblance) + 1)


def answer_evidence(survey: Survey, progress: Progress = unwatched) -> Evidence:
    progress(0)
    survey = _coarsened(survey)
    sample = np.sort(np.random.default_rng(0).permutation(len(survey))[:_FIT_PEOPLE])
    sampled = survey.people(sample)
    sampled_answers = np.ascontiguousarray(sampled.answers.T)
    trust: Floats = np.ones(len(sample))
    for start in (0, 0.08):
        model = fit_content(sampled_answers, survey.categories, trust, part(progress, start, start + 0.04))
        trust = _trust(_measure_all(model, sampled, trust, part(progress, start + 0.04, start + 0.08)))
    model = fit_content(sampled_answers, survey.categories, trust, part(progress, 0.16, 0.2))
    weights = np.zeros(len(survey))
    weights[sample] = trust
    measures = _measure_all(model, survey, weights, part(progress, 0.2, 0.9))

    # Answers such as "never" throughout a symptom list are just what an honest person would give. They say nothing
    # either way, and neither do very few answers, so such people are drawn towards the typical attentive one.
    telling = np.clip((measures.surprise - _UNTELLING) / (_TELLING - _UNTELLING), 0, 1)
    credence = telling * measures.answered / (measures.answered + _PRIOR_ITEMS)

    def judged(values: Floats) -> Floats:
        """Half absolute, half against this survey's attentive people, since questionnaires differ in what they show."""
        typical = np.average(values[sample], weights=trust)
        return (values - typical) * credence + typical / 2

    progress(0.9)
    lapses = np.log(measures.lapse)
    odds, style = _style_odds(np.where(measures.surprise < 0.5, -9, measures.styles))
    posterior = odds / (1 + odds)
    resemblance = _resemblance(model, survey, sample, 0.2 * lapses - measures.fit, part(progress, 0.9, 1))
    features = {
        "unrelated": judged(-measures.fit),
        "lapses": judged(lapses),
        "unpopular": judged(measures.unpopular),
        "long_run": judged(measures.longest / np.maximum(measures.answered, 1)),
        "resemblance": judged(resemblance),
        "style": np.log1p(np.log1p(odds)) * telling,
        "common_style": posterior * min(posterior.mean(), 0.3) * telling,
    }
    progress(1)
    style = np.where(posterior > 0.5, style, -1)
    onset = np.take_along_axis(measures.onsets, np.maximum(style, 0)[None], 0)[0]
    onset = np.where(np.isin(style, (Style.RANDOM_TAIL, Style.STRAIGHT_TAIL)), onset, -1)
    typical_fit = float(np.average(measures.fit[sample], weights=trust))
    return Evidence(features, measures, style, onset, typical_fit, resemblance, np.sort(resemblance[sample]))


def _coarsened(survey: Survey) -> Survey:
    """Sliders are cut into as many bands as the longest rating scale has points."""
    if survey.categories.max() <= MAX_CATEGORIES:
        return survey
    bands = np.minimum(survey.categories, MAX_CATEGORIES)
    answers = survey.answers.astype(np.int16) * bands.astype(np.int16) // survey.categories.astype(np.int16)
    return replace(survey, answers=answers.astype(np.int8), categories=bands)


@dataclass(frozen=True, eq=False)
class _Tables:
    """What each answer is worth, by `ContentModel.cells`."""

    given: Floats
    expected: Floats
    content: Floats
    random: Floats
    summed: Floats
    """Cells × (popularity, rarity, the two middle styles): what is needed only in total is fetched together."""

    @staticmethod
    def of(model: ContentModel, categories: Ints) -> "_Tables":
        points = np.arange(model.chances.shape[2], dtype=np.float32)
        given = points / np.maximum(categories - 1, 1).astype(np.float32)[:, None, None]
        content, popular = (np.log(np.maximum(p, 1e-9)) for p in (model.chances, model.popularity[:, None]))
        random, *middle = fixed_ratios(content, categories)
        summed = np.stack([model.by_cell(values) for values in (popular, popular < np.log(0.1), *middle)], 1)
        expected = (model.chances * given).sum(2, keepdims=True)
        return _Tables(*map(model.by_cell, (given, expected, content, random)), summed)  # type: ignore[call-arg]


def _measure_all(model: ContentModel, survey: Survey, weights: Floats, progress: Progress) -> Measures:
    tables = _Tables.of(model, survey.categories)
    chunks = slices(len(survey), max(1_000, _CHUNK_CELLS // len(survey.categories)))
    parts = spread(lambda chunk: _measure(model, tables, survey.people(chunk), weights[chunk]), chunks, progress)
    return Measures(*(np.concatenate([getattr(p, field.name) for p in parts], -1) for field in fields(Measures)))


def _measure(model: ContentModel, tables: _Tables, survey: Survey, weights: Floats) -> Measures:
    answers = np.ascontiguousarray(survey.answers.T)
    cells, categories = model.cells(answers, weights), survey.categories.astype(np.int8)[:, None]
    if survey.order is not None:
        answers, cells, categories = (
            np.ascontiguousarray(survey.as_seen(per_item.T).T) for per_item in (answers, cells, categories)
        )
    answered = answers >= 0
    count = tally(answered)
    each = np.maximum(count, 1).astype(np.float32)
    given, expected, content, random = (
        table.take(cells, mode="clip") for table in (tables.given, tables.expected, tables.content, tables.random)
    )
    sums = tables.summed.take(cells, 0, mode="clip").sum(0).T
    for values in (given, expected):
        values -= values.sum(0) / each
        values *= answered
    products = [np.einsum("jn,jn->n", a, b) for a, b in ((given, expected), (given, given), (expected, expected))]
    blind = blind_evidence(answers, categories, content, random, sums[2:])
    return Measures(
        answered=count,
        surprise=-content.sum(0) / each,
        fit=products[0] / np.sqrt(products[1] * products[2] + 1e-3),
        unpopular=(blind.own_mix - sums[0]) / each,
        rare=sums[1].astype(int),
        mix_ratio=blind.mix_ratio,
        lapse=blind.lapse,
        styles=blind.styles,
        onsets=blind.onsets,
        longest=blind.longest,
        cycle=blind.cycle,
    )


def _trust(measures: Measures) -> Floats:
    """How much each person counts in fitting the content model. It rests on evidence, so any share may be doubted."""
    per_item = np.maximum(measures.mix_ratio, measures.styles.max(0)) / np.maximum(measures.answered, 1)
    return np.maximum(1 / (1 + np.exp(np.clip(10 * per_item - 1, -30, 30))), 0.02)


def _style_odds(log_factors: Floats) -> tuple[Floats, Ints]:
    """Each person's odds of any careless style, with the survey's share of each style found by EM."""
    log_factors = np.clip(log_factors, -60, 60)
    sample = np.exp(log_factors[:, :: 1 + log_factors.shape[1] // 20_000].astype(float))
    shares = np.full((len(Style), 1), 0.01)
    for _step in range(15):
        odds = sample * (shares / (1 - shares.sum()))
        shares = ((odds @ (1 / (1 + odds.sum(0))))[:, None] + 0.1) / (sample.shape[1] + 50)
    log_factors += np.log(shares / (1 - shares.sum())).astype(np.float32)
    return np.exp(log_factors).sum(0, float), log_factors.argmax(0)


def _resemblance(model: ContentModel, survey: Survey, sample: Ints, suspicion: Floats, progress: Progress) -> Floats:
    """How far a person's answers lean as those of this survey's other doubtful people do, by ridge regression."""
    z = model.regression.standardised(survey.answers[sample].T)
    centre = z.mean(1, keepdims=True)
    z -= centre
    target = (suspicion[sample] - suspicion[sample].mean()).astype(np.float32)
    solved = RidgeInverse(z, _RESEMBLANCE_RIDGE) @ z
    slopes = solved @ target
    chunks = slices(len(survey), _CHUNK_CELLS // len(z))
    leanings = spread(lambda chunk: slopes @ model.regression.standardised(survey.answers[chunk].T), chunks, progress)
    fitted = np.concatenate(leanings) - slopes @ centre
    leverage = np.einsum("jn,jn->n", solved, z)
    fitted[sample] = (fitted[sample] - leverage * target) / (1 - leverage)
    return fitted
