"""The open timed test."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Signal

from engine.base import suffixes
from engine.base.language import _
from engine.base.progress import Progress, part
from engine.reports.figures import Figures
from engine.reports.timed.export import Takers, items_output, persons_output
from engine.reports.timed.findings import timed_report
from engine.tables.output import Output
from engine.timed.analysis import Analysis, Settings, analyse
from engine.timed.responses import responses_of
from engine.timed.study_file import save_timed_study
from gui.documents.document import Session
from gui.shell.places import Place
from gui.widgets.saving import SaveDialog, export_table, likely_format, offer_report, table_formats
from gui.wizard.opening import open_in_wizard
from gui.wizard.timed_wizard import TimedDraft, TimedWizard

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


def analyse_draft(wizard: TimedWizard, settings: Settings, done: Callable[[Analysis], object]) -> None:
    table, layout = wizard.table, wizard.test

    def work(progress: Progress) -> Analysis:
        return analyse(responses_of(table, layout, part(progress, 0, 0.1)), settings, part(progress, 0.1, 1))

    wizard.main_window.tasks.run(_("Fitting the models…"), work, done, "open")


def start_test(wizard: TimedWizard) -> None:
    window = wizard.main_window
    analyse_draft(
        wizard, Settings(), lambda analysis: window.documents.adopt(TimedSession(window, analysis, Settings()))
    )


class TimedSession(Session):
    analysed = Signal()
    suffix = suffixes.TIMED_STUDY

    def __init__(self, window: MainWindow, analysis: Analysis, settings: Settings) -> None:
        super().__init__(window)
        self.analysis, self.settings = analysis, settings
        """Always a pair: the settings are those that the analysis was made with."""
        self._wanted = settings
        self.validity: Callable[[Analysis], Figures] | None = None

    @property
    def source(self) -> Path:
        return self.analysis.responses.table.path

    def saver(self) -> Callable[[Path, Progress], None]:
        return partial(save_timed_study, self.analysis, self._wanted)

    def set_flagging(self, **changes: Any) -> None:
        self.set(flagging=replace(self._wanted.flagging, **changes))

    def set_threshold(self, item: str, seconds: float) -> None:
        self.set_flagging(by_hand=self._wanted.flagging.by_hand | {item: seconds})

    def set(self, **changes: Any) -> None:
        self._wanted = wanted = replace(self._wanted, **changes)
        responses, tasks = self.analysis.responses, self.window.tasks

        def done(analysis: Analysis) -> None:
            self.analysis, self.settings, self._wanted = analysis, wanted, wanted
            self.edited()
            self.analysed.emit()

        def ended() -> None:
            """After Cancel or a failure, the controls go back to what the figures show."""
            if not tasks.busy("refit") and self.window.documents.test is self:
                self._wanted = self.settings
                QTimer.singleShot(0, self, self.analysed.emit)

        if replace(wanted, least_effort=self.settings.least_effort) == self.settings:
            tasks.cancel("refit")
            done(self.analysis)
        else:
            tasks.run(
                _("Fitting the models…"),
                lambda progress: analyse(responses, wanted, progress),
                done,
                "refit",
                always=ended,
            )

    def remap(self) -> None:
        responses = self.analysis.responses

        def done(analysis: Analysis) -> None:
            self.window.tasks.cancel("refit")
            self.analysis, self.validity = analysis, None
            self.window.discard(Place.TIMED)
            self.window.end_wizard(Place.TIMED)
            self.edited()

        def build(draft: TimedDraft) -> TimedWizard:
            return TimedWizard(self.window, draft, lambda wizard: analyse_draft(wizard, self.settings, done))

        open_in_wizard(
            self.window,
            self.source,
            None,
            lambda _reading, _progress: TimedDraft(responses.source, responses.layout, responses.table),
            build,
        )

    def export(self) -> SaveDialog:
        analysis, settings, table = self.analysis, self.settings, self.analysis.responses.table
        contents = {
            Takers.EVERYONE: (_("Everyone, with effort and abilities"), self.beside_source("-scored")),
            Takers.KEPT: (_("Only those with enough effort"), self.beside_source("-cleaned")),
            Takers.REMOVED: (_("Only those with too little effort, or not scored"), self.beside_source("-removed")),
            None: (_("The items: thresholds, effort and parameters"), self.beside_source("-items")),
        }

        def save(selection: Takers | None, _extras: set[str], path: Path) -> None:
            def build(_progress: Progress) -> Output:
                return persons_output(analysis, settings, selection) if selection else items_output(analysis)

            export_table(self.window, path, build, [table.path])

        dialog = SaveDialog(self.window, _("Export"), contents, table_formats(), {}, save)
        dialog.format.show_value(likely_format(table.path, len(table) * len(table.columns)))
        dialog.open()
        return dialog

    def report(self) -> SaveDialog:
        analysis, settings, validity = (
            self.analysis,
            self.settings,
            self.validity(self.analysis) if self.validity else None,
        )
        return offer_report(
            self.window,
            self.beside_source("-report"),
            lambda _extras, _progress: timed_report(analysis, settings, validity),
            [self.source],
        )
