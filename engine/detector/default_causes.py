"""What each of the default method's features may have seen in a person, as facts that anyone can check in the file."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.detector.findings import (
    Cause,
    Finding,
    Numbers,
    Observation,
    ReasonKind,
    finished_early,
    long_run,
    quick_page,
    total_time,
)
from engine.detector.inputs import Inputs
from engine.features.answer_features import AnswerFeatures
from engine.features.careless_styles import Style
from engine.features.habits import commonest, near_the_middle
from engine.features.runs import repeats

_FEWEST_RARE, _SMALLEST_RARE_SHARE = 3, 0.15
"""An attentive person gives a few rare answers too."""
_MOSTLY = 0.6
_FEWEST_RANDOM = 15
"""Fewer answers cannot fairly be called random."""
_MORE_THAN_USUAL = 0.15
"""A share of the answers is worth quoting when it is this far above the median person's."""
_POOR_FIT, _SHARED_PATTERN = 0.6, 0.3
"""A fit is poor below this share of the typical one, provided that the typical one is at least this."""


def _answers(inputs: Inputs) -> AnswerFeatures:
    assert inputs.answers is not None
    return inputs.answers


def _clash(inputs: Inputs, people: Ints, opposites: bool) -> Observation:
    found = inputs.telling_pairs[opposites].clashes(people)
    finding = Finding.OPPOSITES_ALIKE if opposites else Finding.LIKES_APART
    numbers: Numbers = {"item": found.first, "other_item": found.second}
    return Observation(ReasonKind.CONTRADICTION, finding, found.found, numbers)


def _contradiction(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield _clash(inputs, people, opposites=True)
    yield _clash(inputs, people, opposites=False)


def _sameness(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    answers, survey = _answers(inputs), inputs.survey
    answered = answers.measures.answered[people]
    for kind, finding, count in (
        (ReasonKind.SAME_ANSWER, Finding.ONE_ANSWER, commonest),
        (ReasonKind.PATTERN, Finding.MIDDLE, near_the_middle),
    ):
        own = count(survey.answers[people], survey.categories)
        many = own >= max(_MOSTLY, inputs.usual_shares[count] + _MORE_THAN_USUAL) * answered
        yield Observation(kind, finding, many, {"times": own, "n": answered})


def _poor_fit(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    measures, typical = _answers(inputs).measures, _answers(inputs).typical_fit
    poor = (measures.fit[people] < _POOR_FIT * typical) & (typical >= _SHARED_PATTERN)
    yield Observation(ReasonKind.UNRELATED, Finding.POOR_FIT, poor, {"n": measures.answered[people]})


def _long_run(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield from long_run(inputs, people, _answers(inputs).measures.longest[people])


def _may_be_called_random(answered: np.ndarray, repeated: np.ndarray) -> Flags:
    """Runs of one answer can be as unexpected as random clicking, but do not look like it."""
    return (answered >= _FEWEST_RANDOM) & (repeated <= _MOSTLY * answered)


def _tails(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    style, onset = _answers(inputs).style[people], _answers(inputs).onset(people)
    gave_up = onset >= 0
    survey = inputs.survey.people(people[gave_up])
    seen = survey.as_seen(survey.answers)
    later = np.arange(1, seen.shape[1]) > onset[gave_up, None]
    times, answered = np.zeros((2, len(people)))
    times[gave_up], answered[gave_up] = (later & repeats(seen)).sum(1), (later & (seen[:, 1:] >= 0)).sum(1)
    numbers: Numbers = {"item": inputs.onset_items(people), "n": answered}
    random = (style == Style.RANDOM_TAIL) & _may_be_called_random(answered, times)
    straight = (style == Style.STRAIGHT_TAIL) & (times > _MOSTLY * answered)
    yield Observation(ReasonKind.GAVE_UP, Finding.RANDOM_FROM, random, numbers)
    yield Observation(ReasonKind.GAVE_UP, Finding.STRAIGHT_FROM, straight, numbers | {"times": times})


def _style(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    style, measures = _answers(inputs).style[people], _answers(inputs).measures
    answered, survey = measures.answered[people], inputs.survey
    yield Observation(ReasonKind.PATTERN, Finding.CYCLE, style == Style.PATTERN, {"n": measures.cycle[people]})
    random = style == Style.RANDOM
    chosen = survey.people(people[random])
    random[random] = _may_be_called_random(answered[random], repeats(chosen.as_seen(chosen.answers)).sum(1))
    yield Observation(ReasonKind.UNRELATED, Finding.RANDOM, random, {"n": answered})
    near = near_the_middle(survey.answers[people], survey.categories)
    middle = (style == Style.MIDDLE) & (near >= _MOSTLY * answered)
    yield Observation(ReasonKind.PATTERN, Finding.MIDDLE, middle, {"times": near, "n": answered})
    yield from long_run(inputs, people, np.where(style == Style.STRAIGHT, measures.longest[people], 0))


def _unusual(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    measures = _answers(inputs).measures
    rare, answered = measures.rare[people], measures.answered[people]
    many = rare >= np.maximum(_FEWEST_RARE, _SMALLEST_RARE_SHARE * answered)
    yield Observation(ReasonKind.UNUSUAL, Finding.RARE_ANSWERS, many, {"rare": rare, "n": answered})


def _copied(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    answers = _answers(inputs)
    assert answers.blatancy is not None
    numbers: Numbers = {"n": answers.measures.answered[people], "rows": answers.blatancy.copies[people]}
    yield Observation(ReasonKind.COPIED, Finding.COPIED, answers.blatancy.copied[people], numbers)


_MISFIT: Cause = (_contradiction, _sameness, _poor_fit, _unusual)
BLATANT: Cause = (_copied, _tails, _style, finished_early, *_MISFIT)
"""For those who stand above the threshold whatever their features."""

DEFAULT_CAUSES: dict[Cause, tuple[str, ...]] = {
    (_tails, _style, _sameness, _contradiction): ("drifting", "lapses", "style", "common_style"),
    _MISFIT: ("misfit", "likeness", "unrelated", "resemblance"),
    (_contradiction,): ("contradiction",),
    (_long_run,): ("repetition", "long_run"),
    (_unusual,): ("unpopular",),
    (finished_early, quick_page): ("haste", "speed", "hurried", "fastest_page"),
    (quick_page,): ("unevenness", "uneven_pace"),
    (total_time,): ("slow",),
}
"""With the released features' names too."""
