"""The wizard for timed tests."""

from dataclasses import replace

from engine.base.language import _
from engine.base.progress import Progress
from engine.mapping.long_format import LongColumns
from engine.tables.table import Reading
from engine.timed.pairing import layout_for
from gui.widgets.saver import Saver
from gui.wizard.frame import Wizard
from gui.wizard.timed.draft import TimedDraft
from gui.wizard.timed.items_step import ItemsStep
from gui.wizard.timed.shape_step import ShapeStep


class TimedWizard(Wizard):
    draft: TimedDraft

    def __init__(self, draft: TimedDraft, saver: Saver) -> None:
        super().__init__(draft, saver)
        self.shape_step, self.items_step = ShapeStep(draft), ItemsStep(draft)
        self.shape_step.reshaped.connect(self._reshape)
        self.set_steps(self.shape_step, self.items_step)

    def describe(self) -> str:
        layout = self.draft.mapping
        unkeyed = sum(item.key == "" for item in layout.items)
        parts = [
            _("{n:,} people").format(n=len(self.draft.wide)),
            _("{n} items with an answer and a time").format(n=len(layout.items))
            if layout.items
            else "⚠ " + _("no items found"),
            "⚠ " + _("{n} need their right answer").format(n=unkeyed) if unkeyed else "",
            _("options per item: {counts}").format(
                counts=", ".join(sorted({str(item.options) for item in layout.items}))
            )
            if layout.items
            else "",
        ]
        return "  ·  ".join(filter(None, parts))

    def _reshape(self, long: LongColumns | None) -> None:
        table = self.draft.table

        def read(reading: Reading, _progress: Progress) -> TimedDraft:
            return TimedDraft.of(table, replace(layout_for(table, long), reading=reading), edited=True)

        self.redrafted.emit(self.draft.mapping.reading, read)
