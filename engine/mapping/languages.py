"""Reading answer labels with the word lists in resources/words/languages."""

import math
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import Any

from engine.mapping.cells import key_of
from resources import FOLDER

PLAIN = 2.0
"""The place of a label without a degree word, such as "agree". Places run from about -4 to 4."""
NEVER = -4.0
"""The place of "never", "none" and "not at all"."""
# Thai, and the scripts from here upwards, are written without spaces or with endings attached.
_THAI, _FIRST_EAST_ASIAN = range(0x0E00, 0x0E80), 0x3000
_MARKS_OFTEN_OMITTED = re.compile("[\u0300-\u036f\u064b-\u0655\u0640']")
_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ß": "ss", "ى": "ي", "ة": "ه"})
_NOT_A_WORD = re.compile(r"[^\w\u0e00-\u0e7f]+|_")
_PARTS = re.compile(r"[/,;:()|、，]| - | or ")
_ASIDES = re.compile(r"</?[a-z][^<>]*>|^[a-g][.)、]|\([^()]*\d[^()]*\)")
_EXPLANATION = re.compile(r"(?<=[^\W\d])(?: -+ |: | ?\().+")
_STEM_LETTERS = 4
# The place of "above average", which is less than "good".
_OFF_THE_MIDDLE = 1.4
# Shorter phrases may spell another word when their spaces are left out.
_SHORTEST_JOINED = 6
# More than this are a list of countries or occupations, which is slow to read and no scale.
_MOST_LABELS = 25
_WORDS_BESIDE_A_RATE = 6
_WORDS_OF_A_SCALE = ("negative", "topics", "middle", "unsure")
# The share of their letters that a mistyped word and the right one have in common.
_MISTYPED = 0.82


@lru_cache(maxsize=20_000)
def folded(text: str) -> str:
    """Words alone, without the accents that people leave out."""
    if not text.isascii():
        text = _MARKS_OFTEN_OMITTED.sub("", unicodedata.normalize("NFD", key_of(text)))
        text = unicodedata.normalize("NFC", text).translate(_LETTERS)
    return _NOT_A_WORD.sub(" ", text.lower().replace("'", "")).strip()


@lru_cache(maxsize=20_000)
def _said(label: str) -> str:
    """Folded, and without markup, an option's letter, or figures in brackets: "b) <i>Often</i> (3-5 times)"."""
    return folded(_ASIDES.sub(" ", label)) or folded(label)


class _Phrases:
    """Words must stand alone, except in scripts without spaces. A stem, or a phrase ending in *, may have endings."""

    def __init__(self, values: dict[str, float], stems: bool = False) -> None:
        self._values: dict[str, float] = {}
        for phrase, value in values.items():
            words = folded(phrase)
            if ord(words[0]) in _THAI or ord(words[0]) >= _FIRST_EAST_ASIAN:
                self._values[words] = value
            else:
                open_ended = phrase.endswith("*") or (stems and len(words) >= _STEM_LETTERS)
                self._values[f" {words}" if open_ended else f" {words} "] = value
        self._by_opening: dict[str, list[str]] = {}
        for phrase in self._values:
            self._by_opening.setdefault(phrase[:3] if phrase[0] == " " else phrase[0], []).append(phrase)

    def take(self, padded: str) -> tuple[float | None, str]:
        """The longest phrase's value, and the label without that phrase."""
        phrase = self._longest_in(padded)
        return (None, padded) if phrase is None else (self._values[phrase], _without(phrase, padded))

    def take_all(self, padded: str) -> tuple[list[str], str]:
        found = []
        while phrase := self._longest_in(padded):
            found.append(phrase.strip())
            padded = _without(phrase, padded)
        return found, padded

    def _longest_in(self, padded: str) -> str | None:
        openings = self._by_opening.keys() & _openings(padded)
        if not openings:
            return None
        found = [phrase for opening in openings for phrase in self._by_opening[opening] if phrase in padded]
        return max(found, key=lambda phrase: (len(phrase), phrase), default=None)


