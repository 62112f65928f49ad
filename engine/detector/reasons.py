"""Why a person scored as they did: the features that raised their score most, in their own numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.detector.inputs import Inputs
from engine.detector.model import Method
from engine.detector.scoring import Scores
from engine.features.blind import Style
from engine.features.evidence import Evidence
from engine.language import _, shortened, spoken_time

MOST_REASONS = 3
_MINOR = 0.15
"""A cause that moved the score by less than this share of the main one is not worth a sentence."""


class Kind(StrEnum):
    UNRELATED = "unrelated"
    SAME_ANSWER = "same_answer"
    PATTERN = "pattern"
    GAVE_UP = "gave_up"
    LAPSES = "lapses"
    UNUSUAL = "unusual"
    RESEMBLANCE = "resemblance"
    FAST = "fast"
    PACE = "pace"

    @property
    def label(self) -> str:
        return {
            "unrelated": _("Answers unrelated to the questions"),
            "same_answer": _("The same answer again and again"),
            "pattern": _("A mechanical pattern"),
            "gave_up": _("Gave up partway"),
            "lapses": _("Stretches of inattention"),
            "unusual": _("Unusual answers"),
            "resemblance": _("Answers like those of other doubtful people"),
            "fast": _("Too fast"),
            "pace": _("Uneven or very slow pace"),
        }[self.value]


class Reason(NamedTuple):
    kind: Kind
    text: str


@dataclass(slots=True)
class _Person:
    inputs: Inputs
    index: int
    item_names: list[str]

    @property
    def evidence(self) -> Evidence:
        assert self.inputs.evidence is not None
        return self.inputs.evidence

    def value(self, feature: str) -> float:
        return float(self.inputs.features[feature][self.index])

    def window_answers(self) -> Ints:
        answers = self.inputs.survey.answers[self.index, self.inputs.window]
        return answers[answers >= 0]


def reasons_for(scores: Scores, people: Ints, item_names: list[str]) -> list[list[Reason]]:
    """Up to three for each of `people`, strongest first. A feature whose sentence would not be true is passed over."""
    names = scores.model.method.features
    causes = _PAPER_CAUSES if scores.model.method == Method.PAPER else _DEFAULT_CAUSES
    sentences = list(causes)
    grouping = np.array([[name in causes[sentence] for sentence in sentences] for name in names], float)
    raised = scores.contributions(people) @ grouping
    found = []
    for index, amounts, order in zip(people.tolist(), raised.tolist(), np.argsort(-raised, 1).tolist(), strict=True):
        person = _Person(scores.inputs, index, item_names)
        reasons: dict[Kind, Reason] = {}
        least = 0.0
        for cause in order:
            if amounts[cause] <= least or len(reasons) == MOST_REASONS:
                break
            if reason := sentences[cause](person):
                reasons.setdefault(reason.kind, reason)
                least = least or _MINOR * amounts[cause]
        found.append(list(reasons.values()))
    return found


def onset_item(inputs: Inputs, index: int) -> int | None:
    """The item at which a person gave up, if they did."""
    if inputs.evidence is None or (seen := int(inputs.evidence.onset[index])) < 0:
        return None
    return seen if inputs.survey.order is None else int(inputs.survey.order[index, seen])


def _unrelated(person: _Person) -> Reason | None:
    fit, typical = float(person.evidence.measures.fit[person.index]), person.evidence.typical_fit
    if fit >= typical:
        return None
    if fit < 0.25:
        text = _("answers ignore the questions (consistency {fit}%, typical {typical}%)")
    else:
        text = _("answers fit together poorly (consistency {fit}%, typical {typical}%)")
    return Reason(Kind.UNRELATED, text.format(fit=round(100 * max(fit, 0)), typical=round(100 * typical)))


def _same_answer(times: int) -> Reason | None:
    return (
        Reason(Kind.SAME_ANSWER, _("gave the same answer {n} times in a row").format(n=times)) if times >= 5 else None
    )


def _long_run(person: _Person) -> Reason | None:
    return _same_answer(int(person.evidence.measures.longest[person.index]))


def _style(person: _Person) -> Reason | None:
    style, measures = person.evidence.style[person.index], person.evidence.measures
    answered = int(measures.answered[person.index])
    if (item := onset_item(person.inputs, person.index)) is not None:
        if style == Style.RANDOM_TAIL:
            text = _("answers look random from “{item}” on (rating {place} of {items})")
        else:
            text = _("mostly repeated the last answer from “{item}” on (rating {place} of {items})")
        place = int(person.evidence.onset[person.index]) + 1
        return Reason(
            Kind.GAVE_UP,
            text.format(item=shortened(person.item_names[item], 30), place=place, items=len(person.item_names)),
        )
    if style == Style.PATTERN:
        return Reason(
            Kind.PATTERN,
            _("repeated a pattern of {n} answers over and over").format(n=int(measures.cycle[person.index])),
        )
    if style == Style.RANDOM:
        return Reason(Kind.UNRELATED, _("all {n} answers together look like random clicking").format(n=answered))
    if style == Style.MIDDLE:
        survey = person.inputs.survey
        answers, top = survey.answers[person.index], survey.categories - 1
        near = np.count_nonzero(np.abs(2 * answers.astype(int) - top) * 2 <= top)
        text = _("kept to the middle of the scale whatever the question ({near} of {n} answers)")
        return Reason(Kind.PATTERN, text.format(near=near, n=answered))
    return _long_run(person) if style == Style.STRAIGHT else None


def _lapses(person: _Person) -> Reason | None:
    if person.evidence.onset[person.index] >= 0:
        return _style(person)
    measures = person.evidence.measures
    answered = int(measures.answered[person.index])
    lapsed = round(float(measures.lapse[person.index]) * answered)
    text = _("seems not to have read about {lapsed} of {n} questions")
    return Reason(Kind.LAPSES, text.format(lapsed=lapsed, n=answered)) if lapsed >= 2 else None


def _unpopular(person: _Person) -> Reason | None:
    measures = person.evidence.measures
    rare, answered = int(measures.rare[person.index]), int(measures.answered[person.index])
    text = _("chose an answer that under 1 in 10 attentive people chose on {rare} of {n} questions")
    return Reason(Kind.UNUSUAL, text.format(rare=rare, n=answered)) if rare >= max(3, 0.15 * answered) else None


def _resemblance(person: _Person) -> Reason | None:
    text = _("answers are more like the doubtful respondents' than {share}% of people's are")
    share = int(100 * person.evidence.resemblance_rank[person.index])
    return Reason(Kind.RESEMBLANCE, text.format(share=share)) if share >= 70 else None


def _total_time(person: _Person) -> Reason | None:
    pace = person.inputs.pace
    seconds = float(pace.seconds[person.index])
    if not (seconds < 0.85 * pace.median or seconds > 1.5 * pace.median):
        return None
    times = {"own": spoken_time(seconds), "median": spoken_time(pace.median)}
    if seconds < pace.median:
        return Reason(Kind.FAST, _("finished in {own}, where the median is {median}").format(**times))
    return Reason(Kind.PACE, _("took {own}, where the median is {median}").format(**times))


def _fast(person: _Person) -> Reason | None:
    reason = _total_time(person)
    return reason if reason and reason.kind == Kind.FAST else _fastest_page(person)


def _fastest_page(person: _Person) -> Reason | None:
    pace = person.inputs.pace
    own, median = float(pace.page_seconds[person.index]), float(pace.page_median[person.index])
    if not own < 0.7 * median:
        return None
    text = _("spent {own} on a page where the median is {median}")
    return Reason(Kind.FAST, text.format(own=spoken_time(own), median=spoken_time(median)))


def _window_run(person: _Person) -> Reason | None:
    return _same_answer(round(person.value("LS") * len(person.window_answers())))


def _few_categories(person: _Person) -> Reason | None:
    answers = person.window_answers()
    if not 1 < (used := len(set(answers.tolist()))) <= 3:
        return None
    return Reason(
        Kind.PATTERN, _("used only {used} different answers on {n} questions").format(used=used, n=len(answers))
    )


def _adjacent(person: _Person) -> Reason | None:
    steps = np.abs(np.diff(person.window_answers()))
    text = _("moved just one step from the last answer {n} times out of {steps}")
    return (
        Reason(Kind.PATTERN, text.format(n=int((steps == 1).sum()), steps=len(steps)))
        if (steps == 1).mean() >= 0.5
        else None
    )


def _outlying(feature: str, far: Callable[[], str], near: Callable[[], str]) -> Callable[[_Person], Reason | None]:
    """The forest takes both ends of a distance as signs: erratic answers, and a straight line down the middle."""

    def sentence(person: _Person) -> Reason | None:
        values = person.inputs.features[feature][:: 1 + len(person.inputs.people) // 2_000]
        above, below = (
            int(100 * share.mean()) for share in (values < person.value(feature), values > person.value(feature))
        )
        return Reason(Kind.UNUSUAL, far().format(share=above) if above >= below else near().format(share=below))

    return sentence


_DEFAULT_CAUSES: dict[Callable[[_Person], Reason | None], tuple[str, ...]] = {
    _style: ("style", "common_style"),
    _unrelated: ("unrelated",),
    _lapses: ("lapses",),
    _long_run: ("long_run",),
    _unpopular: ("unpopular",),
    _resemblance: ("resemblance",),
    _fast: ("hurried", "fastest_page"),
    _fastest_page: ("uneven_pace",),
    _total_time: ("slow",),
}
_PAPER_CAUSES: dict[Callable[[_Person], Reason | None], tuple[str, ...]] = {
    _window_run: ("LS",),
    _few_categories: ("R2C", "R3C"),
    _adjacent: ("AC", "MAC"),
    _total_time: ("time",),
    _outlying(
        "maha",
        lambda: _("a more unusual combination of answers than {share}% of people"),
        lambda: _("a flatter, more average set of answers than {share}% of people"),
    ): ("maha", "maha_p"),
    _outlying(
        "maha2",
        lambda: _("answered two closely related questions more oddly than {share}% of people"),
        lambda: _("answered two closely related questions nearer the average than {share}% of people"),
    ): ("maha2", "maha2_p"),
    _outlying(
        "absdevi",
        lambda: _("further from the average answers than {share}% of people"),
        lambda: _("closer to the average answers than {share}% of people"),
    ): ("absdevi",),
}
