"""The features that models from Heed 0.1 name. Such a model, or a study that holds one, scores by them for good.

| Feature | Formula |
|---|---|
| `unrelated`, `lapses` | As `misfit` and `drifting`, but by this file's content model and `judged` |
| `long_run`, `resemblance` | As `repetition` and `likeness`, likewise |
| `unpopular` | `Measures.unpopular`, likewise |
| `style` | log(1 + log(1 + the odds of a careless style)) × how telling the answers are |
| `common_style` | The probability of a style × the survey's share of such people × how telling the answers are |
| `hurried`, `uneven_pace` | As `haste` and `unevenness`, but against everyone's medians, on every page |
| `fastest_page` | The largest log(page's median / own time on it), from 0. Without pages, the same for the total |
| `slow` | log(own time / median), from 0 |
"""

import numpy as np

from engine.base.arrays import Floats
from engine.base.progress import Progress, part
from engine.features import pace
from engine.features.answer_features import AnswerFeatures
from engine.features.content import ContentModel, fit_content
from engine.features.crowd import FIT_PEOPLE
from engine.features.item_pairs import correlations
from engine.features.measures import measure, with_sliders_banded
from engine.features.resemblance import resemblance
from engine.features.style_odds import LARGEST_LOG_RATIO, prior_odds
from engine.mapping.survey import Survey

RELEASED_FEATURES = (
    *("unrelated", "lapses", "unpopular", "long_run", "resemblance", "style", "common_style"),
    *("hurried", "fastest_page", "uneven_pace", "slow"),
)

_STYLELESS, _NO_STYLE = 0.5, -9
"""Below this surprise, every style gets this log ratio."""
_COMMONEST_STYLE = 0.3
"""The largest share of careless people that training saw."""
_HALF_TRUSTED, _TRUST_STEEPNESS, _LEAST_TRUST = 0.1, 10, 0.02
"""A person counts half in the fit when a careless style beats the content model by this log ratio an answer."""
_STYLE_PEOPLE = 20_000
"""Enough to find the styles' shares."""


def released_answer_features(survey: Survey, progress: Progress) -> AnswerFeatures:
    progress(0)
    survey = with_sliders_banded(survey)
    sample = np.sort(np.random.default_rng(0).permutation(len(survey))[:FIT_PEOPLE])
    model, trust = _fit_to_the_trusted(survey.people(sample), part(progress, 0, 0.2))
    weights = np.zeros(len(survey))
    weights[sample] = trust
    measures = measure(model, survey, weights, part(progress, 0.2, 0.9))

    def judged(values: Floats) -> Floats:
        """Half absolute, half against this survey's attentive people."""
        typical = np.average(values[sample], weights=trust)
        return (values - typical) * measures.credence + typical / 2

    ratios = np.where(measures.surprise < _STYLELESS, _NO_STYLE, measures.styles)
    some = ratios[:, :: 1 + len(survey) // _STYLE_PEOPLE]
    priors = np.log(prior_odds(some, np.ones(some.shape[1]))).astype(np.float32)
    log_odds = np.clip(ratios, -LARGEST_LOG_RATIO, LARGEST_LOG_RATIO) + priors
    odds = np.exp(log_odds).sum(0, float)
    styled = odds / (1 + odds)
    features = {
        "unrelated": judged(-measures.fit),
        "lapses": judged(np.log(measures.lapse)),
        "unpopular": judged(measures.unpopular),
        "long_run": judged(measures.longest / np.maximum(measures.answered, 1)),
        "resemblance": judged(resemblance(model.regression, survey, sample, measures, part(progress, 0.9, 1))),
        "style": np.log1p(np.log1p(odds)) * measures.telling,
        "common_style": styled * min(styled.mean(), _COMMONEST_STYLE) * measures.telling,
    }
    correlation = correlations(model.regression, survey.answers[sample], trust)
    return AnswerFeatures(features, measures, np.where(odds > 1, log_odds.argmax(0), -1), sample, trust, correlation)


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


def released_time_features(survey: Survey, times: pace.Pace) -> dict[str, Floats]:
    lead = np.nan_to_num(np.log(times.median / times.seconds))
    fastest = np.clip(lead + pace.log_share_shown(survey), 0, pace.LARGEST_LOG)
    pages = pace.timed_pages(survey)
    leads, seen = pace.page_leads(survey, pages, np.nanmedian(survey.page_seconds[:, pages], 0))
    return {
        "hurried": pace.haste(survey, times.seconds, times.median),
        "fastest_page": np.where(seen.any(1), leads.max(1, initial=0), fastest),
        "uneven_pace": pace.unevenness(leads, seen),
        "slow": np.clip(-lead, 0, pace.LARGEST_LOG),
    }
