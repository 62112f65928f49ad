"""From a person's raw score to their standing in their own survey, and from there to a probability.

Raw scores spread very differently from one questionnaire to the next, so no one threshold suits them all. A standing
is 0 for the survey's median person and 1 where the moderate level begins:

    standing = (score - median) / reach × confidence

The reach is how far above the median the survey's most doubtful few lie. The confidence falls where nothing shows
that anyone is careless, so that a clean survey loses almost nobody. Blatant cases stand above 1 whatever their
score, and take no part in the rest.
"""

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.detector.inputs import Inputs
from engine.detector.model import Part
from engine.features.answer_features import AnswerFeatures
from engine.features.blatant import Blatancy

_DOUBTFUL_SHARE = 0.07
"""With the blatant cases, flagging this share of the others comes to about 5% of those who pass checks."""
_AROUND_THE_SHARE = np.linspace(-0.02, 0.02, 9)
"""The reach is the mean of several quantiles, which is steadier than one."""
_MOST_DOUBTFUL = 0.6
_USUAL_DOUBTFUL_PERSON = {
    "misfit": 0.17,
    "drifting": 0.68,
    "repetition": 0.013,
    "contradiction": 0.28,
    "likeness": 0.19,
    "haste": 0.11,
    "speed": 0.054,
    "unevenness": 0.068,
}
"""How far those at the reach lie above the median person: the public surveys' medians, less a quarter for habits."""
_PRIOR_PEOPLE = 40
"""In a survey of this size, the reach is half its own and half the usual one."""
_LEAST_REACH = 0.7
"""Of the usual one. Where nearly everyone answers alike, a small difference is not a large one."""
_LEAST_CONFIDENCE = 0.4
_SIGNS_OF_CARELESSNESS = (0.0055, 0.015)
"""Confidence rises between these means of `Blatancy.signs`. Attentive samples reach the first by chance.

It rises by equal steps for each doubling, since chance moves a large share further than a small one.
"""
_PRIOR_SIGNS, _PRIOR_SIGNS_PEOPLE = 0.005, 100
"""As if so many more people had shown this mean, so that one odd row in a small survey casts no doubt on the others."""
_TELLING_ANSWERS = (6, 20)
"""With fewer answers than this, attentive people too often look careless by chance."""
_TELLING_FIT = (0.2, 0.5)
"""Typical fits over which a questionnaire comes to tell honest answers from careless ones."""
_ALLOWANCE_FROM, _HABITUAL = 0.75, (0.8, 0.92)
"""Quantiles: of the score, above which a habit is allowed for; and of a habit, over which it comes to count."""
_ALLOWANCES = {"middling": 0.35, "lean": 0.45, "bold": 0.2}
"""The share of the score's excess that is put down to choosing the middle, agreeing, or choosing the ends."""
_SPEED_IN_LOG_ODDS = 5
"""At half a second a rating, a person is as blatant as with log odds 3.5 over a style's bar."""


def usual_reach_of(part: Part) -> float:
    """The same person sets it for every model, so a level does not depend on the surveys that a model learnt from."""
    return float(part.fitted.contributions(np.array([[_USUAL_DOUBTFUL_PERSON[name] for name in part.features]])).sum())


def standings(scores: Floats, inputs: Inputs, usual_reach: float) -> Floats:
    margin = blatant_margin(inputs)
    above, own_reach = _spread_of(scores, inputs)
    people = np.count_nonzero(margin <= 0)
    reach = (people * own_reach + _PRIOR_PEOPLE * usual_reach) / (people + _PRIOR_PEOPLE)
    standing = above / max(float(reach), _LEAST_REACH * usual_reach) * confidence(inputs)
    return np.where(margin > 0, np.maximum(standing, 1 + np.log1p(np.abs(margin)) / 2), standing)


def blatant_margin(inputs: Inputs) -> Floats:
    """Above 0 for a person whose answers or speed are blatant."""
    return np.maximum(_found(inputs)[1].margin, _SPEED_IN_LOG_ODDS * inputs.impossible_speed * inputs.timed)


def _spread_of(scores: Floats, inputs: Inputs) -> tuple[Floats, float]:
    """Each score above the median, after the allowance for habits; and the survey's own reach."""
    answers, blatancy = _found(inputs)
    ordinary = blatant_margin(inputs) <= 0
    if not ordinary.any():
        return np.zeros(len(scores)), 0
    scores = _allowing_for_habits(scores, answers, ordinary)
    above = scores - np.median(scores[ordinary])
    # Where more than the usual few are clearly careless, all of them are within reach.
    # A flood sharpens the content model against its style, which makes more of the others seem so.
    clear = blatancy.clear[ordinary].mean() * telling_power(answers) * np.sqrt(ordinary.mean())
    share = np.clip(clear, _DOUBTFUL_SHARE, _MOST_DOUBTFUL)
    return above, float(np.quantile(above[ordinary], 1 - share - _AROUND_THE_SHARE).mean())


def confidence(inputs: Inputs) -> float:
    """1 where some people are clearly careless, since then more are less clearly so."""
    answers, blatancy = _found(inputs)
    rows = (blatancy.margin <= 0) / blatancy.copies
    share = (blatancy.signs @ rows + _PRIOR_SIGNS * _PRIOR_SIGNS_PEOPLE) / (rows.sum() + _PRIOR_SIGNS_PEOPLE)
    seen = np.interp(np.log(np.clip(share, *_SIGNS_OF_CARELESSNESS)), np.log(_SIGNS_OF_CARELESSNESS), (0, 1))
    seen *= telling_power(answers) * np.interp(np.median(answers.measures.answered), _TELLING_ANSWERS, (0, 1))
    return float(_LEAST_CONFIDENCE + (1 - _LEAST_CONFIDENCE) * seen)


def telling_power(answers: AnswerFeatures) -> float:
    """From 0, where attentive people's answers hardly differ from item to item in any expected way, to 1."""
    return float(np.interp(answers.typical_fit, _TELLING_FIT, (0, 1)))


def _allowing_for_habits(scores: Floats, answers: AnswerFeatures, ordinary: Flags) -> Floats:
    """Honest people with a strong habit score high for it, so they need more to be flagged than others do."""
    allowance = np.zeros(len(scores))
    for habit, share in _ALLOWANCES.items():
        values = getattr(answers.measures, habit)
        low, high = np.quantile(values[ordinary], _HABITUAL)
        allowance = np.maximum(allowance, share * np.clip((values - low) / (high - low + 1e-3), 0, 1))
    return scores - allowance * np.maximum(scores - np.quantile(scores[ordinary], _ALLOWANCE_FROM), 0)


def _found(inputs: Inputs) -> tuple[AnswerFeatures, Blatancy]:
    assert inputs.answers is not None
    assert inputs.answers.blatancy is not None
    return inputs.answers, inputs.answers.blatancy
