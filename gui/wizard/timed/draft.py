"""A timed test on its way through the wizard."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from engine.base.progress import Progress, part
from engine.mapping.long_format import RepeatedAnswers
from engine.tables.read import read_table
from engine.tables.table import Reading, Table
from engine.timed.guess import guess_layout
from engine.timed.layout import LAYOUT_FILE, TimedLayout
from engine.timed.long_columns import sittings
from engine.timed.rows import filtered, found_again
from gui.wizard.draft import Draft


@dataclass(eq=False)
class TimedDraft(Draft):
    mapping_file = LAYOUT_FILE

    mapping: TimedLayout
    wide: Table | None
    """With one row per person; None while people have several answers to an item."""
    sitting_column: str | None = None
    """The column that tells those answers apart, if one does."""

    @classmethod
    def of(cls, table: Table, layout: TimedLayout, edited: bool = False) -> Self:
        try:
            wide, layout = found_again(table, layout)
        except RepeatedAnswers:
            found = sittings(filtered(table, layout.filters), layout.long) if layout.long else None
            return cls(table, layout, [], edited, None, found[0] if found else None)
        return cls(table, layout, [], edited, wide)

    @classmethod
    def read(cls, path: Path, reading: Reading | None, progress: Progress, saved: TimedLayout | None = None) -> Self:
        table = read_table(path, reading, part(progress, 0, 0.8))
        return cls.of(table, replace(saved or guess_layout(table), reading=reading or Reading()))
