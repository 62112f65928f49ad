"""A timed test with its flags and its three models."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.timed.linking import Link, stocking_lord
from engine.timed.models import Fit, ModelKind, abilities, fit_model
from engine.timed.objective import Priors
from engine.timed.responses import Responses
from engine.timed.thresholds import Flagging, effort_flags, effort_share, thresholds_of

CLEAR_CORRELATION = 0.3
"""In the simulations MIRT gains nothing on the moderated model at a correlation of 0, and begins to at 0.4."""
NEGLIGIBLE_SHARE = 0.001
"""One rapid answer in a thousand moves the mean ability by under 0.01 SD."""
ENOUGH_GUESSERS = 30
"""The correlation of effort with ability rests on those who guessed; with fewer, its error is as large as it is."""


@dataclass(frozen=True)
class Settings:
    flagging: Flagging = field(default_factory=Flagging)
    priors: Priors = field(default_factory=Priors)
    least_effort: float = 0.9
    """People whose RTE is below this are flagged. It does not enter the models."""


@dataclass(frozen=True, eq=False)
class Counts:
    """For each item."""

    answers: Ints
    right: Ints

    @staticmethod
    def of(chosen: Flags, scores: Ints) -> "Counts":
        return Counts(np.count_nonzero(chosen, 0), np.count_nonzero(chosen & (scores == 1), 0))

    @property
    def accuracy(self) -> Floats:
        return self.right / np.where(self.answers > 0, self.answers, np.nan)


@dataclass(frozen=True, eq=False)
class Analysis:
    responses: Responses
    thresholds: Floats
    flags: Ints
    fits: dict[ModelKind, Fit]
    mean_shift: float
    """How far the mean ability rises, in SDs, when rapid answers are not counted, the items staying as they are."""
    rte: Floats
    rtf: Floats
    rapid: Counts
    effortful: Counts
    timed_answers: int

    @property
    def rapid_share(self) -> float:
        return float(self.rapid.answers.sum() / self.timed_answers)

    @cached_property
    def links(self) -> dict[ModelKind, Link]:
        """Each model onto the moderated model's scale."""
        return {kind: stocking_lord(fit.items, self.fits[ModelKind.MODERATED].items) for kind, fit in self.fits.items()}

    def untrusted(self, settings: Settings) -> Flags:
        return self.rte < settings.least_effort - 1e-9

    def recommended(self) -> ModelKind:
        effort = self.fits[ModelKind.MIRT].effort
        if self.rapid_share < NEGLIGIBLE_SHARE:
            return ModelKind.THREE_PL
        tied = (
            effort is not None and self.fits[ModelKind.MIRT].converged and abs(effort.correlation) >= CLEAR_CORRELATION
        )
        return ModelKind.MIRT if tied and np.count_nonzero(self.rte < 1) >= ENOUGH_GUESSERS else ModelKind.MODERATED


def analyse(responses: Responses, settings: Settings, progress: Progress = unwatched) -> Analysis:
    scores, chance = responses.scores, responses.chance
    thresholds = thresholds_of(responses.names, scores, responses.seconds, chance, settings.flagging)
    flags = effort_flags(responses.seconds, thresholds)
    spans = {ModelKind.THREE_PL: (0, 0.25), ModelKind.MODERATED: (0.25, 0.45), ModelKind.MIRT: (0.45, 1)}
    fits = {
        kind: fit_model(kind, scores, flags, chance, settings.priors, True, part(progress, *span))
        for kind, span in spans.items()
    }
    moderated = fits[ModelKind.MODERATED]
    guessers = (flags == 0).any(1) & ~np.isnan(moderated.theta)
    gained = (moderated.theta[guessers] - abilities(moderated.items, scores[guessers])).sum() if guessers.any() else 0
    progress(1)
    return Analysis(
        responses,
        thresholds,
        flags,
        fits,
        mean_shift=float(gained / len(scores)),
        rte=effort_share(flags, 1),
        rtf=effort_share(flags, 0),
        rapid=Counts.of(flags == 0, scores),
        effortful=Counts.of((scores >= 0) & (flags != 0), scores),
        timed_answers=int(np.count_nonzero(flags >= 0)),
    )
