"""Updating a study with a newer export, and noticing when a dropped file is one."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.base import suffixes
from engine.base.errors import HeedError
from engine.base.language import _
from engine.base.progress import Progress, part
from engine.mapping.reuse import shaped_for
from engine.study.study_file import STUDY_FILE, Work
from engine.study.update import Earlier, is_later_export, update
from engine.tables.read import read_table
from engine.tables.table import Table
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import OPENING
from gui.documents.survey import SurveyDocument

Candidate = SurveyDocument | Path
"""The open survey, or a recent study's file."""


class Updater:
    def __init__(
        self,
        parent: QWidget,
        storage: Storage,
        open_survey: Callable[[], SurveyDocument | None],
        open_study_with: Callable[[Path, Path], None],
    ) -> None:
        self._parent, self._storage = parent, storage
        self._open_survey, self._open_study_with = open_survey, open_study_with

    def choose(self, survey: SurveyDocument) -> None:
        for path in dialogs.choose_files(self._parent, _("Update with a newer export"), dialogs.data_files()):
            self.update(survey, path)

    def update(self, survey: SurveyDocument, path: Path) -> None:
        before = survey.work

        def work(progress: Progress) -> Work:
            mapping = before.screening.mapping
            table = shaped_for(mapping, read_table(path, mapping.reading, part(progress, 0, 0.3)))
            if table.checksum == before.screening.table.checksum:
                raise HeedError(_("“{file}” is the export that the study has already.").format(file=path.name))
            return update(Earlier.of(before, part(progress, 0.3, 0.4)), table, progress=part(progress, 0.4, 1))

        def done(updated: Work) -> None:
            if survey.decisions is before.decisions:
                survey.change(updated, anew=True)
            else:  # The user decided something meanwhile, which must not be lost.
                self.update(survey, path)

        survey.tasks.run(_("Updating with “{file}”…").format(file=path.name), work, done, OPENING)

    def finder(self) -> Callable[[Table], Candidate | None]:
        """A function, for a worker, that finds the study of which a table is a later export."""
        survey, recent = self._open_survey(), self._storage.recent_studies()
        work = survey and survey.work

        def find(table: Table) -> Candidate | None:
            if work and work.screening.table.checksum == table.checksum:
                return None
            if work and is_later_export(Earlier.of(work).study, table):
                return survey
            for path in (path for path in recent if path.suffix == suffixes.STUDY):
                with contextlib.suppress(HeedError):
                    if is_later_export(STUDY_FILE.load(path), table):
                        return path
            return None

        return find

    def offer(self, candidate: Candidate, path: Path) -> None:
        question = _(
            "“{file}” looks like another export of “{study}”. If you update that study, its verdicts stand, "
            "and your plan, choices and notes carry over."
        ).format(file=path.name, study=candidate.name)
        if dialogs.ask(self._parent, question, [_("Update the study"), _("Start afresh")]) != 0:
            return
        if isinstance(candidate, Path):
            self._open_study_with(candidate, path)
        else:
            self.update(candidate, path)