@lru_cache(maxsize=20_000)
def _openings(padded: str) -> frozenset[str]:
    """How a phrase that is in the label could begin."""
    return frozenset(f" {word} "[:3] for word in padded.split()) | frozenset(() if padded.isascii() else padded)


def _without(phrase: str, padded: str) -> str:
    before, _phrase, after = padded.partition(phrase)
    ending = after.find(" ") if phrase[0] == " " != phrase[-1] else 0
    return f"{before} {after[ending:]}"


@dataclass(frozen=True)
class Meaning:
    """What a language's word lists make of one label."""

    place: float | None
    understood: float = 0.0
    """The share of its letters."""
    subject: str = ""
    """What is left without the degree word: "useful" of "very useful"."""
    graded: bool = False
    """Whether it has a degree word."""
    negatives: frozenset[str] = frozenset()
    middle: bool = False
    unsure: bool = False
    """A middle that may also be a way not to answer."""
    calendar: bool = False


def _modified(low: float, high: float) -> float | None:
    """The place of two degree words, one of which weakens or strengthens the other: "rather rarely"."""
    if NEVER < low < 0 < high:
        return low + (0.7 if high < PLAIN else -0.4)
    if low >= PLAIN:
        return high + 0.1
    return high - 0.3 if 0 < low < PLAIN <= high < 3 else None


def _listed(text: str) -> list[str]:
    return [phrase for phrase in text.split("|") if phrase]


