"""The sentences that say why a person scored as they did."""

from functools import cache
from typing import NamedTuple

from engine.base.arrays import Ints
from engine.base.language import _, shortened, spoken_time
from engine.detector.findings import Finding, ReasonKind
from engine.detector.reasons import NO_FACT, Fact, facts_behind
from engine.detector.scoring import Scores
from engine.mapping.survey import Survey

_NAME_LENGTH = 70
"""Enough for most statements, which are the evidence."""


class Reason(NamedTuple):
    kind: ReasonKind
    """A stable key."""
    label: str
    """The kind in words, to count reasons under."""
    text: str


def reasons(scores: Scores, people: Ints, names: list[str]) -> list[list[Reason]]:
    """Up to three for each of `people`, who are places in `scores.probability`. `names` are the rating items'."""
    sentences, labels, facts = _sentences(), _labels(), facts_behind(scores, people)

    @cache
    def field(name: str, number: int) -> str | int:
        return _field(name, number, names, scores.inputs.survey)

    def worded(fact: Fact) -> Reason:
        fields = {name: field(name, number) for name, number in zip(fact.names, fact.numbers, strict=True)}
        return Reason(fact.kind, labels[fact.kind], sentences[fact.finding].format(**fields))

    said = {place: worded(facts.listed[place]) for place in set(facts.places[facts.places != NO_FACT].tolist())}
    return [[said[place] for place in own if place != NO_FACT] for own in facts.places.tolist()]


def _field(name: str, number: int, item_names: list[str], survey: Survey) -> str | int:
    if name in ("item", "other_item"):
        return shortened(item_names[number], _NAME_LENGTH)
    if name == "page":
        return shortened(survey.pages[number].timer, _NAME_LENGTH)
    return spoken_time(number) if name in ("own", "median") else number


def _labels() -> dict[ReasonKind, str]:
    return {
        ReasonKind.UNRELATED: _("Answers unrelated to the questions"),
        ReasonKind.SAME_ANSWER: _("The same answer again and again"),
        ReasonKind.PATTERN: _("A mechanical pattern"),
        ReasonKind.GAVE_UP: _("Gave up partway"),
        ReasonKind.CONTRADICTION: _("Answers that do not go together"),
        ReasonKind.COPIED: _("One of many copies"),
        ReasonKind.UNUSUAL: _("Unusual answers"),
        ReasonKind.FAST: _("Too fast"),
        ReasonKind.PAGE: _("A hurried page"),
        ReasonKind.SLOW: _("Very slow"),
    }


def _sentences() -> dict[Finding, str]:
    return {
        Finding.POOR_FIT: _("the {n} answers show little of the pattern that other people's answers share"),
        Finding.RANDOM: _("all {n} answers together look like random clicking"),
        Finding.LONG_RUN: _("gave the same answer {n} times in a row"),
        Finding.LONG_RUN_ACROSS: _("chose the same position on the scale {n} times in a row"),
        Finding.EARLY_FOR_FEWER: _("took {own} for {n} ratings, where the median is {median} for {usual}"),
        Finding.CYCLE: _("repeated a pattern of {n} answers over and over"),
        Finding.MIDDLE: _("kept to the middle half of the scale on {times} of {n} ratings"),
        Finding.RANDOM_FROM: _("the {n} answers after “{item}” look like random clicking"),
        Finding.STRAIGHT_FROM: _("repeated the previous answer on {times} of the {n} ratings after “{item}”"),
        Finding.ONE_ANSWER: _("chose the same point of the scale on {times} of {n} ratings"),
        Finding.OPPOSITES_ALIKE: _(
            "chose the same side of the scale for “{item}” and “{other_item}”, which others tend to answer in "
            "opposite ways"
        ),
        Finding.LIKES_APART: _(
            "gave opposite answers to “{item}” and “{other_item}”, which others tend to answer alike"
        ),
        Finding.COPIED: _("is one of {rows:,} rows whose {n} answers are the same or nearly the same"),
        Finding.RARE_ANSWERS: _("chose an answer that under 1 in 10 attentive people chose on {rare} of {n} questions"),
        Finding.FINISHED_EARLY: _("finished in {own}, where the median is {median}"),
        Finding.FINISHED_LATE: _("took {own}, where the median is {median}"),
        Finding.QUICK_PAGE: _("spent {own} on the page timed by “{page}”, where the median is {median}"),
        Finding.FEW_CATEGORIES: _("used only {used} different answers on {n} questions"),
        Finding.SINGLE_STEPS: _("moved just one step from the last answer {n} times out of {steps}"),
        Finding.ODD_COMBINATION: _("a more unusual combination of answers than {share}% of people"),
        Finding.FLAT_COMBINATION: _("a flatter, more average set of answers than {share}% of people"),
        Finding.ODD_PAIR: _("answered two closely related questions more oddly than {share}% of people"),
        Finding.FLAT_PAIR: _("answered two closely related questions nearer the average than {share}% of people"),
        Finding.FAR_FROM_AVERAGE: _("further from the average answers than {share}% of people"),
        Finding.NEAR_AVERAGE: _("closer to the average answers than {share}% of people"),
    }
