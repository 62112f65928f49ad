"""The wizard for surveys, to screen or to train on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.base.language import _, ngettext
from engine.mapping.mapping import PerAnswer, Role
from engine.mapping.rows import included_rows
from gui.widgets.controls import button
from gui.widgets.saver import Saver
from gui.wizard.frame import Wizard
from gui.wizard.survey.columns_step import ColumnsStep
from gui.wizard.survey.draft import SurveyDraft
from gui.wizard.survey.rows_step import RowsStep
from gui.wizard.survey.scales_step import ScalesStep
from gui.wizard.survey.shape import ShapeChooser
from gui.wizard.survey.summary_step import SummaryStep


class SurveyWizard(Wizard):
    draft: SurveyDraft

    def __init__(
        self,
        draft: SurveyDraft,
        saver: Saver,
        training: bool = False,
        open_as_test: Callable[[Path], None] | None = None,
        papers_model: bool = False,
    ) -> None:
        """`open_as_test` is offered for a file without rating items."""
        super().__init__(draft, saver)
        self._open_as_test = open_as_test
        self.timed_button = button(
            _("Score it as a timed test"), lambda: open_as_test and open_as_test(draft.table.path)
        )
        self.other_buttons.addWidget(self.timed_button)
        self.rows_step, self.columns_step, self.scales_step = RowsStep(draft), ColumnsStep(draft), ScalesStep(draft)
        self.summary_step = SummaryStep(draft, training, papers_model)
        self.columns_step.scale_wanted.connect(self._show_scale)
        self.shape = ShapeChooser(draft.file_headings, draft.mapping.per_answer)
        self.shape.chosen.connect(self._reshape)
        self.file_step.add_setting(self.shape)
        # Outside training, the plan on the Results page says who is left out.
        rows = [self.rows_step] if training else []
        self.set_steps(*rows, self.columns_step, self.scales_step, self.summary_step)

    def _show_scale(self, grid: int) -> None:
        self.tabs.setCurrentWidget(self.scales_step)
        self.scales_step.table.select(grid)

    def _reshape(self, shape: PerAnswer | None) -> None:
        self.redrafted.emit(self.draft.mapping.reading, partial(SurveyDraft.reshaped, self.draft.table.path, shape))

    def refresh(self) -> None:
        super().refresh()
        self.timed_button.setHidden(not self._open_as_test or bool(self.draft.mapping.columns(Role.ITEM)))

    def describe(self) -> str:
        mapping, rows = self.draft.mapping, len(self.draft.table)
        people, items, checks = (
            len(included_rows(self.draft.table, mapping.rules)),
            len(mapping.columns(Role.ITEM)),
            len(mapping.columns(Role.CHECK)),
        )
        timed = any(mapping.columns(role) for role in (Role.DURATION, Role.PAGE_TIME)) or all(
            mapping.columns(role) for role in (Role.START, Role.END)
        )
        parts = [
            mapping.platform,
            ngettext("{n:,} person", "{n:,} people", people).format(n=people),
            ngettext("{n:,} row left out", "{n:,} rows left out", rows - people).format(n=rows - people)
            if rows > people
            else "",
            ngettext("{n:,} rating item", "{n:,} rating items", items).format(n=items)
            if items
            else "⚠ " + _("no rating items found"),
            _("response time") if timed else _("no response time"),
            ngettext("{n} attention check", "{n} attention checks", checks).format(n=checks) if checks else "",
        ]
        return "  ·  ".join(filter(None, parts))
