"""Records that are in the file more than once, as when several exports were pasted together."""

import numpy as np

from engine.base.arrays import Ints
from engine.mapping.mapping import SIGN_ROLES, Mapping, Role
from engine.mapping.sign_roles import is_headed
from engine.tables.table import Table

_IDENTIFYING = 0.9
"""A column tells responses apart, as an id or a time stamp does, if this share of different rows differ in it."""
_LEAST_SHARE = 0.05
"""With fewer different cells than this share of the rows, it is no such column, and comparing whole rows is slow."""


def originals_of(table: Table, mapping: Mapping, records: Ints) -> Ints:
    """For each of `records`, the place among them of the first that has every cell the same.

    Some column must tell responses apart, or equal rows may be strangers who answered alike. A person's own id or
    address does so only beside a time, since they may have been asked again.
    """
    places = np.arange(len(records))
    timed = any(mapping.columns(role) for role in (Role.DURATION, Role.START, Role.END))
    # An earlier screening gave the repeats another verdict than their originals.
    described = zip(table.columns, mapping.fields, strict=True)
    given = [(column, field) for column, field in described if not field.name.startswith("heed_")]
    candidates = [
        column
        for column, field in given
        if timed or (field.role not in SIGN_ROLES and not is_headed("panel_id", field.name))
    ]
    if not candidates:
        return places
    key = max(candidates, key=lambda column: len(column.texts)).take(records)
    shared = np.flatnonzero((key.counts > 1)[key.codes])
    shared = shared[~key.take(shared).blank()]
    different = np.count_nonzero(key.counts)
    if not len(shared) or different < _LEAST_SHARE * len(records):
        return places
    cells = np.array([column.codes[records[shared]] for column, _field in given]).T
    _rows, firsts, which = np.unique(cells, axis=0, return_index=True, return_inverse=True)
    if different >= _IDENTIFYING * (len(records) - len(shared) + len(firsts)):
        places[shared] = shared[firsts][which]
    return places
