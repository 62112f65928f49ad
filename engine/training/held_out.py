"""Scoring each survey by the models that had not seen it, and the rates that follow."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.base.errors import TooLittleData
from engine.base.progress import Progress
from engine.detector.inputs import inputs_of
from engine.detector.model import Curve, Method, Model, RateRange
from engine.detector.scoring import predict
from engine.training import metrics
from engine.training.fitting import Examples

_SHORTENED = {15: 12, 30: 24}
"""Questionnaires of up to so many items are stood for by a run of this many from each survey."""
_SHORTENED_PEOPLE = 5_000
_RANGE = (0.1, 0.9)
_RANGE_STEPS = 5
"""A range is given in whole percentages, so it keeps only every fifth threshold."""

Scored = list[tuple[Floats, Flags]]
"""For each survey, its probabilities and who failed."""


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
    fits: list[tuple[Model, Flags]]
    """Each with the people that it scored."""


def held_out_of(survey: Examples, fits: list[tuple[Model, Flags]]) -> HeldOut:
    probability, untimed = np.zeros((2, len(survey.failed)))
    for model, rows in fits:
        probability[rows] = predict(model, survey.inputs, np.flatnonzero(rows))
        untimed[rows] = predict(model, replace(survey.inputs, timed=np.zeros_like(rows)), np.flatnonzero(rows))
    usable = survey.usable
    return HeldOut(
        survey.name, survey.failed[usable], probability[usable], untimed[usable], survey.inputs.devices[usable]
    )


def on_the_scale_of(final: Model, workings: Workings) -> Workings:
    """With each fold's standings written as the final model's probabilities, so that its thresholds apply to them."""

    def rescaled(fit: Model) -> Model:
        if not (fit.calibration and final.calibration):
            return fit
        return replace(fit, calibration=replace(final.calibration, usual_reach=fit.calibration.usual_reach))

    return replace(workings, fits=[(rescaled(fit), rows) for fit, rows in workings.fits])


def mean_curve(surveys: Scored) -> Curve:
    passers, failers = _shares(surveys).mean(0).round(5).tolist()
    return Curve(tuple(passers), tuple(failers), _prevalence(surveys))


def rate_ranges(
    workings: list[Workings], held_out: list[HeldOut], method: Method, progress: Progress
) -> tuple[RateRange, ...]:
    """For the surveys as they are and, unless the method takes a window of items anyway, cut short."""
    by_length: dict[int | None, list[HeldOut]] = {}
    for most, items in _SHORTENED.items() if method == Method.DEFAULT else ():
        by_length[most] = []
        for each in workings:
            progress(0)
            if (shorter := _shortened(each, items)) and 0 < shorter.failed.sum() < len(shorter.failed):
                by_length[most].append(shorter)
    by_length[None] = held_out
    return tuple(
        RateRange(most, timed, *_ends([(held.probability if timed else held.untimed, held.failed) for held in found]))
        for most, found in by_length.items()
        for timed in (True, False)
        if found
    )


def _shortened(whole: Workings, items: int) -> HeldOut | None:
    """On the items in the middle of the questionnaire."""
    survey = whole.examples.inputs.survey
    some = np.arange(0, len(survey), 1 + len(survey) // _SHORTENED_PEOPLE)
    run = np.arange(len(survey.categories))[max(len(survey.categories) - items, 0) // 2 :][:items]
    try:
        inputs = inputs_of(survey.people(some).items(run), Method.DEFAULT)
    except TooLittleData:
        return None
    people = some[inputs.people]
    examples = replace(
        whole.examples, inputs=inputs, failed=whole.examples.failed[people], usable=whole.examples.usable[people]
    )
    return held_out_of(examples, [(model, rows[people]) for model, rows in whole.fits])


def _ends(surveys: Scored) -> list[Curve]:
    ends = np.quantile(_shares(surveys)[:, :, ::_RANGE_STEPS], _RANGE, 0).round(3).tolist()
    return [Curve(tuple(passers), tuple(failers), _prevalence(surveys)) for passers, failers in ends]


def _shares(surveys: Scored) -> Floats:
    """Surveys × (passers, failers) × thresholds."""
    return np.array(
        [[metrics.shares_flagged(scores[rows]) for rows in (~failed, failed)] for scores, failed in surveys]
    )


def _prevalence(surveys: Scored) -> float:
    return float(np.mean([failed.mean() for _scores, failed in surveys]))
