"""Digests by which a record is known again in another export, without keeping its cells."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.base.progress import Progress, part, unwatched
from engine.mapping.cells import key_of
from engine.mapping.mapping import Mapping, Role
from engine.tables.table import Table

PARTS = ("id", "time", "ratings", "others")
PRINT = np.dtype([(name, "<u8") for name in PARTS])
"""A digest is 0 where all its cells are blank, or its columns are not there."""

Basis = dict[str, list[int]]
"""The columns of each part."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ over the golden ratio, as in Fibonacci hashing (Knuth, The Art of Computer Programming, vol. 3, §6.4)."""


def basis_of(mapping: Mapping) -> Basis:
    ids = mapping.columns(Role.ID) or mapping.columns(Role.PANEL_ID)[:1]
    basis = {
        "id": [*ids, *mapping.columns(Role.OCCASION)] if ids else [],
        "time": [position for role in (Role.DURATION, Role.START, Role.END) for position in mapping.columns(role)],
        "ratings": mapping.columns(Role.ITEM),
    }
    taken = {position for positions in basis.values() for position in positions}
    others = [p for p, field in enumerate(mapping.fields) if p not in taken and not field.name.startswith("heed_")]
    return basis | {"others": others}


def fingerprints(table: Table, basis: Basis, progress: Progress = unwatched) -> NDArray[np.void]:
    """Cells count by what they mean, so a file saved again as a workbook has the same ones."""
    prints = np.zeros(len(table), PRINT)
    for done, (name, positions) in enumerate(basis.items()):
        prints[name] = _digests(table, positions, part(progress, done / len(basis), (done + 1) / len(basis)))
    return prints


def _digests(table: Table, positions: list[int], progress: Progress) -> NDArray[np.uint64]:
    mixed = np.zeros(len(table), np.uint64)
    for done, position in enumerate(positions):
        progress(done / len(positions))
        column = table.columns[position]
        mixed ^= _hashed(key_of(text).encode() for text in column.texts)[column.codes]
        mixed *= _MIXER
        mixed ^= mixed >> np.uint64(32)
    # The mixing could be worked backwards to the answers. A cryptographic hash of its result cannot.
    return _hashed(value.to_bytes(8, "little") if value else b"" for value in mixed.tolist())


def _hashed(values: Iterable[bytes]) -> NDArray[np.uint64]:
    blank = bytes(8)
    return np.frombuffer(b"".join(hashlib.blake2b(v, digest_size=8).digest() if v else blank for v in values), "<u8")
