"""A check's right answers, and whether they are certain.

They are certain if the wording and most people's answer agree, or if the check is an instruction and four in five
gave one answer, whatever its code. Every other guess carries a doubt, and counts only once the user confirms it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from engine.mapping.answers import MAX_CATEGORIES, answers_in
from engine.mapping.cells import code_and_label, code_text, key_of, number_of
from engine.mapping.checks import LEFT_BLANK, check_options
from engine.mapping.checks_phrases import pattern_source, plain_text
from engine.mapping.checks_wording import Headings, Wording, own_words, plain_heading, read_wording
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.words import places, spaced, word_list
from engine.tables.table import Column

NEARLY_EVERYONE = 0.8
# A slider cannot be set exactly, above all on a phone.
_SLIDER_PLAY = 2
# In a longer heading, "check" or "attention" is the topic and not the kind of question.
_NAME_WORDS, _NAME_LETTERS = 4, 40


@dataclass(frozen=True, eq=False)
class Question:
    """One column, seen as a possible check."""

    headings: Headings
    columns: list[Column]
    position: int

    @property
    def column(self) -> Column:
        return self.columns[self.position]

    @cached_property
    def options(self) -> dict[str, int]:
        return check_options(self.column)

    @property
    def commonest(self) -> tuple[str, ...]:
        return tuple(self.options)[:1]

    def share(self, answers: tuple[str, ...]) -> float:
        if answers == (LEFT_BLANK,):
            return 1 - sum(self.options.values()) / max(len(self.column.codes), 1)
        return sum(self.options[answer] for answer in answers) / max(sum(self.options.values()), 1)

    def label(self, option: str) -> str:
        """An option's words, from its cell or the codebook; empty for a bare code."""
        labels = self.column.codebook.value_labels if self.column.codebook else {}
        return code_and_label(plain_text(labels.get(option, option)))[1]

    @cached_property
    def by_form(self) -> dict[str, str]:
        """The option that each piece of wording would name. A cell may hold a code and several languages."""
        forms: dict[str, str] = {}
        for option in reversed(self.options):
            code = code_and_label(key_of(option))[0]
            names = [*re.split(r" [|/] ", self.label(option)), "" if code is None else code_text(code)]
            forms.update(dict.fromkeys(filter(None, [*names, plain_text(option)]), option))
        return forms

    @cached_property
    def text(self) -> str:
        """Columns side by side that differ only in a number may be one instruction, given several times."""
        own = own_words(self.headings, self.position)
        if re.search(r"[^\W\d]", own) or self.share(self.commonest) < NEARLY_EVERYONE:
            return own
        return plain_heading(*self.headings[self.position])

    @cached_property
    def wording(self) -> Wording:
        return read_wording(self.text, self._forms())

    def _forms(self) -> Iterator[str]:
        """Of a short list of options. They are worked out only if the heading has words that could name one."""
        if self.text and len(self.column.texts) < 1_000:
            yield from self.by_form

    @cached_property
    def name(self) -> str:
        """The column's name as words; empty if it is a whole sentence."""
        name = spaced(self.headings[self.position][0])
        return name if len(name.split()) <= _NAME_WORDS and len(name) <= _NAME_LETTERS else ""

    def named(self, kind: str) -> bool:
        return _name_pattern(kind).search(self.name) is not None

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """The options that the wording asks for, as far as the file holds them."""
        if self.wording.asked == (LEFT_BLANK,):
            return self.wording.asked
        asked = [self._option_for(answer) for answer in self.wording.asked]
        return tuple(dict.fromkeys(near for option in asked if option for near in self._within_play(option)))

    def _option_for(self, answer: str) -> str | None:
        code, words = code_and_label(answer)
        return (
            self.by_form.get(answer)
            or self.by_form.get(words)
            or self.by_form.get("" if code is None else code_text(code))
        )

    def _within_play(self, option: str) -> list[str]:
        numbers = {each: number for each in self.options if (number := number_of(key_of(each))) is not None}
        if option not in numbers or "slider" not in self.text or max(numbers.values()) <= 2 * MAX_CATEGORIES:
            return [option]
        return [each for each, number in numbers.items() if abs(number - numbers[option]) <= _SLIDER_PLAY]

    @property
    def asks_in_words(self) -> bool:
        return any(number_of(answer) is None for answer in self.wording.asked) and any(
            self.label(option) for option in self.asked
        )

    @property
    def is_instruction(self) -> bool:
        named = (self.named("plain") or self.named("weak")) and not self.named("unrelated")
        return bool(self.wording.asked) or (self.wording.commands and named and not self.wording.unrelated)


