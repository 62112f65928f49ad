"""What each of the paper's predictors may have seen in a person."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.base.arrays import Ints
from engine.detector.findings import Cause, Finding, Observation, ReasonKind, long_run, total_time
from engine.detector.inputs import Inputs

_RANKED_PEOPLE = 2_000
"""Enough for a whole percentage."""


def _window_answers(inputs: Inputs, people: Ints) -> Ints:
    """Each person's answers closed up, with their blanks last."""
    rows = inputs.survey.answers[:, inputs.window][people]
    return np.take_along_axis(rows, np.argsort(rows < 0, axis=1, kind="stable"), 1)


def _window_run(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    answered = (_window_answers(inputs, people) >= 0).sum(1)
    yield from long_run(inputs, people, np.round(inputs.features["LS"][people] * answered))


def _few_categories(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    answers = _window_answers(inputs, people)
    used, answered = np.count_nonzero(np.diff(np.sort(answers, 1), prepend=-1), 1), (answers >= 0).sum(1)
    yield Observation(ReasonKind.PATTERN, Finding.FEW_CATEGORIES, np.isin(used, (2, 3)), {"used": used, "n": answered})


def _single_steps(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    answers = _window_answers(inputs, people)
    moved = answers[:, 1:] >= 0
    single, steps = (moved & (np.abs(np.diff(answers)) == 1)).sum(1), moved.sum(1)
    yield Observation(ReasonKind.PATTERN, Finding.SINGLE_STEPS, 2 * single >= steps, {"n": single, "steps": steps})


def _distance(predictor: str, far: Finding, near: Finding, inputs: Inputs, people: Ints) -> Iterator[Observation]:
    """The forest takes both ends of a distance as signs: erratic answers, and a straight line down the middle."""
    values = inputs.features[predictor]
    ranked, own = np.sort(values[:: 1 + len(values) // _RANKED_PEOPLE]), values[people]
    nearer = np.floor(100 * np.searchsorted(ranked, own) / len(ranked))
    further = np.floor(100 * (len(ranked) - np.searchsorted(ranked, own, "right")) / len(ranked))
    yield Observation(ReasonKind.UNUSUAL, far, nearer >= further, {"share": nearer})
    yield Observation(ReasonKind.UNUSUAL, near, nearer < further, {"share": further})


PAPER_CAUSES: dict[Cause, tuple[str, ...]] = {
    (_window_run,): ("LS",),
    (_few_categories,): ("R2C", "R3C"),
    (_single_steps,): ("AC", "MAC"),
    (total_time,): ("time",),
    (partial(_distance, "maha", Finding.ODD_COMBINATION, Finding.FLAT_COMBINATION),): ("maha", "maha_p"),
    (partial(_distance, "maha2", Finding.ODD_PAIR, Finding.FLAT_PAIR),): ("maha2", "maha2_p"),
    (partial(_distance, "absdevi", Finding.FAR_FROM_AVERAGE, Finding.NEAR_AVERAGE),): ("absdevi",),
}
