"""The open survey: its screening, and the user's decisions, every one of which can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Signal

from engine.base import suffixes
from engine.base.arrays import Ints
from engine.base.language import _
from engine.base.progress import Progress
from engine.detector.model import Level, Model
from engine.mapping.mapping import Mapping
from engine.plan.defaults import Cut, cut_of, with_cut
from engine.reports.mapping import change_text, shape_lines
from engine.reports.survey.fieldwork import update_lines
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.review import ranking_of
from engine.study.screening import Screening, screen
from engine.study.study_file import Work, save_study
from gui.base.tasks import Tasks
from gui.documents.document import Document

_RESCORING = "rescore"
_NEW_MODEL = "model"


class SurveyDocument(Document):
    decided = Signal()
    suffix = suffixes.STUDY
    lanes = (_RESCORING, _NEW_MODEL, "impact", "progress")

    def __init__(self, tasks: Tasks, work: Work) -> None:
        super().__init__(tasks)
        self.work = work
        self.outcome = decide(work.screening, work.decisions)
        self.group_by: int | None = None
        self.ranking: Ints = ranking_of(work.screening)
        self.queue: Ints = self.ranking
        """The records that Respondent steps through: those in the Results table, in its order."""
        self.person = int(self.ranking[0])

    @property
    def screening(self) -> Screening:
        return self.work.screening

    @property
    def decisions(self) -> Decisions:
        return self.work.decisions

    @property
    def notices(self) -> list[str]:
        """What the user should know of how the file was read or, after an update, of what that did."""
        first = update_lines(self.outcome) if self.work.updated else shape_lines(self.screening.mapping)
        return [*first, *map(change_text, self.work.changes)]

    @property
    def data_path(self) -> Path:
        return self.screening.table.path

    def saver(self) -> Callable[[Path, Progress], None]:
        return partial(save_study, self.work)

    def set(self, gesture: object = None, **changes: Any) -> None:
        if (decisions := replace(self.decisions, **changes)) != self.decisions:
            self.change(replace(self.work, decisions=decisions), gesture=gesture)

    def set_cut(self, cut: Cut) -> None:
        self.set("slider" if isinstance(cut, float) else None, plan=with_cut(self.decisions.plan, cut))

    def choose(self, records: list[int], remove: bool | None) -> None:
        self.set(choices=self.decisions.choosing(self.screening.table.lines[records].tolist(), remove).choices)

    def note(self, records: list[int], text: str) -> None:
        self.set(choices=self.decisions.noting(self.screening.table.lines[records].tolist(), text).choices)

    def answer(self, premise: str, holds: bool) -> None:
        self.set(premises=self.decisions.premises | {premise: holds})

    def set_history(self, records: Ints | list[int], name: str, value: Any) -> None:
        self.set(history=self.decisions.history.setting(self.screening.table, np.asarray(records, int), name, value))

    def set_checks(self, mapping: Mapping) -> None:
        """For a mapping that differs only in its checks."""
        self.change(replace(self.work, screening=self.screening.with_checks_of(mapping)))

    def use_model(self, model: Callable[[], Model]) -> None:
        """A threshold of the user's own does not carry over to another model."""
        table, mapping, decisions = self.screening.table, self.screening.mapping, self.decisions

        def done(screening: Screening) -> None:
            plan = self.decisions.plan
            plan = plan if isinstance(cut_of(plan), Level) else with_cut(plan, Level.MODERATE)
            self.change(
                replace(self.work, screening=screening, decisions=replace(self.decisions, plan=plan)), anew=True
            )

        self.tasks.run(
            _("Scoring…"), lambda progress: screen(table, mapping, model(), decisions, progress), done, _NEW_MODEL
        )

    def change(self, work: Work, anew: bool = False, gesture: object = None) -> None:
        """With `anew`, it has another file, mapping or model, for which the pages must be built again."""
        self.undoably(partial(self._use, work, anew), partial(self._use, self.work, anew), gesture)

    def _use(self, work: Work, anew: bool) -> None:
        before, self.work = self.screening, work
        self.outcome = decide(work.screening, work.decisions)
        if work.screening is not before:
            self.ranking = ranking_of(work.screening)
        if anew or (before.scores is None) != (work.screening.scores is None):
            self.stop_tasks()
            self.queue, self.person, self.group_by = self.ranking, int(self.ranking[0]), None
            self.replaced.emit()
        else:
            self.decided.emit()
        self.edited()
        self._rescore_if_needed()

    def _rescore_if_needed(self) -> None:
        """The verdicts follow a change at once. If it alters who is left out, the scores then follow too."""
        screening, decisions = self.screening, self.decisions
        if screening.suits(decisions):
            self.tasks.cancel(_RESCORING)
            return

        def done(rescored: Screening) -> None:
            self._use(replace(self.work, screening=rescored), anew=False)

        work = partial(screen, screening.table, screening.mapping, screening.model, decisions)
        self.tasks.run(_("Scoring…"), work, done, _RESCORING)
