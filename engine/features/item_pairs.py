"""Pairs of items that attentive people answer alike or in opposite ways, and who does otherwise."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress
from engine.base.threads import slices, spread
from engine.features.measures import CHUNK_CELLS
from engine.features.regression import Regression
from engine.features.runs import dot
from engine.mapping.survey import Survey

_OPPOSED = 0.2
"""Weaker negative correlations are mostly noise."""
_NEAR_THE_MIDDLE, _FEW_OPPOSITES = 0.01, 0.003
"""Added to the divisor, so that neither middling answers nor one or two faint pairs make a large ratio."""
_CLEARLY_PAIRED, _MOST_PAIRS, _QUOTED_PAIRS = 0.35, 200, 60
"""Only the strongest pairs are looked at, and of those where a clash is rare, only the strongest are quoted."""
_RARELY = 0.1
"""A clash is quoted only if at most this share of attentive people have it."""
_FAR_APART = 0.6
"""Of the scale: three steps of five points, or four of seven."""


def correlations(items: Regression, answers: Ints, weights: Floats) -> Floats:
    """Among those who count in the fit, with a blank at the mean and 0 on the diagonal. `answers` is people × items."""
    z = items.standardised(answers.T) * np.sqrt(weights, dtype=np.float32)
    found = z @ z.T / np.float32(weights.sum())
    np.fill_diagonal(found, 0)
    return found


def _sides(answers: Ints, categories: Ints) -> Floats:
    """Items × people, from -0.5 at one end of the scale to 0.5 at the other; 0 for a blank."""
    steps = np.maximum(categories - 1, 1).astype(np.float32)[:, None]
    return (answers.T / steps - np.float32(0.5)) * (answers.T >= 0)


def contradiction(survey: Survey, correlation: Floats, progress: Progress) -> Floats:
    """Σ wᵢⱼ yᵢ yⱼ / Σ wᵢⱼ yᵢ², for answers y measured from the midpoint and w = (-r - 0.2)² where r < -0.2.

    Near 1 for one who agrees with a statement and with its opposite, and near -1 for one who tells them apart. It is a
    weighted form of the psychometric antonyms of Goldberg (in Johnson, 2005).
    """
    weights = np.maximum(-correlation - np.float32(_OPPOSED), 0) ** 2
    used = np.flatnonzero(weights.any(0))
    weights, totals = weights[np.ix_(used, used)], weights.sum(0)[used]

    def of(chunk: slice) -> Floats:
        sides = _sides(survey.answers[chunk][:, used], survey.categories[used])
        return dot(weights @ sides, sides) / (totals @ sides**2 + _NEAR_THE_MIDDLE * totals.sum() + _FEW_OPPOSITES)

    return np.concatenate(spread(of, slices(len(survey), CHUNK_CELLS // max(len(used), 1)), progress))


@dataclass(frozen=True, eq=False)
class Clashes:
    """For each person: whether they answered any pair against the grain, and the two items of the most striking."""

    found: Flags
    first: Ints
    second: Ints


class TellingPairs:
    """Opposites that attentive people rarely answer on one side of the scale; or like items, rarely far apart."""

    def __init__(self, survey: Survey, correlation: Floats, sample: Ints, weights: Floats, opposites: bool) -> None:
        """`sample` and `weights` are the attentive people."""
        self._survey, self._opposites = survey, opposites
        strength = -correlation if opposites else correlation
        pairs = np.array(np.divmod(np.flatnonzero(strength > _CLEARLY_PAIRED), len(strength)))
        pairs = pairs[:, pairs[0] < pairs[1]]
        pairs = pairs[:, np.argsort(-strength[*pairs], kind="stable")[:_MOST_PAIRS]]
        rare = (self._sizes(sample, pairs) > 0) @ weights <= _RARELY * weights.sum()
        self._pairs = pairs[:, rare][:, :_QUOTED_PAIRS]
        self._strength = strength[*self._pairs]

    def clashes(self, people: Ints) -> Clashes:
        if not len(self._strength):
            return Clashes(np.zeros(len(people), bool), *np.zeros((2, len(people)), int))
        striking = self._sizes(people, self._pairs) * self._strength[:, None]
        return Clashes(striking.max(0) > 0, *self._pairs[:, striking.argmax(0)])

    def _sizes(self, people: Ints, pairs: Ints) -> Floats:
        """Pairs × people; 0 for no clash."""
        used, places = np.unique(pairs, return_inverse=True)
        sides = _sides(self._survey.answers.T.take(people, 1)[used].T, self._survey.categories[used])
        one, other = sides[places.reshape(pairs.shape)]
        if self._opposites:
            return np.maximum(one * other, 0)
        gaps = np.abs(one - other)
        return gaps * (gaps >= _FAR_APART)
