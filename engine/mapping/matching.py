"""Finding saved columns again in another export, by heading and never by position."""

from collections.abc import Iterable

from engine.mapping.cells import key_of
from engine.tables.headings import saved_heading
from engine.tables.table import Table

Heading = tuple[str, str]
"""A column's name, and its wording or ""."""

_NAME_AND_WORDING, _NAME, _WORDING = slice(0, 2), slice(0, 1), slice(1, 2)
# The last is for SPSS and Stata files, where a heading that is no legal name has become the label.
_COMPARISONS = ((_NAME_AND_WORDING, _NAME_AND_WORDING), (_NAME, _NAME), (_WORDING, _WORDING), (_NAME, _WORDING))


def headings_of(table: Table) -> list[Heading]:
    return list(zip(table.names, table.labels, strict=True))


def matched_columns(saved: Iterable[Heading], present: Iterable[Heading]) -> dict[int, int]:
    """Index in `saved` to index in `present`: by name and wording, then by name, then by wording alone.

    Case and spacing do not count. Columns with the same heading are matched in their order, each at most once.
    """
    old, new = map(_keys, (saved, present))
    moved: dict[int, int] = {}
    for was, compared in _COMPARISONS:
        taken = set(moved.values())
        free: dict[tuple[str, ...], list[int]] = {}
        for position, heading in enumerate(new):
            if position not in taken and any(heading[compared]):
                free.setdefault(heading[compared], []).append(position)
        for position, heading in enumerate(old):
            if position not in moved and free.get(heading[was]):
                moved[position] = free[heading[was]].pop(0)
    return dict(sorted(moved.items()))


def _keys(headings: Iterable[Heading]) -> list[tuple[str, ...]]:
    return [(key_of(saved_heading(name)), key_of(label)) for name, label in headings]
