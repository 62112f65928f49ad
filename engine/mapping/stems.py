"""What a heading shares with the other headings of its grid."""

import re
from dataclasses import dataclass

from engine.base.language import shortened
from engine.mapping.cells import key_of

_QUESTION_ID = re.compile(r"((?:\d+_)?QID\d+(?:#\d+)?)[_-]\w+", re.IGNORECASE)
_BRACKETED = re.compile(r"(.+?)\s*\[([^\[\]]+)\]\s*", re.DOTALL)
_NUMBERED_CODE = re.compile(r"\s*([^\W\d_]{0,4}\d+)(?:[._-]\d+|[srx]\d+|[a-z]\b|、)", re.IGNORECASE)
_DASHED = re.compile(r"(.{8,}?)(?: - |[?:.]-|: |—)(.+)", re.DOTALL)
_COUNTED_NAME = re.compile(r"(.*?[^\W_])[_. -]?\d+[_.]?(?:r|rev|[a-z])?", re.IGNORECASE)
_WORDED_NAME = re.compile(r"(\S+)[_.][^_.\s]+")
# Names such as Q17 or v_42 only count the questions.
_COUNTERS = {"q", "qid", "v", "var", "x", "f", "item", "question", "frage", "column", "col", "問", "設問"}


@dataclass(frozen=True)
class Stem:
    key: str
    title: str


def stem_of(name: str, label: str, import_id: str) -> Stem | None:
    name = name.strip()
    title = _name_stem(name)
    if found := _QUESTION_ID.fullmatch(import_id):
        return Stem(found[1].lower(), title or name)
    if title is None and (found := _DASHED.fullmatch(label)):
        title = found[1]
    return Stem(key_of(title), title) if title else None


def _name_stem(name: str) -> str | None:
    patterns = (_BRACKETED, _DASHED) if " " in name else (_BRACKETED, _COUNTED_NAME, _WORDED_NAME)
    found = _NUMBERED_CODE.match(name) if not _BRACKETED.fullmatch(name) else None
    found = found or next((found for pattern in patterns if (found := pattern.fullmatch(name))), None)
    if found is None and len(name.split()) == 2:
        found = _COUNTED_NAME.fullmatch(name)
    return found[1] if found and key_of(found[1]) not in _COUNTERS else None


def span_name(names: list[str]) -> str:
    """For a grid whose headings share nothing. It tells grids apart, so it has no word of any language."""
    return shortened(names[0], 80) if len(names) == 1 else f"{shortened(names[0], 30)} – {shortened(names[-1], 30)}"


def own_wording(heading: str) -> str:
    """A grid row's words without the question above the grid."""
    if found := _BRACKETED.fullmatch(heading):
        return found[2]
    return heading.split(" - ", 1)[-1]