class Language:
    def __init__(self, words: dict[str, Any]) -> None:
        def phrases(key: str, stems: bool = True) -> _Phrases:
            return _Phrases(dict.fromkeys(_listed(words.get(key, "")), 1.0), stems)

        def valued(key: str) -> _Phrases:
            return _Phrases({each: float(n) for n, text in words.get(key, {}).items() for each in _listed(text)})

        self._middle, self._unsure, self._negative, self._topics = map(
            phrases, ("middle", "unsure", "negative", "topics")
        )
        self._ignored, self._times = phrases("ignored", stems=False), phrases("times", stems=False)
        self._above, self._below = phrases("above", stems=False), phrases("below", stems=False)
        self._degree, self._per_year, self._counts = map(valued, ("degree", "per_year", "counts"))
        self._words = words
        self._prefixes = [folded(prefix) for prefix in _listed(words.get("prefixes", ""))]

    def fit(self, labels: Iterable[str]) -> float:
        """Up to 1.5 for each label that it understands."""
        meanings = [self._meaning(_said(label)) for label in labels]
        return sum(0.5 + meaning.understood for meaning in meanings if meaning.place is not None)

    def read(self, labels: Iterable[str]) -> list[Meaning]:
        return self._explained([self._meaning(words) for words in self.corrected(labels)])

    def corrected(self, labels: Iterable[str]) -> list[str]:
        """Folded. Where most are understood, a word in another that is nearly a known one is taken for a slip."""
        texts = list(map(_said, labels))
        known = [m.understood == 1 for m in self._explained([self._meaning(text) for text in texts])]
        if all(known) or sum(known) < max(2, len(texts) / 2):
            return texts
        return [text if is_known else self._respelled(text) for text, is_known in zip(texts, known, strict=True)]

    @lru_cache(maxsize=2_000)  # noqa: B019 - the languages last as long as the program.
    def _respelled(self, text: str) -> str:
        """As it was, unless respelling makes all of it understood."""

        def known(word: str) -> str:
            rivals = [other for other in self._vocabulary if other[0] == word[0] and abs(len(other) - len(word)) < 2]
            return next(iter(get_close_matches(word, rivals, 1, _MISTYPED)), word)

        words = text.split()
        respelled = " ".join(map(known, words)) if len(words) <= _WORDS_BESIDE_A_RATE else text
        return respelled if self._meaning(respelled).understood == 1 else text

    @cached_property
    def _vocabulary(self) -> list[str]:
        texts = (*self._words["degree"].values(), *(self._words.get(key, "") for key in _WORDS_OF_A_SCALE))
        return sorted(set(folded(" ".join(texts)).split()))

    def _explained(self, meanings: list[Meaning]) -> list[Meaning]:
        """Labels explain each other: beside "very tasty", both "tasty" and "untasty" have a place."""
        subjects = Counter(meaning.subject for meaning in meanings if meaning.subject)
        opposites = {prefix + subject for subject in subjects for prefix in self._prefixes} & subjects.keys()
        graded = {meaning.subject for meaning in meanings if meaning.graded and subjects[meaning.subject] > 1}
        sided = [meaning for meaning in meanings if meaning.subject]
        # In "not difficult at all" to "very difficult", the unpleasant word is the subject, and turns nothing round.
        shared = frozenset.intersection(*(meaning.negatives for meaning in sided)) if len(sided) > 2 else frozenset()
        read = []
        for meaning in meanings:
            undenied = " ".join(word for word in meaning.subject.split() if word not in meaning.negatives)
            if {meaning.subject, undenied} & (graded | opposites) and not meaning.middle:
                meaning = replace(meaning, place=PLAIN if meaning.place is None else meaning.place, understood=1.0)
            if meaning.place is not None and (meaning.negatives - shared or meaning.subject in opposites):
                meaning = replace(meaning, place=-abs(meaning.place))
            read.append(meaning)
        return read

    @lru_cache(maxsize=20_000)  # noqa: B019 - the languages last as long as the program.
    def _meaning(self, words: str) -> Meaning:
        padded = f" {words} "
        unsure = self._unsure.take(padded)[0] is not None
        if unsure or self._middle.take(padded)[0] is not None:
            above, rest = self._above.take(padded)
            below, rest = self._below.take(rest)
            rest = self._middle.take_all(self._unsure.take(rest)[1])[1]
            side = ((above or 0) - (below or 0)) * abs(self._degree.take(rest)[0] or _OFF_THE_MIDDLE)
            rest = self._topics.take_all(self._negative.take_all(rest)[1])[1]
            return Meaning(float(side), self._understood(words, rest), middle=not side, unsure=unsure)
        degree, rest = self._degree.take(padded)
        if degree is not None and (second := self._degree.take(rest)[0]) is not None:
            degree = _modified(*sorted((degree, second))) or degree
        if rate := self._rate(padded, degree is not None):
            # On a logarithmic scale, from a little at once a year to nearly the top at once a day.
            return Meaning(0.3 + 0.55 * math.log1p(rate), 1.0, graded=True, calendar=True)
        subject = " ".join(self._ignored.take_all(rest)[1].split())
        negatives, rest = self._negative.take_all(f" {subject} ")
        if len(negatives) > len(set(negatives)) and degree is None:
            return Meaning(0.0, 1.0, middle=True)  # "Not satisfied, not dissatisfied".
        topics, rest = self._topics.take_all(rest)
        place = PLAIN if degree is None and (negatives or topics) else degree
        understood = 0.0 if place is None else self._understood(words, rest)
        return Meaning(place, understood, subject, degree is not None, frozenset(negatives))

    def _understood(self, words: str, rest: str) -> float:
        rest = self._degree.take_all(rest)[1]
        return 1 - len(self._ignored.take_all(rest)[1].replace(" ", "")) / len(words.replace(" ", ""))

    def _rate(self, padded: str, has_degree: bool) -> float | None:
        """Times a year, for "twice a week" and "every few months" but not for "2 years"."""
        per_year, rest = self._per_year.take(padded)
        if per_year is None:
            return None
        digits = [int(number) for number in re.findall(r"\d{1,3}", rest)[:2]]
        worded, rest = self._counts.take(rest)
        count = sum(digits) / len(digits) * (0.9 if worded == 0.5 else 1) if digits else worded or 1
        if self._times.take(rest)[0] is not None and len(rest.split()) <= _WORDS_BESIDE_A_RATE:
            return per_year * count
        if has_degree:
            return None
        if " every " in rest:
            return per_year / max(count, 1)
        return None if digits or len(rest.split()) > 1 else per_year * count


@cache
def _word_lists() -> list[dict[str, Any]]:
    paths = sorted((FOLDER / "words" / "languages").glob("*.toml"), key=lambda path: (path.stem != "en", path.stem))
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]


