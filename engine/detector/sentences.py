"""What each feature has to say about a person, in their own numbers."""

from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.language import _, shortened, spoken_time
from engine.detector.inputs import Inputs
from engine.features.answer_features import Evidence
from engine.features.careless_styles import Style


class ReasonKind(StrEnum):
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
    kind: ReasonKind
    text: str


class Statements:
    """One cause's sentences about some people. For each of them, the first that is true stands."""

    def __init__(self, inputs: Inputs, people: Ints, item_names: list[str]) -> None:
        self.inputs, self.people, self.item_names = inputs, people, item_names
        self.reasons = np.full(len(people), None, object)
        self.kinds = np.zeros(len(people), int)
        """A bit for each `ReasonKind`; 0 where nothing is true."""

    @property
    def evidence(self) -> Evidence:
        assert self.inputs.evidence is not None
        return self.inputs.evidence

    def measure(self, name: str) -> Any:
        return getattr(self.evidence.measures, name)[self.people]

    def window_answers(self) -> list[list[int]]:
        rows = self.inputs.survey.answers[self.people][:, self.inputs.window].tolist()
        return [[answer for answer in row if answer >= 0] for row in rows]

    def say(self, kind: ReasonKind, true: Flags, text: str | Callable[..., str], **facts: np.ndarray) -> None:
        """Each fact has a whole number for each person. People with the same facts share a sentence."""
        rows = np.flatnonzero(true & (self.kinds == 0))
        word = text.format if isinstance(text, str) else text
        own = list(zip(*(values[rows].astype(int).tolist() for values in facts.values()), strict=True))
        worded = {each: Reason(kind, word(**dict(zip(facts, each, strict=True)))) for each in set(own)}
        self.reasons[rows] = np.fromiter(map(worded.get, own), object, len(own))
        self.kinds[rows] = _BITS[kind]


Cause = Callable[[Statements], None]
_BITS = {kind: 1 << number for number, kind in enumerate(ReasonKind)}


def _unrelated(about: Statements) -> None:
    fit, typical = about.measure("fit").astype(float), about.evidence.typical_fit
    shown = {"fit": np.round(100 * np.maximum(fit, 0)), "typical": np.full(len(fit), round(100 * typical))}
    for below, text in (
        (min(typical, 0.25), _("answers ignore the questions (consistency {fit}%, typical {typical}%)")),
        (typical, _("answers fit together poorly (consistency {fit}%, typical {typical}%)")),
    ):
        about.say(ReasonKind.UNRELATED, fit < below, text, **shown)


def _same_answer(about: Statements, times: Ints | Floats) -> None:
    about.say(ReasonKind.SAME_ANSWER, times >= 5, _("gave the same answer {n} times in a row"), n=times)


def _long_run(about: Statements) -> None:
    _same_answer(about, about.measure("longest"))


def _gave_up(about: Statements) -> None:
    onset, names = about.evidence.onset[about.people], about.item_names

    def sentence(random: int, item: int, place: int) -> str:
        if random:
            text = _("answers look random from “{item}” on (rating {place} of {items})")
        else:
            text = _("mostly repeated the last answer from “{item}” on (rating {place} of {items})")
        return text.format(item=shortened(names[item], 30), place=place, items=len(names))

    random = about.evidence.style[about.people] == Style.RANDOM_TAIL
    item = about.inputs.onset_items(about.people)
    about.say(ReasonKind.GAVE_UP, onset >= 0, sentence, random=random, item=item, place=onset + 1)


def _style(about: Statements) -> None:
    _gave_up(about)
    style, answered, survey = about.evidence.style[about.people], about.measure("answered"), about.inputs.survey
    text = _("repeated a pattern of {n} answers over and over")
    about.say(ReasonKind.PATTERN, style == Style.PATTERN, text, n=about.measure("cycle"))
    text = _("all {n} answers together look like random clicking")
    about.say(ReasonKind.UNRELATED, style == Style.RANDOM, text, n=answered)
    middle, near, top = style == Style.MIDDLE, np.zeros(len(style)), survey.categories - 1
    near[middle] = np.count_nonzero(np.abs(2 * survey.answers[about.people[middle]].astype(int) - top) * 2 <= top, 1)
    text = _("kept to the middle of the scale whatever the question ({near} of {n} answers)")
    about.say(ReasonKind.PATTERN, middle, text, near=near, n=answered)
    _same_answer(about, about.measure("longest") * (style == Style.STRAIGHT))


