"""The wizard for surveys, to screen or to train on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.base.language import _, ngettext
from engine.base.progress import Progress
from engine.mapping.guess import sampled_columns
from engine.mapping.mapping import MAPPING_FILE, Mapping, Role
from engine.mapping.reuse import Change, apply_mapping, open_survey
from engine.mapping.rows import included_rows
from engine.reports.mapping import change_text, doubt_lines
from engine.tables.table import Column, Reading, Table
from engine.training.labelled import mapping_beside
from gui.base import dialogs
from gui.widgets.controls import button
from gui.wizard.columns_step import ColumnsStep
from gui.wizard.file_step import FileStep
from gui.wizard.frame import Wizard
from gui.wizard.opening import open_in_wizard, open_test_file
from gui.wizard.rows_step import RowsStep
from gui.wizard.scales_step import ScalesStep
from gui.wizard.summary_step import SummaryStep

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


@dataclass(frozen=True, eq=False)
class SurveyDraft:
    table: Table
    mapping: Mapping
    notices: list[str]
    sample: list[Column]
    """The included rows, or some of them, so that the steps stay quick on a huge file."""
    edited: bool = False

    @staticmethod
    def of(table: Table, mapping: Mapping, changes: list[Change]) -> SurveyDraft:
        notices = [change_text(change) for change in changes]
        return SurveyDraft(table, mapping, notices, sampled_columns(table, included_rows(table, mapping.rules)))

    @staticmethod
    def read(path: Path, saved: Mapping | None, reading: Reading | None, progress: Progress) -> SurveyDraft:
        return SurveyDraft.of(*open_survey(path, saved, reading, progress))


class SurveyWizard(Wizard):
    def __init__(
        self, window: MainWindow, draft: SurveyDraft, finished: Callable[[SurveyWizard], None], training: bool = False
    ) -> None:
        super().__init__(window, draft.table, draft.notices)
        self.mapping, self.sample, self.edited = draft.mapping, draft.sample, draft.edited
        self._finished, self._training = finished, training
        self.file_step = FileStep(
            self.table,
            self.mapping.reading,
            lambda reading: self._reopen(None, reading),
            lambda: doubt_lines(self.mapping),
        )
        self.rows_step, self.columns_step, self.scales_step = RowsStep(self), ColumnsStep(self), ScalesStep(self)
        self.summary_step = SummaryStep(self, training)
        self.load_button = button(
            _("Use a saved mapping…"),
            self._load,
            help=_("Read this file as you read an earlier export of the same survey."),
        )
        self.save_button = button(_("Save this mapping…"), self._save)
        self.timed_button = button(_("Score it as a timed test"), lambda: open_test_file(window, self.table.path))
        self.set_steps(
            [self.file_step, self.rows_step, self.columns_step, self.scales_step, self.summary_step],
            [self.load_button, self.save_button, self.timed_button],
        )

    def refresh(self) -> None:
        super().refresh()
        self.timed_button.setHidden(self._training or bool(self.mapping.columns(Role.ITEM)))

    def edit(self, change: Callable[[Mapping], Mapping]) -> None:
        def apply() -> None:
            self.mapping, self.edited = change(self.mapping), True

        self.attempt(apply)

    def describe(self) -> str:
        mapping, rows = self.mapping, len(self.table)
        people, items, checks = (
            len(included_rows(self.table, mapping.rules)),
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

    def finish(self) -> None:
        self._finished(self)

    def _reopen(self, saved: Mapping | None, reading: Reading | None) -> None:
        if saved is None and self.edited:
            question = _("Heed will read the file again and guess anew. Your changes to the other steps will be lost.")
            if dialogs.ask(self, question, [_("Read it again")]) is None:
                self.refresh()
                return
        window, table, finished, training = self.main_window, self.table, self._finished, self._training

        def read(chosen: Reading | None, progress: Progress) -> SurveyDraft:
            if saved and saved.reading == self.mapping.reading:
                return SurveyDraft.of(table, *apply_mapping(saved, table))
            return SurveyDraft.read(table.path, saved, chosen, progress)

        open_in_wizard(window, table.path, reading, read, lambda draft: SurveyWizard(window, draft, finished, training))

    def _load(self) -> None:
        for path in dialogs.choose_files(self, _("Use a saved mapping"), dialogs.kinds(_("Heed mapping"), ".json")):
            self.attempt(lambda path=path: self._reopen(MAPPING_FILE.load(path), None))  # type: ignore[misc]

    def _save(self) -> None:
        if path := dialogs.choose_target(
            self, _("Save this mapping"), mapping_beside(self.table.path.resolve()), _("Heed mapping")
        ):
            MAPPING_FILE.save(self.mapping, path, [self.table.path])
            self.main_window.say(_("Saved “{file}”.").format(file=path))
