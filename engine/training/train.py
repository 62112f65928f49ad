"""Training a model, with validation on surveys that each fit has never seen."""

import datetime as dt
import warnings
from dataclasses import dataclass, replace

import numpy as np

from engine import __version__
from engine.base.arrays import Flags, Floats
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import spread_watched
from engine.detector.inputs import inputs_of
from engine.detector.model import Card, Curve, Method, Model, Part, bundled_model
from engine.detector.scoring import predict
from engine.training import metrics
from engine.training.fitting import Examples, Learner, PartPlan, fit_part, simulated_examples, without_time
from engine.training.labelled import LabelledSurvey

DEVICES = ("pc", "smartphone")
_WITHIN_FOLDS = 5


@dataclass(frozen=True)
class Recipe:
    method: Method = Method.DEFAULT
    learner: Learner = Learner.FOREST
    """For the paper's method."""
    per_device: bool = False
    seed: int = 0
    features: tuple[str, ...] | None = None
    """Some of the method's features, in place of all."""
    adapt: bool = False
    """For the default method: start from the bundled model."""

    @property
    def least_failers(self) -> int:
        """The paper takes from each survey only as many as the scarcest has, so a poor one costs more there."""
        return 40 if self.method == Method.PAPER else 10

    @property
    def devices(self) -> tuple[str, ...]:
        """Those that get a model of their own; "" is any."""
        return ("", *DEVICES) if self.per_device else ("",)

    def can_learn_from(self, failers: int, passers: int) -> bool:
        return min(failers, passers) >= self.least_failers

    def plans(self) -> list[PartPlan]:
        learner = self.learner if self.method == Method.PAPER else Learner.ADDITIVE
        features = self.features or self.method.features
        adapted = bundled_model(Method.DEFAULT).parts if self.adapt and self.method == Method.DEFAULT else ()
        priors = {piece.timed: piece.additive for piece in adapted}
        return [
            PartPlan(learner, features if timed else without_time(features), timed, device, priors.get(timed))
            for device in self.devices
            for timed in (True, False)
        ]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """One survey's scores from models that had not seen those people."""

    name: str
    failed: Flags
    probability: Floats
    untimed: Floats
    """The scores as they would be without any time."""
    devices: np.ndarray


@dataclass(frozen=True, eq=False)
class Workings:
    """What lies behind one `HeldOut`."""

    examples: Examples
    fits: list[tuple[tuple[Part, ...], Flags]]
    """Each with the people that it scored."""


@dataclass(frozen=True, eq=False)
class Trained:
    model: Model
    held_out: list[HeldOut]
    workings: list[Workings]


def prepare(surveys: list[LabelledSurvey], method: Method, progress: Progress = unwatched) -> list[Examples]:
    prepared = []
    for done, labelled in enumerate(surveys):
        try:
            inputs = inputs_of(labelled.survey, method, part(progress, done / len(surveys), (done + 1) / len(surveys)))
        except TooLittleData as error:
            raise TooLittleData(f"{labelled.name}: {error}") from error
        failed = labelled.failed[inputs.people]
        prepared.append(Examples(labelled.name, labelled.group, inputs, failed, labelled.known[inputs.people]))
    return prepared


