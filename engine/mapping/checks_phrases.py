"""Word lists in resources/words that hold a set of patterns for each language."""

import re
import unicodedata
from functools import cache
from typing import Any

from engine.mapping.cells import key_of
from engine.mapping.words import word_list

_NEVER = "(?!)"
# Arabic vowel signs, and the dot that lower-casing leaves on a Turkish İ.
_OPTIONAL_MARKS = re.compile("[\u064b-\u0652\u0640\u0307]")
_TAG = re.compile(r"</?[a-z][^<>]*>|&nbsp;")


class Phrases:
    """One language's patterns. Each is compiled when it is first needed, since most files need few."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self._entries = entries
        self._compiled: dict[str, re.Pattern[str]] = {}
        self.script = re.compile(f"[{entries['script']}]")
        self.spaced: bool = entries.get("spaced", True)

    def source(self, name: str) -> str:
        return self.bounded(pattern_source(self._entries.get(name, _NEVER)))

    def bounded(self, source: str) -> str:
        return rf"(?<!\w)(?:{source})(?!\w)" if self.spaced else f"(?:{source})"

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = re.compile(self.source(name))
        return self._compiled[name]


@cache
def _languages(name: str) -> list[Phrases]:
    return [Phrases(entries) for entries in word_list(name)["languages"].values()]


def languages_for(name: str, text: str) -> list[Phrases]:
    """The languages of a word list in whose script `text` is written."""
    return [language for language in _languages(name) if language.script.search(text)]


def says(name: str, entry: str, text: str) -> bool:
    """Whether `text` holds one of a word list's phrases, in any language."""
    return any(language[entry].search(text) for language in languages_for(name, text))


def pattern_source(written: str) -> str:
    return unicodedata.normalize("NFKC", written.replace("\n", ""))


def plain_text(text: str) -> str:
    """Text as the patterns expect it."""
    return _OPTIONAL_MARKS.sub("", key_of(_TAG.sub(" ", text)))