def _lapses(about: Statements) -> None:
    _gave_up(about)
    answered = about.measure("answered")
    lapsed = np.round(about.measure("lapse") * answered)
    text = _("seems not to have read about {lapsed} of {n} questions")
    about.say(ReasonKind.LAPSES, lapsed >= 2, text, lapsed=lapsed, n=answered)


def _unpopular(about: Statements) -> None:
    rare, answered = about.measure("rare"), about.measure("answered")
    text = _("chose an answer that under 1 in 10 attentive people chose on {rare} of {n} questions")
    about.say(ReasonKind.UNUSUAL, rare >= np.maximum(3, 0.15 * answered), text, rare=rare, n=answered)


def _resemblance(about: Statements) -> None:
    text = _("answers are more like the doubtful respondents' than {share}% of people's are")
    share = 100 * about.evidence.resemblance_rank(about.people)
    about.say(ReasonKind.RESEMBLANCE, share >= 70, text, share=share)


def _times(about: Statements, kind: ReasonKind, true: Flags, text: str, own: Floats, median: Floats | float) -> None:
    def sentence(own: int, median: int) -> str:
        return text.format(own=spoken_time(own), median=spoken_time(median))

    about.say(kind, true, sentence, own=np.round(own), median=np.full(len(own), np.round(median)))


def _finished_early(about: Statements) -> None:
    seconds, median = about.inputs.pace.seconds[about.people], about.inputs.pace.median
    text = _("finished in {own}, where the median is {median}")
    _times(about, ReasonKind.FAST, seconds < 0.85 * median, text, seconds, median)


def _total_time(about: Statements) -> None:
    _finished_early(about)
    seconds, median = about.inputs.pace.seconds[about.people], about.inputs.pace.median
    _times(
        about, ReasonKind.PACE, seconds > 1.5 * median, _("took {own}, where the median is {median}"), seconds, median
    )


def _fastest_page(about: Statements) -> None:
    own, median = about.inputs.pace.page_seconds[about.people], about.inputs.pace.page_median[about.people]
    _times(
        about, ReasonKind.FAST, own < 0.7 * median, _("spent {own} on a page where the median is {median}"), own, median
    )


def _fast(about: Statements) -> None:
    _finished_early(about)
    _fastest_page(about)


def _window_run(about: Statements) -> None:
    answered = np.array([len(answers) for answers in about.window_answers()])
    _same_answer(about, np.round(about.inputs.features["LS"][about.people] * answered))


def _few_categories(about: Statements) -> None:
    used, answered = np.array([(len(set(answers)), len(answers)) for answers in about.window_answers()]).T
    text = _("used only {used} different answers on {n} questions")
    about.say(ReasonKind.PATTERN, (used > 1) & (used <= 3), text, used=used, n=answered)


def _adjacent(about: Statements) -> None:
    moves = [[abs(a - b) for a, b in pairwise(answers)] for answers in about.window_answers()]
    single, steps = np.array([(own.count(1), len(own)) for own in moves]).T
    text = _("moved just one step from the last answer {n} times out of {steps}")
    about.say(ReasonKind.PATTERN, 2 * single >= steps, text, n=single, steps=steps)


def _outlying(feature: str, far: Callable[[], str], near: Callable[[], str]) -> Cause:
    """The forest takes both ends of a distance as signs: erratic answers, and a straight line down the middle."""

    def cause(about: Statements) -> None:
        values = about.inputs.features[feature]
        sample, own = np.sort(values[:: 1 + len(values) // 2_000]), values[about.people]
        counts = np.searchsorted(sample, own), len(sample) - np.searchsorted(sample, own, "right")
        above, below = ((100 * (count / len(sample))).astype(int) for count in counts)
        about.say(ReasonKind.UNUSUAL, above >= below, far(), share=above)
        about.say(ReasonKind.UNUSUAL, above < below, near(), share=below)

    return cause


DEFAULT_CAUSES: dict[Cause, tuple[str, ...]] = {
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
PAPER_CAUSES: dict[Cause, tuple[str, ...]] = {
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
