"""The wizard for timed tests."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from engine.base.language import _, ngettext
from engine.base.progress import Progress
from engine.reports.timed.reading import doubt_texts, unit_text
from engine.tables.table import Reading
from engine.timed.layout import Doubt, TimedLayout
from gui.widgets.controls import button
from gui.widgets.saver import Saver
from gui.wizard.frame import Wizard
from gui.wizard.timed.blanks_step import BlanksStep
from gui.wizard.timed.draft import TimedDraft
from gui.wizard.timed.items_step import ItemsStep
from gui.wizard.timed.shape_step import ShapeStep


class TimedWizard(Wizard):
    draft: TimedDraft

    def __init__(self, draft: TimedDraft, saver: Saver, open_as_survey: Callable[[Path], None]) -> None:
        super().__init__(draft, saver)
        self.shape_step, self.blanks_step, self.items_step = ShapeStep(draft), BlanksStep(draft), ItemsStep(draft)
        self.shape_step.reshaped.connect(self._reshape)
        self.shape_step.rows_settled.connect(self.finish_button.setEnabled)
        self.survey_button = button(_("Open it as a survey"), lambda: open_as_survey(draft.table.path))
        self.other_buttons.addWidget(self.survey_button)
        self.set_steps(self.shape_step, self.blanks_step, self.items_step)
        if draft.wide is None:
            self.tabs.setCurrentWidget(self.shape_step)

    def refresh(self) -> None:
        draft, layout = self.draft, self.draft.mapping
        draft.notices = doubt_texts(layout)
        if draft.wide is None:
            draft.notices.append(
                _("People have several answers to the same item. Choose the rows to score, under Layout.")
            )
        self.survey_button.setVisible(Doubt.RATINGS in layout.doubts or not (layout.items or layout.long))
        self.finish_button.setEnabled(True)
        super().refresh()

    def describe(self) -> str:
        layout, wide = self.draft.mapping, self.draft.wide
        if wide is None:
            return ngettext("{n:,} row", "{n:,} rows", len(self.draft.table)).format(n=len(self.draft.table))
        parts = [ngettext("{n:,} person", "{n:,} people", len(wide)).format(n=len(wide))]
        if count := len(layout.items):
            items = ngettext("{n:,} item with an answer and a time", "{n:,} items with an answer and a time", count)
            parts += [items.format(n=count), unit_text(layout)]
        else:
            parts.append("⚠ " + _("no items found"))
        if unkeyed := sum(item.key == "" for item in layout.items):
            text = ngettext("{n:,} needs its right answer", "{n:,} need their right answer", unkeyed)
            parts.append("⚠ " + text.format(n=unkeyed))
        return "  ·  ".join(parts)

    def _reshape(self, guess: Callable[[], TimedLayout]) -> None:
        table = self.draft.table

        def read(reading: Reading, _progress: Progress) -> TimedDraft:
            return TimedDraft.of(table, replace(guess(), reading=reading), edited=True)

        self.redrafted.emit(self.draft.mapping.reading, read)
