"""Fitting a model's parts to labelled surveys."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress
from engine.detector.additive import Additive, fit_additive
from engine.detector.inputs import Inputs, inputs_of
from engine.detector.model import Method, Part, TrainingSurvey
from engine.features.ozaki import TIME_PREDICTORS
from engine.features.pace import TIME_FEATURES
from engine.training.learners import fit_boosting, fit_forest
from engine.training.simulator import CARELESS, HONEST_STYLES, Design, careless_mix, simulate

_SIMULATED_SHARE = 0.1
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
        return Part(
            plan.timed,
            plan.device,
            plan.features,
            additive=fit_additive(plan.features, *_weighted(surveys, plan.features), plan.prior),
        )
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


def _weighted(surveys: list[Examples], names: tuple[str, ...]) -> tuple[Floats, Flags, Floats, Flags]:
    """Everyone, weighted so that neither a large survey nor a prolific team decides the model.

    Simulated surveys are added, since few real people are blatantly careless and none are known to be honest
    extremists, and the model must get both right.
    """
    groups = [survey.group for survey in surveys]
    weights = [100 * min(1, s.failers / _FULL_WEIGHT_FAILERS) / np.sqrt(groups.count(s.group)) for s in surveys]
    simulated = simulated_examples()
    weights += [_SIMULATED_SHARE * sum(weights) / len(simulated)] * len(simulated)
    sizes = [int(survey.usable.sum()) for survey in (*surveys, *simulated)]
    return (
        np.vstack([survey.inputs.matrix(names, survey.usable) for survey in (*surveys, *simulated)]),
        np.concatenate([survey.failed[survey.usable] for survey in (*surveys, *simulated)]),
        np.repeat(np.array(weights) / sizes, sizes),
        np.repeat(np.arange(len(sizes)) >= len(surveys), sizes),
    )


@cache
def simulated_examples() -> tuple[Examples, ...]:
    """Questionnaires of many shapes. Their seeds are apart from those of the benchmark's simulations."""
    random = np.random.default_rng(1_000)
    found = []
    for number in range(12):
        weakest = random.uniform(0.45, 0.65)
        design = Design(
            people=400,
            scales=int(random.integers(4, 9)),
            items_per_scale=int(random.integers(6, 11)),
            categories=int(random.choice([5, 5, 6, 7])),
            reversed_share=random.uniform(0.15, 0.5),
            loadings=(weakest, weakest + 0.25),
            symptom_scales=int(number % 4 == 0),
            shares=careless_mix((0.05, 0.1, 0.3)[number % 3]) | dict.fromkeys(HONEST_STYLES, 0.03),
        )
        made = simulate(design, 1_001 + number)
        careless = np.isin(made.kinds, CARELESS)
        found.append(Examples("", "", inputs_of(made.survey, Method.DEFAULT), careless, np.ones_like(careless)))
    return tuple(found)
