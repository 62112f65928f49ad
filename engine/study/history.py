"""What a study remembers of its earlier exports: whose verdicts stand, and what was sent to the vendor."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Flags, Ints
from engine.mapping.fingerprints import PRINT
from engine.plan.verdicts import Verdicts
from engine.tables.table import Table

NONE = -1
ENTRY = np.dtype(
    [
        ("line", "<u4"),  # The person's row of the file; 0 if they are not in this export.
        ("arrival", "<i2"),  # The number of the export in which they were judged.
        ("stands", "?"),
        ("verdict", "i1"),  # By the plan, without any choice by hand.
        ("rule", "<i2"),  # Its place in `History.keys`.
        ("declined", "i1"),  # The other verdict that the user has refused, or NONE.
        ("was_removed", "?"),  # In the export before this one.
        ("sent", "<i2"),  # The place in `History.sendings` of the first list that they were on, or NONE.
        ("print", PRINT),
    ]
)
Entries = NDArray[np.void]


@dataclass(frozen=True)
class Choice:
    remove: bool | None = None
    """None leaves the person to the plan, and only holds a note."""
    note: str = ""


@dataclass(frozen=True)
class SavedChoice:
    person: str
    """What a version 1 study knew them by; else empty."""
    line: int
    """0 for someone who is not in the data file."""
    choice: Choice
    absent: int = NONE
    """For such a person, their place in `History.absent`."""


@dataclass(frozen=True)
class Export:
    file: str
    date: str
    """When the study was updated with it; empty for the first."""
    records: int
    judged: int
    """Newcomers, and those who have answered more since."""
    gone: int = 0
    unsure: int = 0
    only_choices: bool = False
    """The study before it was of version 1, and its data file was not at hand, so no verdict could stand."""
    removed: int = 0
    kept: int = 0
    """As they were when the next export came."""
    judged_again: str = ""
    """The date on which the user had everyone judged again."""


@dataclass(frozen=True)
class Sending:
    date: str
    people: int


def _no_entries() -> Entries:
    return np.zeros(0, ENTRY)


@dataclass(frozen=True, eq=False)
class History:
    entries: Entries = field(default_factory=_no_entries)
    """For records of the file, by line. It may lack any."""
    absent: Entries = field(default_factory=_no_entries)
    """People of earlier exports who are not in this one. They are kept in case a later one has them."""
    keys: tuple[str, ...] = ("",)
    unplaced: tuple[SavedChoice, ...] = ()
    exports: tuple[Export, ...] = ()
    """With the present one last. Empty until the first update."""
    sendings: tuple[Sending, ...] = ()

    def of(self, table: Table) -> Entries:
        """One for each record."""
        entries = np.zeros(len(table), ENTRY)
        entries["line"], entries["arrival"] = table.lines, max(len(self.exports) - 1, 0)
        entries["declined"] = entries["sent"] = NONE
        records, found = records_at(table, self.entries["line"])
        entries[records] = self.entries[found]
        return entries

    def standing(self, table: Table) -> tuple[Ints, Verdicts]:
        """The records whose earlier verdicts stand, and those verdicts."""
        stands = np.flatnonzero(self.entries["stands"])
        records, found = records_at(table, self.entries["line"][stands])
        return records, Verdicts(self.entries["verdict"][stands[found]], self.entries["rule"][stands[found]], self.keys)

    def setting(self, table: Table, records: Ints | Flags, name: str, value: Any) -> History:
        entries = self.of(table)
        entries[name][records] = value
        return replace(self, entries=entries)

    def judging_everyone(self, table: Table) -> History:
        dated = [replace(export, judged_again=today()) for export in self.exports[-1:]]
        return replace(
            self.setting(table, np.ones(len(table), bool), "stands", False), exports=(*self.exports[:-1], *dated)
        )

    def sending(self, table: Table, records: Ints) -> History:
        unsent = records[self.of(table)["sent"][records] == NONE]
        if not len(unsent):
            return self
        sendings = (*self.sendings, Sending(today(), len(unsent)))
        return replace(self.setting(table, unsent, "sent", len(self.sendings)), sendings=sendings)


NO_HISTORY = History()


def today() -> str:
    return dt.date.today().isoformat()


def records_at(table: Table, lines: Ints) -> tuple[Ints, Flags]:
    """The records in these rows of the file, and which of the rows hold one."""
    records = np.minimum(np.searchsorted(table.lines, lines), len(table) - 1)
    found = table.lines[records] == lines
    return records[found], found