@cache
def _name_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(pattern_source(word_list("checks")["names"][kind]))


def right_answers(headings: Headings, columns: list[Column], position: int) -> tuple[tuple[str, ...], Doubts]:
    """The likely right answers, and any doubt about them."""
    question = Question(headings, columns, position)
    commonest, asked = question.commonest, question.asked
    if asked and question.share(asked) > 0.5:
        return asked, ()
    if question.wording.truth is not None and (side := _side(question, question.wording.truth)):
        if question.share(side) > 0.5:
            return side, ()
        if side := _side(question, not question.wording.truth):
            return side, doubt_of(DoubtKey.SAME_SIDE, *side)
    # A code may differ from the number shown on the screen, but words mean what they say.
    if asked and (asked == (LEFT_BLANK,) or question.asks_in_words):
        return asked, doubt_of(DoubtKey.FEW_GAVE_THE_ASKED, *asked)
    if question.is_instruction and len(question.wording.asked) < 2 and question.share(commonest) >= NEARLY_EVERYONE:
        return commonest, ()
    if question.share(commonest) <= 0.5:
        return (), doubt_of(DoubtKey.NO_COMMON_ANSWER)
    if asked:
        return commonest, doubt_of(DoubtKey.ASKED_FOR_ANOTHER, asked[0], *commonest)
    if not question.is_instruction and len(side := _leaning(question)) > 1:
        return side, doubt_of(DoubtKey.SAME_SIDE, *side)
    return commonest, doubt_of(DoubtKey.COMMONEST_ANSWER, *commonest)


def _side(question: Question, high: bool) -> tuple[str, ...]:
    """The answers on one side of the scale's middle: those that agree, or those that disagree."""
    placed = _places(question)
    return tuple(option for option, place in placed.items() if (place > 0 if high else place < 0))


def _places(question: Question) -> dict[str, float]:
    """Each option's distance from the middle of its scale."""
    options = list(question.options)
    by_label = places(tuple(question.label(option) for option in options))
    if options and None not in by_label:
        return {option: place or 0 for option, place in zip(options, by_label, strict=True)}
    codes = {option: code for option in options if (code := code_and_label(key_of(option))[0]) is not None}
    if len(codes) < len(options) or not codes:
        return {}
    # Hardly anyone uses the far end of a check's scale, so its neighbours show how long that is.
    scale = set(codes.values())
    for column in question.columns[max(question.position - 1, 0) : question.position + 2]:
        if (answers := answers_in(column)) and set(codes.values()) <= {*answers.codes, *answers.declared}:
            scale |= {*answers.codes, *answers.declared} if len(answers.codes) <= MAX_CATEGORIES else set()
    if len(scale) < 3:
        return {}  # Yes and no are coded 1 and 2 as often as 1 and 0.
    return {option: code - (min(scale) + max(scale)) / 2 for option, code in codes.items()}


def _leaning(question: Question) -> tuple[str, ...]:
    """Without its wording, a bogus item shows as answers that crowd one end and the points beside it."""
    placed = _places(question)
    (commonest,) = question.commonest
    if not placed.get(commonest):
        return ()
    side = _side(question, placed[commonest] > 0)
    if question.named("bogus"):
        return side
    counts = sorted(question.options.values(), reverse=True)
    runner_up = tuple(question.options)[1:2]
    stands_out = len(counts) > 2 and counts[1] > 3 * counts[2] and question.share(runner_up) > 0.1
    at_the_end = abs(placed[commonest]) == max(map(abs, placed.values()))
    return side if at_the_end and stands_out and runner_up[0] in side else ()
