"""What a survey's answers say about each person's attention, judged against the survey's own attentive people.

| Feature | Before `judged` | Source |
|---|---|---|
| `unrelated` | -fit | The personal correlation of Donlon and Fischer (1968), with expected answers for item means |
| `lapses` | log(share of answers in a lapse) | |
| `unpopular` | `Measures.unpopular` | |
| `long_run` | longest run ÷ answers | The long string of Johnson (2005) |
| `resemblance` | see `_resemblance` | |

`style` is log(1 + log(1 + odds of a careless style)), and `common_style` is its probability times the survey's share of
such people. Both are scaled by how telling the answers are.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.careless_styles import Style
from engine.features.content import ContentModel, fit_content
from engine.features.measures import CHUNK_CELLS, Measures, measure, with_sliders_banded
from engine.features.regression import RidgeInverse
from engine.mapping.survey import Survey

ANSWER_FEATURES = ("unrelated", "lapses", "unpopular", "long_run", "resemblance", "style", "common_style")

_FIT_PEOPLE = 4_000
"""More would hardly change the content model."""
_UNTELLING, _TELLING = 0.35, 0.7
"""Surprise. Answers as predictable as "never" throughout a symptom list say nothing either way."""
_STYLELESS, _NO_STYLE = 0.5, -9
"""Below this surprise, every style gets this log ratio."""
_PRIOR_ITEMS = 12
"""With this many answers, a person is drawn halfway to the typical attentive one."""
_COMMONEST_STYLE = 0.3
"""The largest share of careless people that training saw."""
_RESEMBLANCE_RIDGE = 500
"""In people, so that a small survey's few doubtful people lend others little."""
_LAPSES_IN_SUSPICION = 0.2
"""Puts log(lapse) on about the scale of the fit."""
_HALF_TRUSTED, _TRUST_STEEPNESS, _LEAST_TRUST = 0.1, 10, 0.02
"""A person counts half in the fit when a careless style beats the content model by this log ratio an answer."""
_EM_STEPS, _EM_PEOPLE, _STARTING_SHARE = 15, 20_000, 0.01
_PRIOR_STYLED, _PRIOR_PEOPLE = 0.1, 50
"""The prior on each style's share: as if it had been seen this often among so many more people."""


@dataclass(frozen=True, eq=False)
class AnswerFeatures:
    features: dict[str, Floats]
    measures: Measures
    style: Ints
    """The likeliest careless `Style`, or -1 if attentive answering is likelier."""
    onset: Ints
    """For people who gave up partway, how many items they had seen by then; else -1."""
    typical_fit: float


def answer_features(survey: Survey, progress: Progress = unwatched) -> AnswerFeatures:
    progress(0)
    survey = with_sliders_banded(survey)
    sample = np.sort(np.random.default_rng(0).permutation(len(survey))[:_FIT_PEOPLE])
    model, trust = _fit_to_the_trusted(survey.people(sample), part(progress, 0, 0.2))
    weights = np.zeros(len(survey))
    weights[sample] = trust
    measures = measure(model, survey, weights, part(progress, 0.2, 0.9))
    telling = np.clip((measures.surprise - _UNTELLING) / (_TELLING - _UNTELLING), 0, 1)
    credence = telling * measures.answered / (measures.answered + _PRIOR_ITEMS)

    def judged(values: Floats) -> Floats:
        """Half absolute, half against this survey's attentive people, since questionnaires differ in what they show."""
        typical = np.average(values[sample], weights=trust)
        return (values - typical) * credence + typical / 2

    progress(0.9)
    lapses = np.log(measures.lapse)
    odds, likeliest = _style_odds(np.where(measures.surprise < _STYLELESS, _NO_STYLE, measures.styles))
    styled = odds / (1 + odds)
    suspicion = _LAPSES_IN_SUSPICION * lapses - measures.fit
    features = {
        "unrelated": judged(-measures.fit),
        "lapses": judged(lapses),
        "unpopular": judged(measures.unpopular),
        "long_run": judged(measures.longest / np.maximum(measures.answered, 1)),
        "resemblance": judged(_resemblance(model, survey, sample, suspicion, part(progress, 0.9, 1))),
        "style": np.log1p(np.log1p(odds)) * telling,
        "common_style": styled * min(styled.mean(), _COMMONEST_STYLE) * telling,
    }
    progress(1)
    style = np.where(odds > 1, likeliest, -1)
    gave_up = np.isin(style, (Style.RANDOM_TAIL, Style.STRAIGHT_TAIL))
    onset = np.where(gave_up, measures.onsets[likeliest, np.arange(len(survey))], -1)
    return AnswerFeatures(features, measures, style, onset, float(np.average(measures.fit[sample], weights=trust)))


