"""What a question's wording says: that it checks attention, which answer to give, or something absurd."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.mapping.checks import LEFT_BLANK
from engine.mapping.checks_phrases import Phrases, languages_for, plain_text, says
from engine.mapping.words import spaced

Headings = Sequence[tuple[str, str]]
"""Each column's name and label."""

_LIST = "checks"
_OPENING, _CLOSING = "\"'“„«»「『‘‚【<", "\"'”“»«」』’‘】>"
_QUOTED = (
    rf"(?<![a-z])[{_OPENING}] ?((?:[^{_OPENING}{_CLOSING}]|(?<=\w)'(?=\w)){{1,60}}?)[ .,]*[{_CLOSING}](?!(?<=')[a-z])"
)
_PAUSE = r"[\s:,*(\['=-]"
# "1 to 5" and "1-5" are ranges.
_NUMBER = r"(?<![\d.,-])-?\d{1,3}(?!\d|[.,]\d| ?(?:[-~/]|to|bis|à|a) ?\d)"
_QUESTION_CODE = re.compile(r"^[a-z]{0,4}\d[\w.]*[、.):]? ?(?=\D)")
_UP_TO_LAST_BREAK = re.compile(r".*(?: - |[?:.]-|[?:.!] |[。—\[])")
_NEIGHBOURS = 3
# An instruction that gives no reason is one short sentence. In a longer text, it may be a hint on how to answer.
_BARE_INSTRUCTION_LETTERS = 25


@dataclass(frozen=True)
class Wording:
    purpose: bool = False
    """It says that attention is being checked."""
    asked: tuple[str, ...] = ()
    """The answers that it tells everyone to give."""
    commands: bool = False
    """It is a short order to choose something, which may be an answer that the word lists lack."""
    truth: bool | None = None
    """For a bogus item: whether it is true of everyone, or of no one."""
    unrelated: bool = False


def own_words(headings: Headings, position: int) -> str:
    """A column's wording without the question above its grid, which makes none of the rows a check."""
    around = range(max(position - _NEIGHBOURS, 0), min(position + _NEIGHBOURS + 1, len(headings)))
    own = plain_heading(*headings[position])
    shared = sorted(
        (_common_start(own, plain_heading(*headings[other])) for other in around if other != position), key=len
    )
    if len(shared) < 2:
        return own
    if shared[-2] == own:
        return ""
    above = _UP_TO_LAST_BREAK.match(shared[-2])
    return own[above.end() :].strip(" []") if above else own


def _common_start(one: str, other: str) -> str:
    return one[: len(list(takewhile(bool, map(str.__eq__, one, other))))]


def plain_heading(name: str, label: str) -> str:
    text = label or name
    if text.isascii() and " " not in text:
        return spaced(text)
    return _QUESTION_CODE.sub("", plain_text(text))


def read_wording(text: str, answers: Iterable[str] = ()) -> Wording:
    """`answers` are the ways in which the wording might name the column's answers, as plain text."""
    if text.isascii() and len(re.findall("[a-z]{2,}", text)) < 2:
        return Wording()
    languages = languages_for(_LIST, text)
    unrelated = says(_LIST, "unrelated", text)
    purpose = any(language["purpose"].search(language["unrelated"].sub("", text)) for language in languages)
    named = sorted((answer for answer in answers if answer in text and not answer.isdecimal()), key=len, reverse=True)
    asked = next(filter(None, (_asked(text, language, named, purpose) for language in languages)), ())
    return Wording(
        purpose,
        asked if purpose or not unrelated else (),
        says(_LIST, "command", text),
        False if says(_LIST, "false", text) else True if says(_LIST, "true", text) else None,
        unrelated,
    )


