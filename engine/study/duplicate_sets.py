"""The sets of records that are one person's, and the user's choice of which to keep."""

import numpy as np

from engine.base.arrays import Ints
from engine.study.decisions import Decisions
from engine.study.screening import Screening


def duplicate_sets(screening: Screening) -> list[Ints]:
    """Each set's records, the earliest sitting first."""
    sign = screening.signs.get("duplicate")
    if sign is None or not len(records := np.flatnonzero(sign.facts["first"] >= 0)):
        return []
    records = records[np.lexsort((sign.facts["rank"][records], sign.facts["first"][records]))]
    return np.split(records, np.flatnonzero(np.diff(sign.facts["first"][records])) + 1)


def keeping_only(decisions: Decisions, lines: list[int], kept: int) -> Decisions:
    """`lines` are a set's rows in the file."""
    return decisions.choosing(lines, True).choosing([kept], False)


def keeping_all(decisions: Decisions, lines: list[int]) -> Decisions:
    """They are different people after all. The first was never a duplicate, so it is left to the plan."""
    return decisions.choosing(lines[:1], None).choosing(lines[1:], False)