def _fit_to_the_trusted(sample: Survey, progress: Progress) -> tuple[ContentModel, Floats]:
    """Three fits, each counting less those whom a careless style explained better than the fit before."""
    answers = np.ascontiguousarray(sample.answers.T)
    trust: Floats = np.ones(len(sample))
    for start in (0, 0.4):
        model = fit_content(answers, sample.categories, trust, part(progress, start, start + 0.2))
        measures = measure(model, sample, trust, part(progress, start + 0.2, start + 0.4))
        per_answer = np.maximum(measures.mix_ratio, measures.styles.max(0)) / np.maximum(measures.answered, 1)
        log_odds = np.clip(_TRUST_STEEPNESS * per_answer - _TRUST_STEEPNESS * _HALF_TRUSTED, -30, 30)
        trust = np.maximum(1 / (1 + np.exp(log_odds)), _LEAST_TRUST)
    return fit_content(answers, sample.categories, trust, part(progress, 0.8, 1)), trust


def _style_odds(log_ratios: Floats) -> tuple[Floats, Ints]:
    """Each person's odds of any careless style, Σ ratio × share / attentive share, and their likeliest style.

    The survey's share of each style is found by EM (Dempster, Laird and Rubin, 1977).
    """
    log_ratios = np.clip(log_ratios, -60, 60)
    ratios = np.exp(log_ratios[:, :: 1 + log_ratios.shape[1] // _EM_PEOPLE].astype(float))
    shares = np.full((len(Style), 1), _STARTING_SHARE)
    for _step in range(_EM_STEPS):
        odds = ratios * (shares / (1 - shares.sum()))
        members = odds @ (1 / (1 + odds.sum(0)))
        shares = (members[:, None] + _PRIOR_STYLED) / (ratios.shape[1] + _PRIOR_PEOPLE)
    log_odds = log_ratios + np.log(shares / (1 - shares.sum())).astype(np.float32)
    return np.exp(log_odds).sum(0, float), log_odds.argmax(0)


def _resemblance(model: ContentModel, survey: Survey, sample: Ints, suspicion: Floats, progress: Progress) -> Floats:
    """How far a person's answers lean as those of this survey's other doubtful people do.

    It is the ridge regression of `suspicion` on the answers. Those in the sample get their leave-one-out prediction,
    (fitted - leverage × own) / (1 - leverage), as in Allen (1974).
    """
    z = model.regression.standardised(survey.answers[sample].T)
    centre = z.mean(1, keepdims=True)
    z -= centre
    target = (suspicion[sample] - suspicion[sample].mean()).astype(np.float32)
    solved = RidgeInverse(z, _RESEMBLANCE_RIDGE) @ z
    slopes = solved @ target
    chunks = slices(len(survey), CHUNK_CELLS // len(z))
    leanings = spread(lambda chunk: slopes @ model.regression.standardised(survey.answers[chunk].T), chunks, progress)
    fitted = np.concatenate(leanings) - slopes @ centre
    leverage = np.einsum("jn,jn->n", solved, z)
    fitted[sample] = (fitted[sample] - leverage * target) / (1 - leverage)
    return fitted
