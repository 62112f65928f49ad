"""The patterns in resources/words/timed.toml."""

import re
import tomllib
from functools import cache
from typing import Any

from engine.mapping.words import spaced
from resources import FOLDER


@cache
def _patterns() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words" / "timed.toml").read_text("utf-8"))


def match(name: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(_patterns()[name], text)


def words_of(heading: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", spaced(heading))


def has_word(name: str, heading: str) -> bool:
    return any(match(name, word) for word in words_of(heading))


def long_sureness(kind: str, heading: str) -> int:
    """How surely a long file's heading names a kind of column: 3 at most, and 0 for not at all."""
    patterns = _patterns()["long"][kind]
    return next((3 - rank for rank, pattern in enumerate(patterns) if re.fullmatch(pattern, spaced(heading))), 0)
