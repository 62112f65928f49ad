"""Training a model, with validation on surveys that each fit has never seen."""

import datetime as dt
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine import __version__
from engine.base.arrays import Flags
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import spread_watched
from engine.detector.inputs import inputs_of
from engine.detector.model import Calibration, Card, Curve, Method, Model, Part, bundled_model
from engine.training import metrics
from engine.training.fitting import Examples, Learner, PartPlan, fit_calibration, fit_part, without_time
from engine.training.held_out import HeldOut, Workings, held_out_of, mean_curve, on_the_scale_of, rate_ranges
from engine.training.labelled import LabelledSurvey

DEVICES = ("pc", "smartphone")
_WITHIN_FOLDS = 5
_NO_CURVE = Curve((1, 0), (1, 0), 0)
"""For a model that has yet to be validated."""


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
class Trained:
    model: Model
    held_out: list[HeldOut]
    workings: list[Workings]
    at_its_thresholds: list[HeldOut]
    """`held_out`, on the model's own scale of probabilities: see `on_the_scale_of`."""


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

    # The last of these holds nobody out: it is the model itself.
    rests = [
        [survey.only(~rows) for survey, rows in zip(surveys, held, strict=True)]
        for held in [*folds, [np.zeros_like(survey.usable) for survey in surveys]]
    ]
    in_a_fold = least * (_WITHIN_FOLDS - 1) // _WITHIN_FOLDS if within else least
    card = Card(
        made=dt.date.today().isoformat(),
        version=__version__,
        learner=recipe.plans()[0].learner.value,
        sources=tuple(survey.counts for survey in learnable),
        validation="within" if within else "groups",
        auc=np.nan,
        recall=np.nan,
    )
    *drafts, final = (
        Model(name, recipe.method, parts, _NO_CURVE, _NO_CURVE, card, calibration)
        for parts, calibration in _fit(rests, [*(in_a_fold for _fold in folds), least], recipe, part(progress, 0, 0.8))
    )
    workings = [
        Workings(survey, [(fit, held[index]) for held, fit in zip(folds, drafts, strict=True) if held[index].any()])
        for index, survey in enumerate(surveys)
        if survey.failers and survey.passers
    ]
    held_out = [held_out_of(each.examples, each.fits) for each in workings]
    card = replace(
        card,
        auc=float(np.mean([metrics.auc(held.probability, held.failed) for held in held_out])),
        recall=float(np.mean([metrics.recall_at(held.probability, held.failed) for held in held_out])),
    )
    rescaled = [on_the_scale_of(final, each) for each in workings]
    at_its_thresholds = [held_out_of(each.examples, each.fits) for each in rescaled] if final.calibration else held_out
    model = replace(
        final,
        timed_curve=mean_curve([(held.probability, held.failed) for held in at_its_thresholds]),
        untimed_curve=mean_curve([(held.untimed, held.failed) for held in at_its_thresholds]),
        card=card,
        ranges=rate_ranges(rescaled, at_its_thresholds, recipe.method, part(progress, 0.8, 1)),
        capped_levels=recipe.method == Method.PAPER,
    )
    return Trained(model, held_out, workings, at_its_thresholds)


def _fit(
    rests: list[list[Examples]], least: list[int], recipe: Recipe, progress: Progress
) -> Iterator[tuple[tuple[Part, ...], Calibration | None]]:
    """A model's parts from each of `rests`, using the surveys with its `least` failers and passers."""
    jobs = [
        (number, plan, chosen)
        for number, rest in enumerate(rests)
        for plan in recipe.plans()
        if (chosen := plan.select(rest, least[number]))
    ]
    # scikit-learn swaps the process's warning filters for each tree. Two forests at once can leave them empty, which
    # it then warns of for every tree. Recording keeps that off the screen, and puts the filters back.
    with warnings.catch_warnings(record=True):
        fitted = spread_watched(lambda job, watch: fit_part(job[1], job[2], recipe.seed, watch), jobs, progress)
    for number, rest in enumerate(rests):
        progress(1)
        parts = tuple(piece for job, piece in zip(jobs, fitted, strict=True) if job[0] == number)
        learnt_from = [survey for survey in rest if min(survey.failers, survey.passers) >= least[number]]
        yield parts, fit_calibration(parts, learnt_from) if recipe.method == Method.DEFAULT else None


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