@cache
def _alphabet(index: int) -> frozenset[str]:
    """Enough of its letters to pass over a language in another script."""
    words = _word_lists()[index]
    texts = (*words["degree"].values(), *(words.get(key, "") for key in _WORDS_OF_A_SCALE))
    return frozenset(filter(str.isalpha, "".join(texts)))


@cache
def _language(index: int) -> Language:
    return Language(_word_lists()[index])


@lru_cache(maxsize=2_000)
def meanings(labels: tuple[str, ...]) -> tuple[Meaning, ...]:
    """Each label's meaning in the language that fits them best."""
    if len(labels) > _MOST_LABELS:
        return (Meaning(None),) * len(labels)
    return _by_their_heads(labels) or tuple(_language_of(labels).read(labels))


def _by_their_heads(labels: tuple[str, ...]) -> tuple[Meaning, ...]:
    """Where most labels are a degree and its explanation, as "Rarely - only at work" is, the degree alone counts."""
    heads = tuple(_EXPLANATION.sub("", label) for label in labels)
    explained = [index for index, head in enumerate(heads) if head != labels[index]]
    if 2 * len(explained) <= len(labels) or len(set(heads)) < len(heads):
        return ()
    read = tuple(_language_of(heads).read(heads))
    return read if all(read[index].understood == 1 for index in explained) and any(m.graded for m in read) else ()


def corrected(labels: tuple[str, ...]) -> list[str]:
    """Each label's words alone, with slips such as "stongly" put right."""
    return _language_of(labels).corrected(labels)


@lru_cache(maxsize=2_000)
def _language_of(labels: tuple[str, ...]) -> Language:
    best, best_fit = 0, 0.0
    letters = set("".join(labels).lower())
    for index in range(len(_word_lists())):
        if not letters.isdisjoint(_alphabet(index)) and (fit := _language(index).fit(labels)) > best_fit:
            best, best_fit = index, fit
        if best_fit >= 1.5 * len(labels):
            break
    return _language(best)


@cache
def _in_any_language(key: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """Whole phrases, and those that anything may follow."""
    phrases = [phrase for words in _word_lists() for phrase in _listed(words.get(key, ""))]
    return frozenset(map(folded, phrases)), tuple(folded(phrase) for phrase in phrases if phrase.endswith("*"))


@cache
def _run_together() -> frozenset[str]:
    """As a form's codes write them: "KeineAntwort"."""
    fixed = tomllib.loads((FOLDER / "words" / "no-answer.toml").read_text("utf-8"))
    phrases = {*_in_any_language("no_answer")[0], *(folded(each) for text in fixed.values() for each in _listed(text))}
    return frozenset(phrase.replace(" ", "") for phrase in phrases if " " in phrase and len(phrase) > _SHORTEST_JOINED)


def is_opt_out(label: str) -> bool:
    """Whether the label, or a part such as "don't know / skip", says that the person gave no rating."""
    whole, beginnings = _in_any_language("no_answer")
    parts = [folded(part) for part in (label, *_PARTS.split(label))]
    if parts[0] in _run_together():
        return True
    if not any(part in whole or part.startswith(beginnings) for part in parts):
        return False
    meaning = meanings((label,))[0]
    return parts[0] in whole or meaning.unsure or not meaning.middle  # "Neutral; no opinion" is the middle.


def is_the_missing_never(label: str, others: tuple[str, ...]) -> bool:
    """Beside "rarely" and "often", "never used it" is the low end. Beside "good" and "bad", it is no answer."""
    own, *read = meanings((label, *others))
    how_often = [meaning for meaning in read if meaning.graded and not meaning.subject and meaning.place != NEVER]
    has_foot = any(meaning.place == NEVER or meaning.negatives for meaning in read)
    return own.place == NEVER and not has_foot and len(how_often) >= max(2, len(read) - 1)


def is_yes_or_no(label: str) -> bool:
    """With or without a remark in brackets: "No (go to question 9)"."""
    return folded(label.partition("(")[0]) in _in_any_language("yes_no")[0]
