"""Open answers as plain words, and the stock phrases among them."""

import re
import unicodedata
from enum import IntEnum
from functools import cache

from engine.mapping.words import word_list

LONGEST = 400
"""Characters of an answer that are judged. An answer that gets this far has shown what it is."""
_DROPPED = re.compile("['’`´\u064b-\u0652\u0307]")
# Thai and Indian vowel signs are no letters to a regular expression.
_BREAKS = re.compile("[^\\w\u0900-\u0e7f]+|_")
_ASCII_BREAKS = str.maketrans(
    {code: None if chr(code) in "'`" else " " for code in range(128) if not chr(code).isalnum()}
)
_LONGEST_PHRASE = 48


class Phrase(IntEnum):
    OWN_WORDS = 0
    NOTHING = 1
    UNSURE = 2
    COURTESY = 3


def plain_words(text: str) -> str:
    """Lower case, with one space for any punctuation."""
    text = text[:LONGEST]
    if text.isascii():
        return " ".join(text.lower().translate(_ASCII_BREAKS).split())
    return " ".join(_BREAKS.sub(" ", _DROPPED.sub("", unicodedata.normalize("NFKC", text).lower())).split())


@cache
def _listed(kind: str) -> frozenset[str]:
    """Without spaces, which some scripts lack and some people leave out."""
    languages = word_list("text")["languages"].values()
    return frozenset(plain_words(each).replace(" ", "") for words in languages for each in words[kind].split("|"))


@cache
def _nothing() -> re.Pattern[str]:
    nothing, padding = ("|".join(sorted(_listed(kind), key=len, reverse=True)) for kind in ("nothing", "padding"))
    return re.compile(f"(?:{padding}){{0,3}}(?:{nothing})(?:{nothing}|{padding}){{0,5}}")


def phrase_of(words: str) -> Phrase:
    """Of `plain_words`. A dash or a full stop alone says "nothing" in any language."""
    if len(words) > _LONGEST_PHRASE:
        return Phrase.OWN_WORDS
    joined = words.replace(" ", "")
    if joined in _listed("unsure"):
        return Phrase.UNSURE
    if joined in _listed("courtesy"):
        return Phrase.COURTESY
    return Phrase.NOTHING if joined in ("", "0") or _nothing().fullmatch(joined) else Phrase.OWN_WORDS


def begins_with_no(words: str) -> bool:
    return words.partition(" ")[0] in _listed("nothing")


def invites_comments(heading: str) -> bool:
    """Whether a question is for whoever has something to add."""
    patterns = (words["invitation"] for words in word_list("text")["languages"].values())
    return re.search(f"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", plain_words(heading[-LONGEST:])) is not None
