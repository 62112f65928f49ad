"""The open survey: its scores, the user's decisions, and what can be done with them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoCommand

from engine.base import suffixes
from engine.base.arrays import Ints
from engine.base.language import _
from engine.base.progress import Progress
from engine.detector.library import Library
from engine.detector.model import Model
from engine.mapping.mapping import Mapping
from engine.reports.survey.export import ExportOptions, Selection, output_of, selected_records
from engine.reports.survey.report import screening_report
from engine.study.decisions import Choice, Decisions, decide
from engine.study.screening import Screening, screen
from engine.study.study_file import Work, save_study
from engine.tables.table import Table
from gui.documents.document import Session
from gui.shell.places import SURVEY_PLACES, Place
from gui.widgets.saving import SaveDialog, export_table, likely_format, offer_report, table_formats
from gui.wizard.opening import open_in_wizard
from gui.wizard.survey_wizard import SurveyDraft, SurveyWizard

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


def start_survey(wizard: SurveyWizard) -> None:
    window, table, mapping = wizard.main_window, wizard.table, wizard.mapping
    library, key, notices, edited = (
        Library(window.storage.models),
        window.storage.get("model", "default"),
        wizard.notices,
        wizard.edited,
    )

    def done(screening: Screening) -> None:
        session = SurveySession(window, Work(screening, Decisions()), notices)
        session.edits = int(edited)
        window.documents.adopt(session)

    window.tasks.run(_("Scoring…"), lambda progress: screen(table, mapping, library.load(key), progress), done, "open")


class _Choosing(QUndoCommand):
    def __init__(self, session: SurveySession, choices: dict[int, Choice]) -> None:
        super().__init__()
        self._session, self._before, self._after = session, session.decisions.choices, choices

    def redo(self) -> None:
        self._session.set(choices=self._after)

    def undo(self) -> None:
        self._session.set(choices=self._before)


class SurveySession(Session):
    decided = Signal()
    suffix = suffixes.STUDY

    def __init__(self, window: MainWindow, work: Work, notices: list[str]) -> None:
        super().__init__(window)
        self.notices, self._unplaced = notices, work.unplaced
        self.group_by: int | None = None
        self._show(work.screening, work.decisions)

    def _show(self, screening: Screening, decisions: Decisions) -> None:
        self.screening, self.outcome = screening, decide(screening, decisions)
        self.ranking: Ints = screening.scores.ranking()
        self.queue: Ints = self.ranking
        """The people that Respondent steps through: those in the Results table, in its order."""
        self.person = int(self.ranking[0])

    @property
    def decisions(self) -> Decisions:
        return self.outcome.decisions

    @property
    def source(self) -> Path:
        return self.screening.table.path

    def saver(self) -> Callable[[Path, Progress], None]:
        return partial(save_study, Work(self.screening, self.decisions, self._unplaced))

    def set(self, **changes: Any) -> None:
        self.outcome = decide(self.screening, replace(self.decisions, **changes))
        self.decided.emit()
        self.edited()

    def choose(self, people: list[int], remove: bool | None) -> None:
        self._push(self.decisions.choosing(self.screening.lines[people].tolist(), remove))

    def note(self, people: list[int], text: str) -> None:
        self._push(self.decisions.noting(self.screening.lines[people].tolist(), text))

    def _push(self, decisions: Decisions) -> None:
        if decisions.choices != self.decisions.choices:
            self.window.documents.undo.push(_Choosing(self, decisions.choices))

    def confirm_checks(self, confirmed: bool) -> None:
        self.screening = replace(self.screening, mapping=replace(self.screening.mapping, checks_confirmed=confirmed))
        self.set()

    def rescore(self, table: Table, mapping: Mapping, model: Callable[[], Model]) -> None:
        """Choices stay with their people. A threshold of the user's own does not carry over to another model."""

        def done(screening: Screening) -> None:
            same_model = screening.scores.model is self.screening.scores.model
            cut = self.decisions.cut if same_model or not isinstance(self.decisions.cut, float) else Decisions().cut
            self._show(screening, replace(self.decisions, cut=cut))
            self.window.tasks.cancel("impact")
            self.window.discard(*SURVEY_PLACES)
            self.window.end_wizard(Place.RESULTS)
            self.edited()

        self.window.tasks.run(
            _("Scoring…"), lambda progress: screen(table, mapping, model(), progress), done, "rescore"
        )

    def remap(self) -> None:
        table, mapping, model = self.screening.table, self.screening.mapping, self.screening.scores.model

        def finished(wizard: SurveyWizard) -> None:
            # Another sheet, or a file that has changed on disk, has other people in those rows.
            same_rows = (wizard.table.checksum, wizard.table.reading.sheet) == (table.checksum, table.reading.sheet)
            self.rescore(wizard.table, wizard.mapping, lambda: model) if same_rows else start_survey(wizard)

        def read(_reading: object, _progress: Progress) -> SurveyDraft:
            return replace(SurveyDraft.of(table, mapping, []), edited=True)

        open_in_wizard(self.window, table.path, None, read, lambda draft: SurveyWizard(self.window, draft, finished))

    def export(self) -> SaveDialog:
        outcome, table = self.outcome, self.screening.table
        wordings = {
            Selection.EVERYONE: (_("Everyone, with flags and reasons ({n:,} rows)"), "-screened"),
            Selection.KEPT: (_("Only those kept: the cleaned data ({n:,} rows)"), "-cleaned"),
            Selection.REMOVED: (_("Only those removed or left out ({n:,} rows)"), "-removed"),
            Selection.VENDOR: (_("Ids and reasons for the panel vendor ({n:,} rows)"), "-for-vendor"),
        }
        contents = {
            key: (text.format(n=len(selected_records(outcome, key))), self.beside_source(ending))
            for key, (text, ending) in wordings.items()
        }
        extras = {"indices": _("Add the classic indices (longstring, IRV, Mahalanobis and others)")}
        if len(table.titles) + (table.reading.header_rows or 0) > 1:
            extras["layout"] = _("Keep the platform's own header rows (CSV and Excel)")

        def save(selection: Selection, chosen: set[str], path: Path) -> None:
            options = ExportOptions(selection, "indices" in chosen, "layout" in chosen)
            export_table(self.window, path, partial(output_of, outcome, options), [table.path])

        dialog = SaveDialog(self.window, _("Export"), contents, table_formats(), extras, save)
        dialog.format.show_value(likely_format(table.path, len(table) * len(table.columns)))
        dialog.open()
        return dialog

    def report(self) -> SaveDialog:
        outcome, group_by = self.outcome, self.group_by
        extras = {"identify": _("List the people removed, with their ids and your notes")}
        return offer_report(
            self.window,
            self.beside_source("-report"),
            lambda chosen, progress: screening_report(outcome, bool(chosen), group_by, progress),
            [self.source],
            extras,
        )
