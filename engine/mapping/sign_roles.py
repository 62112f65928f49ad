"""Finding panel ids, addresses, platform scores, click counts and open text among the columns that are left."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import msgspec
import numpy as np

from engine.mapping.cells import key_of
from engine.mapping.mapping import Mapping, Role
from engine.mapping.platforms import Layout, squashed
from engine.mapping.text_words import phrase_of, plain_words
from engine.mapping.words import means_no_answer, word_list
from engine.tables.table import Column

NOT_SHOWN = ("-99", "-77", "-66", "-9")
_IP_ADDRESS = re.compile(r"(?:\d{1,3}\.){3}\d{1,3}(?:\(.*\))?|(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}")
_WORKER_ID = re.compile(r"a(?=.*\d)(?=.*[a-z].*[a-z])[0-9a-z]{11,13}")
_PROSE = re.compile(r"[^\W\d_]{2}[,.!?]? [^\W\d_]|[ก-๛ぁ-ヿ一-龥가-힣]{3}")
_MACHINE_MADE = re.compile(r"\s*(?:[\[{<]|mozilla/|https?://)|.{0,12}\d:\d\d|.*\d\.\d{4,}, ?-?\d+\.\d{4}")
"""JSON, a browser's name, a link, a time stamp, or a place picked on a map, which ends in its coordinates."""
_NUMBERED_BOX = re.compile(r"_\d+_TEXT$")
_CELLS_LOOKED_AT = 300
_FEWEST_TEXTS = 5
_MANY_IDS = 20
_COMMONEST = 15
_PROSE_SHARE = 0.3
_LONG_ENOUGH = 22
"""Bytes from which the longest tenth of the answers begins. Lists of names or places stay below it."""
_REPEATED_OPTIONS = 0.8
_OPTION_WORDS = 25
"""Ticks that are joined by spaces, as ODK has them, draw on no more different words than this. Prose has far more."""
_CHOSE_OTHER = 0.25
"""A box beside one option is filled in by fewer than this share, and the boxes of a form by more."""


@dataclass(frozen=True)
class PlatformScore:
    key: str
    columns: tuple[str, ...] = ()
    under: float = -np.inf
    at_least: float = np.inf
    computer: bool = False


@cache
def platform_scores() -> tuple[PlatformScore, ...]:
    return msgspec.convert(word_list("signs")["scores"], tuple[PlatformScore, ...])


def is_headed(kind: str, heading: str) -> bool:
    return _heading_pattern(kind).fullmatch(squashed(heading)[-200:]) is not None


@cache
def _heading_pattern(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(word_list("signs")[kind]))


def with_sign_roles(mapping: Mapping, layout: Layout, columns: list[Column]) -> Mapping:
    """`columns` are the table's, or a sample of them."""
    ruled = {rule.column for rule in mapping.rules}
    free = [p for p in mapping.columns(Role.OTHER) if p not in ruled and len(columns[p].texts) > 1]
    scores = set(layout.matching(tuple(pattern for score in platform_scores() for pattern in score.columns)))
    ids = set(layout.candidates(Role.ID))
    roles = {}
    for position in free:
        if position in scores and not columns[position].blank().all():
            roles[position] = Role.PLATFORM_SCORE
        elif role := _role_of(mapping, layout, position, columns[position], position in ids):
            roles[position] = role
    if Role.TEXT in roles.values():
        prompts = [p for p in free if is_headed("prompt", mapping.fields[p].name) and _repeats(columns[p])]
        roles |= dict.fromkeys(prompts[:1], Role.PROMPT)
    if Role.PANEL_ID in roles.values():
        occasions = [p for p in layout.candidates(Role.OCCASION) if p in free and len(_filled(columns[p])) > 1]
        roles |= dict.fromkeys(occasions if mapping.column(Role.OCCASION) is None else (), Role.OCCASION)
    return mapping.with_fields({p: replace(mapping.fields[p], role=role) for p, role in roles.items()})


