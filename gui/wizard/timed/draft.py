"""A timed test on its way through the wizard."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from engine.base.progress import Progress, part
from engine.mapping.long_format import column_named, widen
from engine.reports.timed.names import doubt_texts
from engine.tables.read import read_table
from engine.tables.table import Reading, Table
from engine.timed.layout import LAYOUT_FILE, TimedLayout
from engine.timed.pairing import guess_layout
from gui.wizard.draft import Draft


@dataclass(eq=False)
class TimedDraft(Draft):
    mapping_file = LAYOUT_FILE

    mapping: TimedLayout
    wide: Table
    """With one row per person."""

    @classmethod
    def of(cls, table: Table, layout: TimedLayout, edited: bool = False) -> Self:
        wide = widen(table, layout.long) if layout.long else table
        for item in layout.items:
            column_named(wide, item.answer)
        return cls(table, layout, doubt_texts(layout), edited, wide)

    @classmethod
    def read(cls, path: Path, reading: Reading | None, progress: Progress, saved: TimedLayout | None = None) -> Self:
        table = read_table(path, reading, part(progress, 0, 0.8))
        return cls.of(table, replace(saved or guess_layout(table), reading=reading or Reading()))
