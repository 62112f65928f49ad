"""The word lists in resources/words, ready to match."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from engine.mapping.cells import key_of
from engine.mapping.languages import meanings
from resources import FOLDER


@cache
def word_list(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words" / f"{name}.toml").read_text("utf-8"))


@cache
def question_pattern(name: str) -> re.Pattern[str]:
    return re.compile(word_list("questions")[name].replace("\n", ""))


def first_kind(group: str, text: str) -> str | None:
    """The first entry of a group of patterns, such as `units` or `devices`, that is found in `text`."""
    return next((kind for kind, pattern in word_list("questions")[group].items() if re.search(pattern, text)), None)


@lru_cache(maxsize=20_000)
def spaced(heading: str) -> str:
    """A heading as words: `scaleTotal_2` gives "scale total 2"."""
    return key_of(re.sub(r"[_.\-]+|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading))


def _phrases(phrases: Iterable[str]) -> re.Pattern[str]:
    """Longest first. Words must stand alone, except in scripts without spaces; long ones may have endings."""

    def bounded(phrase: str) -> str:
        if ord(phrase[0]) >= 0x3000:
            return re.escape(phrase)
        return rf"(?<!\w){re.escape(phrase)}" + ("" if len(phrase) > 3 else r"(?!\w)")

    return re.compile("|".join(bounded(key_of(phrase)) for phrase in sorted(phrases, key=len, reverse=True)))


@cache
def _no_answer() -> tuple[set[str], re.Pattern[str]]:
    words = word_list("no-answer")
    return {"", *map(key_of, words["missing"].split("|"))}, _phrases(words["missing_phrases"].split("|"))


@lru_cache(maxsize=20_000)
def means_no_answer(key: str) -> bool:
    """By the fixed list that every use of a mapping consults. The guesser also asks `languages.is_opt_out`."""
    exact, phrases = _no_answer()
    return key in exact or (len(key) > 2 and not key.isdecimal() and phrases.search(key) is not None)


def places(labels: tuple[str, ...]) -> tuple[float | None, ...]:
    """Each label's place from low to high, in the language that fits them best; None for an unknown label."""
    return tuple(meaning.place for meaning in meanings(labels))
