"""What each of the default method's features may have seen in a person."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Ints
from engine.detector.findings import Cause, Finding, Observation, ReasonKind, hurry, long_run, quick_page, total_time
from engine.detector.inputs import Inputs
from engine.features.answer_features import AnswerFeatures
from engine.features.careless_styles import Style

_FEWEST_RARE, _SMALLEST_RARE_SHARE = 3, 0.15
"""An attentive person gives a few rare answers too."""


def _answers(inputs: Inputs) -> AnswerFeatures:
    assert inputs.answers is not None
    return inputs.answers


def _unrelated(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    fit, typical = _answers(inputs).measures.fit[people], _answers(inputs).typical_fit
    numbers: dict[str, np.ndarray | float] = {"fit": 100 * np.maximum(fit, 0), "typical": 100 * typical}
    yield Observation(ReasonKind.UNRELATED, Finding.POOR_FIT, fit < typical, numbers)


def _long_run(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield long_run(_answers(inputs).measures.longest[people])


def _gave_up(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    style, onset = _answers(inputs).style[people], _answers(inputs).onset[people]
    numbers: dict[str, np.ndarray | float] = {
        "item": inputs.onset_items(people),
        "place": onset + 1,
        "items": len(inputs.survey.categories),
    }
    yield Observation(ReasonKind.GAVE_UP, Finding.RANDOM_FROM, style == Style.RANDOM_TAIL, numbers)
    yield Observation(ReasonKind.GAVE_UP, Finding.STRAIGHT_FROM, style == Style.STRAIGHT_TAIL, numbers)


def _style(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield from _gave_up(inputs, people)
    style, measures = _answers(inputs).style[people], _answers(inputs).measures
    answered, top = measures.answered[people], inputs.survey.categories - 1
    yield Observation(ReasonKind.PATTERN, Finding.CYCLE, style == Style.PATTERN, {"n": measures.cycle[people]})
    yield Observation(ReasonKind.UNRELATED, Finding.RANDOM, style == Style.RANDOM, {"n": answered})
    near = np.count_nonzero(np.abs(2 * inputs.survey.answers[people].astype(np.int16) - top) * 2 <= top, 1)
    yield Observation(ReasonKind.PATTERN, Finding.MIDDLE, style == Style.MIDDLE, {"near": near, "n": answered})
    yield long_run(np.where(style == Style.STRAIGHT, measures.longest[people], 0))


def _lapses(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield from _gave_up(inputs, people)
    measures = _answers(inputs).measures
    answered = measures.answered[people]
    lapsed = np.round(measures.lapse[people] * answered)
    yield Observation(ReasonKind.LAPSES, Finding.LAPSED, lapsed >= 2, {"lapsed": lapsed, "n": answered})


def _unpopular(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    measures = _answers(inputs).measures
    rare, answered = measures.rare[people], measures.answered[people]
    many = rare >= np.maximum(_FEWEST_RARE, _SMALLEST_RARE_SHARE * answered)
    yield Observation(ReasonKind.UNUSUAL, Finding.RARE_ANSWERS, many, {"rare": rare, "n": answered})


DEFAULT_CAUSES: dict[Cause, tuple[str, ...]] = {
    _style: ("style", "common_style"),
    _unrelated: ("unrelated",),
    _lapses: ("lapses",),
    _long_run: ("long_run",),
    _unpopular: ("unpopular",),
    hurry: ("hurried", "fastest_page"),
    quick_page: ("uneven_pace",),
    total_time: ("slow",),
}
