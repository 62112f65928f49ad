"""The word lists in resources/words, ready to match."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from engine.mapping.cells import key_of
from resources import FOLDER


@cache
def _words(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words" / f"{name}.toml").read_text("utf-8"))


@cache
def question_pattern(name: str) -> re.Pattern[str]:
    return re.compile(_words("questions")[name].replace("\n", ""))


def first_kind(group: str, text: str) -> str | None:
    """The first entry of a group of patterns, such as `units` or `devices`, that is found in `text`."""
    return next((kind for kind, pattern in _words("questions")[group].items() if re.search(pattern, text)), None)


def spaced(heading: str) -> str:
    """A heading as words: `scaleTotal_2` gives "scale total 2"."""
    return key_of(re.sub(r"[_.\-]+|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading))


def _phrases(phrases: Iterable[str], stems: bool = False) -> re.Pattern[str]:
    """Longest first. Words must stand alone, except in scripts without spaces; `stems` may have endings."""

    def bounded(phrase: str) -> str:
        if ord(phrase[0]) >= 0x3000:
            return re.escape(phrase)
        return rf"(?<!\w){re.escape(phrase)}" + ("" if stems and len(phrase) > 3 else r"(?!\w)")

    return re.compile("|".join(bounded(key_of(phrase)) for phrase in sorted(phrases, key=len, reverse=True)))


@cache
def _no_answer() -> tuple[set[str], re.Pattern[str]]:
    words = _words("answers")
    return {"", *map(key_of, words["missing"].split("|"))}, _phrases(words["missing_phrases"].split("|"), stems=True)


@lru_cache(maxsize=20_000)
def means_no_answer(key: str) -> bool:
    exact, phrases = _no_answer()
    return key in exact or (len(key) > 2 and not key.isdecimal() and phrases.search(key) is not None)


@dataclass(frozen=True)
class _Language:
    middle: re.Pattern[str]
    negative: re.Pattern[str]
    topics: re.Pattern[str]
    degree: re.Pattern[str]
    degrees: dict[str, float]

    def place(self, label: str) -> tuple[float | None, int]:
        """Where a label lies on its scale, and how many of its characters were understood."""
        if middle := self.middle.search(label):
            sides = {"above": 1.0, "below": -1.0}
            return next((side for word, side in sides.items() if word in label), 0.0), len(middle[0])
        degree = max(self.degree.findall(label), key=len, default="")
        rest = label.replace(degree, " ", 1) if degree else label
        negative, topic = self.negative.findall(rest), self.topics.findall(rest)
        understood = len(degree) + sum(map(len, negative + topic))
        place = self.degrees[degree] if degree else _words("answers")["plain"]
        return (None if not understood else -abs(place) if negative else place), understood


@cache
def _languages() -> list[_Language]:
    languages = []
    for words in _words("answers")["languages"].values():
        degrees = {
            key_of(phrase): float(place) for place, listed in words["degree"].items() for phrase in listed.split("|")
        }
        middle, negative, topics = (
            _phrases(words[kind].split("|"), stems=True) for kind in ("middle", "negative", "topics")
        )
        languages.append(_Language(middle, negative, topics, _phrases(degrees), degrees))
    return languages


@lru_cache(maxsize=2_000)
def places(labels: tuple[str, ...]) -> tuple[float | None, ...]:
    """Each label's place from low to high, in the language that fits them best; None for an unknown label."""
    ignored = _phrases(_words("answers")["ignored"].split("|"))
    readings = [[language.place(ignored.sub("", label)) for label in labels] for language in _languages()]
    best = max(readings, key=lambda reading: sum(10 + understood for _place, understood in reading if understood))
    return tuple(place for place, _understood in best)
