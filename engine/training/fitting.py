"""Fitting a model's parts to labelled surveys."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress
from engine.detector.additive import Additive
from engine.detector.calibration import standings, usual_reach_of
from engine.detector.inputs import Inputs
from engine.detector.model import Calibration, Part, TrainingSurvey
from engine.detector.scoring import raw_scores
from engine.features.ozaki import TIME_PREDICTORS
from engine.features.pace import TIME_FEATURES
from engine.training.learners import fit_boosting, fit_forest
from engine.training.logistic import rising_logistic

_RIDGE = 30
"""Against a weight of 100 for each survey. The labels are noisy, and the features overlap."""
_LINK_RIDGE, _LEAST_SLOPE = 1, 0.5
"""So that neither perfect labels nor useless ones crowd the levels' probabilities together."""
_LEAST_REACH = 0.01
_FULL_WEIGHT_FAILERS = 30


class Learner(StrEnum):
    ADDITIVE = "additive"
    FOREST = "forest"
    BOOSTING = "boosting"


@dataclass(frozen=True, eq=False)
class Examples:
    """One survey's inputs with their labels. Inputs use no label and no other survey, so folds can share them."""

    name: str
    group: str
    inputs: Inputs
    failed: Flags
    usable: Flags
    """Who may be learnt from or validated on here."""

    def only(self, rows: Flags) -> "Examples":
        return replace(self, usable=self.usable & rows)

    @property
    def failers(self) -> int:
        return int((self.failed & self.usable).sum())

    @property
    def passers(self) -> int:
        return int((~self.failed & self.usable).sum())

    @property
    def counts(self) -> TrainingSurvey:
        return TrainingSurvey(self.name, self.group, self.failers + self.passers, self.failers)


@dataclass(frozen=True)
class PartPlan:
    learner: Learner
    features: tuple[str, ...]
    timed: bool
    device: str = ""
    prior: Additive | None = None

    def select(self, surveys: list[Examples], least: int) -> list[Examples]:
        """The people that this part is for, from the surveys with at least `least` failers and passers among them."""
        chosen = [
            survey.only(
                (survey.inputs.timed | (not self.timed)) & ((survey.inputs.devices == self.device) | (not self.device))
            )
            for survey in surveys
        ]
        return [survey for survey in chosen if min(survey.failers, survey.passers) >= least]


def without_time(features: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in features if name not in TIME_PREDICTORS + TIME_FEATURES)


def fit_part(plan: PartPlan, surveys: list[Examples], seed: int, progress: Progress) -> Part:
    """`surveys` come from `plan.select`."""
    if plan.learner == Learner.ADDITIVE:
        progress(0)
        return Part(plan.timed, plan.device, plan.features, additive=_fit_additive(plan, surveys))
    features, failed = balanced_sample(surveys, plan.features, seed)
    fit = fit_forest if plan.learner == Learner.FOREST else fit_boosting
    return Part(plan.timed, plan.device, plan.features, trees=fit(features, failed, seed, plan.timed, progress))


def balanced_sample(surveys: list[Examples], names: tuple[str, ...], seed: int) -> tuple[Floats, Flags]:
    """As in the paper: the same number of failers and of passers from every survey, as many as the scarcest has."""
    size = min(min(survey.failers, survey.passers) for survey in surveys)
    random = np.random.default_rng(seed)

    def draw(survey: Examples) -> Ints:
        classes = (survey.usable & survey.failed, survey.usable & ~survey.failed)
        return np.concatenate([random.choice(np.flatnonzero(rows), size, replace=False) for rows in classes])

    features = np.vstack([survey.inputs.matrix(names, draw(survey)) for survey in surveys])
    return features, np.tile(np.repeat([True, False], size), len(surveys))


def survey_weights(surveys: list[Examples]) -> list[float]:
    """Neither a large survey nor a prolific team decides the model, and a survey with few failers counts less."""
    groups = [survey.group for survey in surveys]
    return [100 * min(1, s.failers / _FULL_WEIGHT_FAILERS) / np.sqrt(groups.count(s.group)) for s in surveys]


def _fit_additive(plan: PartPlan, surveys: list[Examples]) -> Additive:
    """Failers and passers weigh the same within each survey, so the slopes learn who fails and not which survey.

    They are drawn towards zero or, to adapt a model to a little new data, towards those of the prior.
    """
    features = np.vstack([survey.inputs.matrix(plan.features, survey.usable) for survey in surveys])
    failed = [survey.failed[survey.usable] for survey in surveys]
    weights = [
        weight / 2 / np.where(own, survey.failers, survey.passers)
        for survey, own, weight in zip(surveys, failed, survey_weights(surveys), strict=True)
    ]
    units = features.std(0) + 1e-3
    anchor = np.array(plan.prior.slopes) * units if plan.prior else 0
    intercept, slopes = rising_logistic(
        features / units, np.concatenate(failed), np.concatenate(weights), _RIDGE, anchor
    )
    straight = (0.0,) * len(slopes)
    return Additive(intercept, tuple((slopes / units).tolist()), straight, straight)


def fit_calibration(parts: tuple[Part, ...], surveys: list[Examples]) -> Calibration:
    """The labels set only what a standing means as a probability. Where the levels begin does not depend on them."""
    scores = [raw_scores(parts, survey.inputs) for survey in surveys]
    usual_reach = max(usual_reach_of(max(parts, key=lambda part: part.timed)), _LEAST_REACH)
    found = [standings(own, s.inputs, usual_reach)[s.usable] for own, s in zip(scores, surveys, strict=True)]
    sizes = [len(own) for own in found]
    failed = np.concatenate([survey.failed[survey.usable] for survey in surveys])
    weights = np.repeat(np.array(survey_weights(surveys)) / sizes, sizes)
    intercept, (slope,) = rising_logistic(np.concatenate(found), failed, weights, _LINK_RIDGE, least=_LEAST_SLOPE)
    return Calibration(usual_reach, intercept, float(slope))
