"""From the answers of a grid's columns to its scale."""

from collections import Counter
from itertools import pairwise

import numpy as np

from engine.mapping.answers import MAX_CATEGORIES, ColumnAnswers
from engine.mapping.cells import code_text, number_of
from engine.mapping.doubts import Doubt, DoubtKey, Doubts, doubt_of
from engine.mapping.label_order import order_from_data
from engine.mapping.mapping import MAX_POINTS, Scale
from engine.mapping.words import places
from engine.tables.table import Column

# A category that this many people could have chosen, and nobody did, was not on offer.
_ENOUGH_TO_SHOW = 8


def scale_of(answers: list[ColumnAnswers], columns: list[Column]) -> tuple[Scale, Doubts]:
    """The scale that the columns share, and what is doubtful about it."""
    missing = tuple(dict.fromkeys(text for column in answers for text in column.missing))
    if any(column.labels for column in answers):
        return _labelled(answers, columns, missing)
    return _numbered(answers, missing)


def _numbered(answers: list[ColumnAnswers], missing: tuple[str, ...]) -> tuple[Scale, Doubts]:
    counts: Counter[float] = Counter()
    for column in answers:
        counts.update(column.codes)
    if not counts:
        return Scale((), missing=missing), ()
    if any(column.is_slider for column in answers) and min(counts) >= 0 and max(counts) < MAX_POINTS:
        return Scale(tuple(map(str, range(MAX_POINTS))), missing=missing), ()
    declared = {code for column in answers for code in column.declared}
    codes = sorted(counts.keys() | declared)
    apart = [code for code in _standing_apart(codes, counts) if code not in declared]
    codes = [code for code in codes if code not in apart]
    doubts = []
    if apart:
        doubts.append(Doubt(DoubtKey.CODES_APART, tuple(map(code_text, apart))))
    if all(code.is_integer() for code in codes):
        filled = _with_unused_points(codes, counts, ends_known=len(declared) > 1)
        if filled[0] < codes[0] or filled[-1] > codes[-1]:
            doubts.append(Doubt(DoubtKey.END_NOT_CHOSEN))
        if any(high - low > 1 for low, high in pairwise(filled)):
            doubts.append(Doubt(DoubtKey.CODE_GAPS))
        codes = filled
    points = tuple(map(code_text, codes[:MAX_POINTS]))
    return Scale(points, missing=tuple(dict.fromkeys((*missing, *map(code_text, apart))))), tuple(doubts)


def _standing_apart(codes: list[float], counts: Counter[float]) -> list[float]:
    """Opt-out codes that could also be answers, such as 9 after 1 to 5 or -1 or a rare 0 before 1, and lone slips."""
    core = [code for code in codes if counts[code] > max(1, counts.total() / 500)] or codes
    apart = [code for code in codes if counts[code] and not core[0] - 3 <= code <= core[-1] + 3]
    codes = [code for code in codes if code not in apart]
    low = [code for code in codes if code < 0]
    if low and len(codes) - len(low) >= 3 and codes[len(low)] == 1 and len(low) < 3 <= codes[-1] + low[0] + 1:
        apart, codes = apart + low, codes[len(low) :]
    if codes[:2] == [0, 1] and codes[-1] in (5, 7) and counts[0] < min(counts[1] / 8, counts.total() / 100):
        apart, codes = [*apart, codes[0]], codes[1:]
    for top in range(2, 8):
        high = [code for code in codes if code > top]
        unbroken = top in codes and len(codes) - len(high) >= top - 1 and codes[0] in (0, 1)
        rare = sum(counts[code] for code in high) < 0.05 * counts.total()
        if unbroken and high and high[0] > top + 1 and (high in ([9], [8, 9]) or (high == [8] and rare)):
            return apart + high
    return apart


def _with_unused_points(codes: list[float], counts: Counter[float], ends_known: bool) -> list[float]:
    low, high = codes[0], codes[-1]
    if not ends_known:
        if low < 0 < high and abs(low + high) <= 1:
            low, high = -max(-low, high), max(-low, high)
        elif low == 2 or (low == 3 and high in (5, 7)):
            low, high = 1, high + 1 if (low, high) in ((2, 4), (2, 6)) and counts[high] < counts.total() / 2 else high
    if high - low >= MAX_CATEGORIES:
        return codes
    closed = [
        (below, above)
        for below, above in pairwise(codes)
        if above - below > 1 and min(counts[below], counts[above]) >= _ENOUGH_TO_SHOW * (above - below - 1)
    ]
    return [float(code) for code in range(int(low), int(high) + 1) if not any(a < code < b for a, b in closed)]


def known_order(labels: list[str]) -> list[str] | None:
    """Labels from low to high, if the word lists settle it. Numbers may stand between labelled ends."""
    numbers = sorted(
        (label for label in labels if number_of(label) is not None), key=lambda label: number_of(label) or 0
    )
    words = sorted(set(labels) - set(numbers))
    found = [place for place in places(tuple(words)) if place is not None]
    if not words or len(set(found)) < len(words):
        return None
    ordered = [word for _place, word in sorted(zip(found, words, strict=True))]
    if not numbers:
        return ordered
    place = dict(zip(words, found, strict=True))
    low = ordered[:1] if len(words) > 1 or place[ordered[0]] < 0 else []
    high = ordered[-1:] if ordered[-1] not in low and place[ordered[-1]] > 0 else []
    middle = [word for word in ordered if word not in low + high]
    if len(middle) > 1:
        return None
    values = [number_of(number) or 0 for number in numbers]
    gap = int(np.argmax(np.diff(values))) + 1 if len(values) > 1 else 0
    return low + numbers[:gap] + middle + numbers[gap:] + high


def _labelled(answers: list[ColumnAnswers], columns: list[Column], missing: tuple[str, ...]) -> tuple[Scale, Doubts]:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for column in answers:
        counts.update(column.labels or {code_text(code): count for code, count in column.codes.items()})
        spellings = column.spellings | spellings
    labels = [label for label, _count in counts.most_common(2 * MAX_CATEGORIES)]
    # Numbers may stand between two or three labelled points. Among more words than that, they are opt-out codes.
    if len(words := [label for label in labels if number_of(label) is None]) > 3:
        labels, missing = words, (*missing, *(label for label in labels if label not in words))
    # An opt-out in the survey's own words, or a typo, is rare and is the odd one out among known labels.
    rare = {label for label in labels if counts[label] < 0.01 * counts.total() and number_of(label) is None}
    longest = max(len(label) for label in labels if label not in rare)
    found = places(tuple(labels))
    odd = [
        label
        for rank, (label, place) in enumerate(zip(labels, found, strict=True))
        if label in rare and (place is None or place in found[:rank] or len(label) > max(30, 1.5 * longest))
    ]
    usual = [label for label in labels if label not in odd]
    order = None if odd else known_order(labels)
    doubt: Doubts = ()
    if order is None and len(usual) > 2 and (order := known_order(usual)):
        doubt = doubt_of(DoubtKey.LABELS_APART, *(spellings.get(label, label) for label in odd))
    if order is None:
        order = order_from_data(labels, columns)
        doubt = doubt_of(DoubtKey.ORDER_FROM_DATA)
    return Scale(tuple(spellings.get(label, label) for label in order), numbered=False, missing=missing), doubt