def train(name: str, surveys: list[Examples], recipe: Recipe, progress: Progress = unwatched) -> Trained:
    """Each group is held out in turn, and all tuning happens without it. One group alone is split into five parts."""
    least = recipe.least_failers
    learnable = [survey for survey in surveys if recipe.can_learn_from(survey.failers, survey.passers)]
    if not learnable:
        message = _("No survey has enough to learn from: at least {least} people who failed and {least} who passed.")
        raise TooLittleData(message.format(least=least))
    within = len({survey.group for survey in learnable}) < 2
    folds = _within_folds(surveys, recipe.seed) if within else _group_folds(surveys)
    if recipe.method == Method.DEFAULT:
        simulated_examples()  # Once, before the threads each ask for them.

    # The last job holds nobody out: it is the model itself.
    jobs = []
    for number, held in enumerate([*folds, [np.zeros_like(survey.usable) for survey in surveys]]):
        rest = [survey.only(~rows) for survey, rows in zip(surveys, held, strict=True)]
        needed = least * (_WITHIN_FOLDS - 1) // _WITHIN_FOLDS if within and number < len(folds) else least
        jobs += [(number, plan, chosen) for plan in recipe.plans() if (chosen := plan.select(rest, needed))]
    # scikit-learn swaps the process's warning filters for each tree. Two forests at once can leave them empty, which
    # it then warns of for every tree. Recording keeps that off the screen, and puts the filters back.
    with warnings.catch_warnings(record=True):
        fitted = spread_watched(
            lambda job, watch: fit_part(job[1], job[2], recipe.seed, watch), jobs, part(progress, 0, 0.95)
        )
    parts: list[tuple[Part, ...]] = [
        tuple(piece for job, piece in zip(jobs, fitted, strict=True) if job[0] == number)
        for number in range(len(folds) + 1)
    ]

    workings = [
        Workings(survey, [(fit, held[index]) for held, fit in zip(folds, parts, strict=False) if held[index].any()])
        for index, survey in enumerate(surveys)
        if survey.failers and survey.passers
    ]
    held_out = [_held_out(each.examples, each.fits) for each in workings]
    card = Card(
        made=dt.date.today().isoformat(),
        version=__version__,
        learner=recipe.plans()[0].learner.value,
        sources=tuple(survey.counts for survey in learnable),
        validation="within" if within else "groups",
        auc=float(np.mean([metrics.auc(held.probability, held.failed) for held in held_out])),
        recall=float(np.mean([metrics.recall_at(held.probability, held.failed) for held in held_out])),
    )
    timed_curve = curve_of([(held.probability, held.failed) for held in held_out])
    untimed_curve = curve_of([(held.untimed, held.failed) for held in held_out])
    return Trained(Model(name, recipe.method, parts[-1], timed_curve, untimed_curve, card), held_out, workings)


def _held_out(survey: Examples, fits: list[tuple[tuple[Part, ...], Flags]]) -> HeldOut:
    probability, untimed = np.zeros((2, len(survey.failed)))
    for pieces, rows in fits:
        probability[rows] = predict(pieces, survey.inputs, np.flatnonzero(rows))
        untimed[rows] = predict(pieces, replace(survey.inputs, timed=np.zeros_like(rows)), np.flatnonzero(rows))
    usable = survey.usable
    return HeldOut(
        survey.name,
        survey.failed[usable],
        probability[usable],
        untimed[usable],
        survey.inputs.devices[usable],
    )


def curve_of(surveys: list[tuple[Floats, Flags]]) -> Curve:
    passers = np.mean([metrics.shares_flagged(scores[~failed]) for scores, failed in surveys], 0)
    failers = np.mean([metrics.shares_flagged(scores[failed]) for scores, failed in surveys], 0)
    prevalence = float(np.mean([failed.mean() for _scores, failed in surveys]))
    return Curve(tuple(passers.round(5).tolist()), tuple(failers.round(5).tolist()), prevalence)


def _group_folds(surveys: list[Examples]) -> list[list[Flags]]:
    """For each fold, who is held out of each survey."""
    groups = dict.fromkeys(survey.group for survey in surveys)
    return [[survey.usable & (survey.group == group) for survey in surveys] for group in groups]


def _within_folds(surveys: list[Examples], seed: int) -> list[list[Flags]]:
    random = np.random.default_rng(seed)
    # Dealt out in turn, failers first, so that every fold has its share of them.
    dealt = [
        np.argsort(np.lexsort((random.random(len(s.failed)), ~s.failed, ~s.usable))) % _WITHIN_FOLDS for s in surveys
    ]
    return [
        [s.usable & (hands == fold) for s, hands in zip(surveys, dealt, strict=True)] for fold in range(_WITHIN_FOLDS)
    ]
