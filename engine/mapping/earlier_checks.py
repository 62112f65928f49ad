"""The attention checks of a file that Heed has screened before.

A CSV export has lost the wording that showed a check and its right answer, but it says how many each person failed.
"""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.mapping.cells import numbers_in
from engine.mapping.checks import check_options, check_results
from engine.mapping.mapping import Mapping, Role
from engine.tables.table import Table

_FAILED_CHECKS = "heed_failed_checks"


def with_earlier_checks(mapping: Mapping, table: Table) -> Mapping:
    """Settles the checks that give exactly the earlier counts. If none do, the mapping stays as it was guessed."""
    if _FAILED_CHECKS not in table.names:
        return mapping
    counted = table.columns[table.names.index(_FAILED_CHECKS)]
    counts = numbers_in(list(counted.texts), decimal_comma=False)[counted.codes]
    unexplained, settled = np.nan_to_num(counts), {}
    # A rare answer to any question may happen to come only from people who failed, so the likelier go first.
    for role in (Role.CHECK, Role.ITEM):
        suspects = [(position, *_passing(table, position, counts)) for position in mapping.columns(role)]
        for position, right, failed in sorted(suspects, key=lambda suspect: -suspect[2].sum()):
            if failed.any() and (failed <= unexplained).all():
                unexplained = unexplained - failed
                settled[position] = replace(mapping.fields[position], role=Role.CHECK, grid=None, right=right, doubt=())
    return mapping if unexplained.any() else mapping.with_fields(settled)


def _passing(table: Table, position: int, counts: Floats) -> tuple[tuple[str, ...], Flags]:
    """The answers given by anyone who failed nothing, and who gave another."""
    column = table.columns[position]
    right = tuple(check_options(column.take(counts == 0)))
    return right, check_results(column, right)[1] & ~np.isnan(counts)