def _asked(text: str, language: Phrases, named: list[str], purpose: bool) -> tuple[str, ...]:
    if blank := language["blank"].search(text):
        return (LEFT_BLANK,) if purpose or _holds_for_everyone(text, blank, language) else ()
    if not language["verb"].search(text) and not language["verb_after"].search(text):
        return ()
    found = [each for pattern in _instructions(text, language, named, purpose) for each in pattern.finditer(text)]
    if not found:
        return ()
    # "Do not select 5, but select 2" ends with the answer to give.
    last = max(found, key=lambda each: each.end())
    answers = tuple(_unquoted(answer) for answer in (last["other"], last["answer"]) if answer)
    if purpose:
        return answers
    one_answer = len(answers) == 1 and len({_unquoted(each["answer"]) for each in found}) == 1
    return (
        answers
        if one_answer and _is_an_order(text, last, language, named) and _holds_for_everyone(text, last, language)
        else ()
    )


def _instructions(text: str, language: Phrases, named: list[str], purpose: bool) -> list[re.Pattern[str]]:
    """A verb and then an answer, and an answer and then a verb."""
    words = language.bounded("|".join(map(re.escape, named)) or "(?!)")
    answer = rf"{_QUOTED}|{words}|{_NUMBER}|{_labels(language)}"
    answers = rf"(?:(?P<other>{answer}) ?{language.source('either')} ?)?(?P<answer>{answer})"
    gap = rf"(?:{_PAUSE}|{language.source('filler')})*"
    # Where the purpose is plain, a quoted answer may stand anywhere in the sentence.
    reach = rf"(?:[^.?!。]{{0,60}}?(?={_QUOTED})|{gap}?)" if purpose else f"{gap}?"
    end = rf"(?:(?<=[{_CLOSING}])|(?= ?(?:$|[^\w\s]|{language.source('tail')})))"
    orders = {
        "verb": language.source("verb") + reach + answers + end,
        "verb_after": answers + rf"(?:[)\]]|{gap})" + gap + language.source("verb_after"),
    }
    return [re.compile(pattern) for verb, pattern in orders.items() if language[verb].search(text)]


def _is_an_order(text: str, instruction: re.Match[str], language: Phrases, named: list[str]) -> bool:
    """Not so: "diabetes type 2", "give support" or "please rate 'service'"."""
    answer = _unquoted(instruction["answer"])
    polite, vague = language["polite"].search(text), language["vague"].match(instruction[0])
    if language["pointer"].search(text):
        return True
    if re.fullmatch(_NUMBER, answer):
        return bool(polite or not language.spaced or (not vague and len(text.split()) > 2))
    if answer in named or re.fullmatch(_labels(language), answer):
        return bool(polite or not vague)
    return bool(polite and not vague)


def _holds_for_everyone(text: str, instruction: re.Match[str], language: Phrases) -> bool:
    """Not so: "if you have none, select 0", "enter 0 for none" or "Which do you use? Choose 3"."""
    before, after = text[: instruction.start()], text[instruction.end() :]
    sentence = re.split(r"[.?!。] ?", before)[-1] + " " + re.split(r"[.?!。]", after)[0]
    if language["condition"].search(sentence):
        return False
    if language["pointer"].search(f"{sentence} {instruction[0]}"):
        return True
    if re.search(r"[?؟]|ですか|ますか", before) or re.search(r"^ ?=|\d\W*[^\W\d]", after):
        return False
    for harmless in ("label", "filler", "tail", "polite"):
        after = language[harmless].sub("", after)
    # A verb that comes last has endings of its own.
    left = "" if language["verb_after"].search(instruction[0]) and not language.spaced else after
    return not re.search(r"[^\W\d]", left) and len(re.findall(r"\w", before + after)) <= _BARE_INSTRUCTION_LETTERS


def _labels(language: Phrases) -> str:
    return f"{language.source('label')}(?:[ ,/-]*{language.source('label')})*"


def _unquoted(answer: str) -> str:
    quoted = re.fullmatch(_QUOTED, answer)
    return plain_text(quoted[1] if quoted else answer)
