"""A timed test with its flags and its three models."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import spread_watched
from engine.timed.anchors import as_anchored, fixed_items
from engine.timed.answer_cells import Response
from engine.timed.booklets import item_sets
from engine.timed.linking import Link, stocking_lord
from engine.timed.models import Fit, ModelKind, abilities, fit_model
from engine.timed.parameters import Design
from engine.timed.responses import Responses
from engine.timed.settings import ItemModel, Settings
from engine.timed.thresholds import effort_flags, effort_share, thresholds_of

CLEAR_CORRELATION = 0.3
"""In the simulations MIRT gains nothing on the moderated model at a correlation of 0, and begins to at 0.4."""
NEGLIGIBLE_SHARE = 0.001
"""One rapid answer in a thousand moves the mean ability by under 0.01 SD."""
ENOUGH_GUESSERS = 30
"""The correlation of effort with ability rests on those who guessed, and with fewer it is mostly noise."""


class Advice(StrEnum):
    """Why a model is advised."""

    LITTLE_GUESSING = "little_guessing"
    EFFORT_UNMEASURED = "effort_unmeasured"
    MIRT_UNCONVERGED = "mirt_unconverged"
    FEW_GUESSERS = "few_guessers"
    WEAK_TIE = "weak_tie"
    CLEAR_TIE = "clear_tie"

    @property
    def model(self) -> ModelKind:
        others = {Advice.LITTLE_GUESSING: ModelKind.THREE_PL, Advice.CLEAR_TIE: ModelKind.MIRT}
        return others.get(self, ModelKind.MODERATED)


@dataclass(frozen=True, eq=False)
class Counts:
    """For each item."""

    answers: Ints
    right: Floats
    """Partial credit counts as its share of the item's steps."""

    @staticmethod
    def of(chosen: Flags, responses: Responses) -> "Counts":
        points = (responses.scores * chosen).sum(0, dtype=np.int32)
        return Counts(np.count_nonzero(chosen, 0), points / responses.steps)

    @property
    def accuracy(self) -> Floats:
        return self.right / np.where(self.answers > 0, self.answers, np.nan)


@dataclass(frozen=True, eq=False)
class Analysis:
    given: Responses
    """As they were read."""
    responses: Responses
    """As they were fitted: items that are held fixed have their earlier options and scores."""
    item_model: ItemModel
    anchored: Flags
    thresholds: Floats
    flags: Ints
    """People × items: 1 effortful, 0 rapid, -1 without a time."""
    fits: dict[ModelKind, Fit]
    theta_with_guesses: Floats
    """The moderated model's abilities had rapid answers been counted, the items staying as they are."""
    rte: Floats
    rtf: Floats
    rapid_counts: Ints
    """For each person, omissions included."""
    timed_counts: Ints
    rapid: Counts
    effortful: Counts
    """Of answers alone."""

    @property
    def rapid_total(self) -> int:
        return int(self.rapid_counts.sum())

    @property
    def rapid_omissions(self) -> int:
        return self.rapid_total - int(self.rapid.answers.sum())

    @property
    def rapid_share(self) -> float:
        return float(self.rapid_total / self.timed_counts.sum())

    @property
    def guessers(self) -> int:
        return int(np.count_nonzero(self.rapid_counts))

    @property
    def mean_shift(self) -> float:
        """How far the mean ability rises, in SDs, when rapid answers are not counted."""
        moderated = self.fits[ModelKind.MODERATED]
        gained = np.nansum(moderated.theta - self.theta_with_guesses) / moderated.population.slope
        return float(gained / np.count_nonzero(~self.responses.too_few))

    @cached_property
    def links(self) -> dict[ModelKind, Link]:
        """Each model onto the moderated model's scale."""
        return {kind: stocking_lord(fit.items, self.fits[ModelKind.MODERATED].items) for kind, fit in self.fits.items()}

    @cached_property
    def item_sets(self) -> Ints:
        return item_sets(self.responses.scores >= 0, self.anchored)

    def untrusted(self, settings: Settings) -> Flags:
        return self.rte < settings.least_effort - 1e-9

    def advice(self) -> Advice:
        mirt = self.fits[ModelKind.MIRT]
        if self.rapid_share < NEGLIGIBLE_SHARE:
            return Advice.LITTLE_GUESSING
        if mirt.effort is None:
            return Advice.EFFORT_UNMEASURED
        if not mirt.converged:
            return Advice.MIRT_UNCONVERGED
        if self.guessers < ENOUGH_GUESSERS:
            return Advice.FEW_GUESSERS
        return Advice.CLEAR_TIE if abs(mirt.effort.correlation) >= CLEAR_CORRELATION else Advice.WEAK_TIE

    def score_model(self, settings: Settings) -> ModelKind:
        return settings.score_model or self.advice().model

    def score_fit(self, settings: Settings) -> Fit:
        return self.fits[self.score_model(settings)]


def analyse(given: Responses, settings: Settings, progress: Progress = unwatched) -> Analysis:
    responses = as_anchored(given, settings.anchors)
    scores = responses.scores
    thresholds = thresholds_of(responses.names, scores, responses.seconds, responses.chance, settings.flagging)
    flags = effort_flags(responses.seconds, thresholds)
    if not ((flags != 0) & (scores >= 0)).any():
        raise TooLittleData(
            _("These thresholds make every answer a rapid guess, which leaves nothing to score. Lower them.")
        )

    def fitted(kind: ModelKind, watch: Progress) -> Fit:
        fit = fit_model(kind, scores, flags, _design(responses, settings, kind), settings.priors, True, watch)
        theta, se_theta = np.where(responses.too_few, np.nan, [fit.theta, fit.se_theta])
        return replace(fit, theta=theta, se_theta=se_theta)

    slowest_first = list(reversed(ModelKind))
    found = dict(zip(slowest_first, spread_watched(fitted, slowest_first, part(progress, 0, 0.95)), strict=True))
    fits = {kind: found[kind] for kind in ModelKind}
    rapid, answered = flags == 0, responses.kinds == Response.ANSWERED
    with_guesses = fits[ModelKind.MODERATED].theta.copy()
    if (guessers := rapid.any(1) & ~np.isnan(with_guesses)).any():
        with_guesses[guessers] = abilities(fits[ModelKind.MODERATED], scores[guessers])
    progress(1)
    return Analysis(
        given,
        responses,
        settings.item_model,
        _design(responses, settings, ModelKind.MODERATED).anchored,
        thresholds,
        flags,
        fits,
        with_guesses,
        rte=effort_share(flags, 1),
        rtf=effort_share(flags, 0),
        rapid_counts=np.count_nonzero(rapid, 1),
        timed_counts=np.count_nonzero(flags >= 0, 1),
        rapid=Counts.of(answered & rapid, responses),
        effortful=Counts.of(answered & ~rapid, responses),
    )


def _design(responses: Responses, settings: Settings, kind: ModelKind) -> Design:
    chance = responses.chance if settings.item_model == ItemModel.THREE_PL else np.zeros(len(responses.chance))
    anchors = fixed_items(responses, settings.anchors, kind)
    return Design(chance, responses.steps, settings.item_model == ItemModel.RASCH, anchors)
