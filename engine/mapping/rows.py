"""Which records are real, finished responses."""

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.mapping.cells import among
from engine.mapping.mapping import Cause, RowRule
from engine.tables.table import Table

CAUSES = list(Cause)
INCLUDED = -1


def caught_by(table: Table, rule: RowRule) -> Flags:
    return among(table.columns[rule.column], rule.values) != rule.keep


def left_out(table: Table, rules: tuple[RowRule, ...]) -> Ints:
    """For each record, its first cause's index in `CAUSES`, or `INCLUDED`."""
    causes = np.full(len(table), INCLUDED, np.int8)
    for rule in reversed(rules):
        if rule.enabled:
            causes[caught_by(table, rule)] = CAUSES.index(rule.cause)
    return causes


def included_rows(table: Table, rules: tuple[RowRule, ...]) -> Ints:
    return np.flatnonzero(left_out(table, rules) == INCLUDED)
