"""Dividing a survey in the field by day, and finding the columns that say where people came from."""

import numpy as np

from engine.mapping.dates import DAY, day_text, moments_in
from engine.mapping.mapping import Role
from engine.mapping.words import question_pattern, spaced
from engine.study.groups import Group, GroupKind, Groups, condition_columns
from engine.study.screening import Screening

_SAMPLE_ROWS = 40
_YEARS = (25 * 365 * DAY, 130 * 365 * DAY)
"""From 1995 to 2100. Outside them, the cells are ids or dates of birth."""
_LONGEST_FIELDWORK = 5 * 365 * DAY
_MOST_SOURCES = 20


def date_column(screening: Screening) -> int | None:
    """When each person finished if the file says, or else the first column that holds the dates of fieldwork."""
    mapping, table = screening.mapping, screening.table
    others = sorted(
        mapping.columns(Role.OTHER), key=lambda p: not question_pattern("finished_on").search(spaced(table.names[p]))
    )
    for position in (*mapping.columns(Role.END), *mapping.columns(Role.START), *others):
        moments = moments_in(table.columns[position].take(slice(None, None, 1 + len(table) // _SAMPLE_ROWS)))
        dated = moments[(moments > _YEARS[0]) & (moments < _YEARS[1])]
        if 2 * len(dated) > len(moments) and np.ptp(dated) < _LONGEST_FIELDWORK:
            return position
    return None


def groups_by_day(screening: Screening, position: int) -> Groups:
    moments = moments_in(screening.table.columns[position])
    days, members = np.unique(
        np.where((moments > _YEARS[0]) & (moments < _YEARS[1]), moments // DAY, np.inf), return_inverse=True
    )
    groups = [
        Group(GroupKind.CELL, day_text(day * DAY)) if day < np.inf else Group(GroupKind.BLANK) for day in days.tolist()
    ]
    return Groups(screening.table.names[position], groups, members)


def source_columns(screening: Screening) -> list[int]:
    """Those worth watching without being asked: the source, the condition and the device."""
    table, mapping = screening.table, screening.mapping
    named = [p for p in mapping.columns(Role.OTHER) if question_pattern("source").fullmatch(spaced(table.names[p]))]
    sources = [p for p in named if 2 <= np.count_nonzero(table.columns[p].counts) <= _MOST_SOURCES]
    return [*sources, *condition_columns(screening), *mapping.columns(Role.DEVICE)]
