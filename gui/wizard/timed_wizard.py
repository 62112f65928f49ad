"""The wizard for timed tests."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.base.language import _
from engine.base.progress import Progress, part
from engine.mapping.long_format import LongColumns, column_named, widen
from engine.reports.timed.names import doubt_texts
from engine.tables.read import read_table
from engine.tables.table import Reading, Table
from engine.timed.layout import LAYOUT_FILE, TimedLayout
from engine.timed.pairing import guess_layout, layout_for
from engine.training.labelled import mapping_beside
from gui.base import dialogs
from gui.widgets.controls import button
from gui.wizard.file_step import FileStep
from gui.wizard.frame import Wizard
from gui.wizard.items_step import ItemsStep
from gui.wizard.opening import open_in_wizard
from gui.wizard.shape_step import ShapeStep

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


@dataclass(frozen=True, eq=False)
class TimedDraft:
    table: Table
    layout: TimedLayout
    wide: Table

    @staticmethod
    def of(table: Table, layout: TimedLayout) -> TimedDraft:
        wide = widen(table, layout.long) if layout.long else table
        for item in layout.items:
            column_named(wide, item.answer)
        return TimedDraft(table, layout, wide)

    @staticmethod
    def read(path: Path, reading: Reading | None, progress: Progress, saved: TimedLayout | None = None) -> TimedDraft:
        table = read_table(path, reading, part(progress, 0, 0.8))
        return TimedDraft.of(table, replace(saved or guess_layout(table), reading=reading or Reading()))


class TimedWizard(Wizard):
    def __init__(self, window: MainWindow, draft: TimedDraft, finished: Callable[[TimedWizard], None]) -> None:
        super().__init__(window, draft.table, doubt_texts(draft.layout))
        self.test, self.wide, self._finished = draft.layout, draft.wide, finished
        self.shape_step, self.items_step = ShapeStep(self), ItemsStep(self)
        file_step = FileStep(
            self.table, self.test.reading, self._reread, lambda: ["items"] * self.items_step.doubtful()
        )
        extras = [button(_("Use a saved mapping…"), self._load), button(_("Save this mapping…"), self._save)]
        self.set_steps([file_step, self.shape_step, self.items_step], list(extras))

    def edit(self, change: Callable[[TimedLayout], TimedLayout]) -> None:
        self.attempt(lambda: setattr(self, "test", change(self.test)))

    def describe(self) -> str:
        unkeyed = sum(item.key == "" for item in self.test.items)
        parts = [
            _("{n:,} people").format(n=len(self.wide)),
            _("{n} items with an answer and a time").format(n=len(self.test.items))
            if self.test.items
            else "⚠ " + _("no items found"),
            "⚠ " + _("{n} need their right answer").format(n=unkeyed) if unkeyed else "",
            _("options per item: {counts}").format(
                counts=", ".join(sorted({str(item.options) for item in self.test.items}))
            )
            if self.test.items
            else "",
        ]
        return "  ·  ".join(filter(None, parts))

    def finish(self) -> None:
        self._finished(self)

    def reshape(self, long: LongColumns | None) -> None:
        table, reading = self.table, self.test.reading
        self._reopen(
            reading, lambda _reading, _progress: TimedDraft.of(table, replace(layout_for(table, long), reading=reading))
        )

    def _reread(self, reading: Reading, saved: TimedLayout | None = None) -> None:
        path = self.table.path
        self._reopen(reading, lambda chosen, progress: TimedDraft.read(path, chosen, progress, saved))

    def _reopen(self, reading: Reading, read: Callable[[Reading | None, Progress], TimedDraft]) -> None:
        window, finished, step = self.main_window, self._finished, self.tabs.currentIndex()

        def build(draft: TimedDraft) -> Wizard:
            wizard = TimedWizard(window, draft, finished)
            wizard.tabs.setCurrentIndex(step)
            return wizard

        open_in_wizard(window, self.table.path, reading, read, build)

    def _load(self) -> None:
        for path in dialogs.choose_files(self, _("Use a saved mapping"), dialogs.kinds(_("Heed mapping"), ".json")):
            saved = LAYOUT_FILE.load(path)
            self._reread(saved.reading, saved)

    def _save(self) -> None:
        if path := dialogs.choose_target(
            self, _("Save this mapping"), mapping_beside(self.table.path.resolve()), _("Heed mapping")
        ):
            LAYOUT_FILE.save(self.test, path, [self.table.path])
            self.main_window.say(_("Saved “{file}”.").format(file=path))