def _role_of(mapping: Mapping, layout: Layout, position: int, column: Column, named_as_id: bool) -> Role | None:
    field, import_id = mapping.fields[position], layout.import_ids[position].lower()
    headings = [heading for heading in (field.name, field.label, import_id) if heading]
    if not (cells := _filled(column)):
        return None
    if any(is_headed("clicks", heading) for heading in headings):
        return Role.CLICKS
    if any(is_headed("address", heading) for heading in headings) or _mostly(_IP_ADDRESS, cells):
        is_version = "version" in f"{field.name} {field.label}".lower()
        return Role.ADDRESS if not is_version and any(len(cell) > 5 and cell.strip("*") for cell in cells) else None
    if len(cells) > _MANY_IDS or (len(cells) > 2 and not _repeats(column)):
        if any(is_headed("panel_id", heading) for heading in headings) or _mostly(_WORKER_ID, cells):
            return Role.PANEL_ID
        if named_as_id:
            return Role.PANEL_ID if _repeats(column) or all(map(_names_one_person, list(cells)[-10:])) else None
    asked = import_id.endswith("text") or not (import_id or field.recorded)
    # Qualtrics numbers the box beside one option of a list, and the boxes of a form.
    beside_option = re.search(r"qid\d+_\d+_text", import_id) and field.label.endswith(" - Text")
    beside_option = beside_option or (_NUMBERED_BOX.search(field.name) and (~column.blank()).mean() < _CHOSE_OTHER)
    # The wording decides, but a box such as PARTY_OTHER_TEXT carries the wording of the list that it stands beside.
    box_name = field.name if field.name.lower().endswith("text") else ""
    for_a_fact = any(is_headed("not_prose", heading) for heading in (field.label or field.name, box_name))
    if asked and not beside_option and not for_a_fact and _is_prose(cells):
        return None if _is_a_list_with_other(column) else Role.TEXT
    return None


def _names_one_person(cell: str) -> bool:
    """Short numbers start again at each site, and initials or first names recur."""
    return len(cell) >= 5 and re.search(r"[\d@]", cell) is not None


def _filled(column: Column) -> dict[str, int]:
    """Some of the different cells, from the commonest to the rarest, with their counts."""
    used = list(column.used().items())
    cells = {key_of(text): count for text, count in used[:: len(used) // _CELLS_LOOKED_AT + 1]}
    return {key: count for key, count in cells.items() if key not in NOT_SHOWN and not means_no_answer(key[:20])}


def _repeats(column: Column) -> bool:
    counts = column.take(~column.blank()).counts
    return bool(2 * np.count_nonzero(counts) < counts.sum())


def _mostly(pattern: re.Pattern[str], cells: dict[str, int]) -> bool:
    return 2 * sum(pattern.fullmatch(cell) is not None for cell in cells) > len(cells)


def _is_prose(cells: dict[str, int]) -> bool:
    """Words that one person each wrote, and not the ticked options of a list, joined by commas or spaces."""
    own = [cell for cell, count in cells.items() if count == 1]
    if len(own) < max(_FEWEST_TEXTS, len(cells) / 2):
        return False
    worded = sum(bool(_PROSE.search(cell)) and not _MACHINE_MADE.match(cell) for cell in own)
    long_enough = np.quantile([len(cell.encode(errors="replace")) for cell in own], 0.9) >= _LONG_ENOUGH
    parts = Counter(part.strip() for cell in cells for part in re.split(r"[,;|┋、]", cell) if part.strip())
    options = sum(count for count in parts.values() if count > 2) >= _REPEATED_OPTIONS * parts.total()
    words = {word for cell in cells for word in cell.split()}
    options |= len(words) <= min(_OPTION_WORDS, len(cells) / 2)
    return bool(worded >= _PROSE_SHARE * len(own) and long_enough and not options)


def _is_a_list_with_other(column: Column) -> bool:
    """Whether most people ticked one of a few options, and only the rest wrote their own."""
    commonest = column.used(_COMMONEST)
    ticked = [n for text, n in commonest.items() if text not in NOT_SHOWN and not phrase_of(plain_words(text))]
    written = len(column.codes) - sum(commonest.values())
    return 2 * sum(n for n in ticked if n > 2) > written + sum(ticked)
