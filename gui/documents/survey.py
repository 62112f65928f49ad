"""The open survey: its scores and the user's decisions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from engine.base import suffixes
from engine.base.arrays import Ints
from engine.base.language import _
from engine.base.progress import Progress
from engine.detector.model import Model
from engine.study.decisions import Decisions, decide
from engine.study.screening import Screening, screen
from engine.study.study_file import Work, save_study
from gui.base.tasks import Tasks
from gui.documents.document import Document


class SurveyDocument(Document):
    decided = Signal()
    suffix = suffixes.STUDY
    lanes = ("rescore", "impact")

    def __init__(self, tasks: Tasks, work: Work, notices: list[str]) -> None:
        super().__init__(tasks)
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
    def data_path(self) -> Path:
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
            self.undoably(
                partial(self.set, choices=decisions.choices), partial(self.set, choices=self.decisions.choices)
            )

    def confirm_checks(self, confirmed: bool) -> None:
        self.screening = replace(self.screening, mapping=replace(self.screening.mapping, checks_confirmed=confirmed))
        self.set()

    def use_model(self, model: Callable[[], Model]) -> None:
        table, mapping = self.screening.table, self.screening.mapping
        self.tasks.run(
            _("Scoring…"), lambda progress: screen(table, mapping, model(), progress), self.rescored, "rescore"
        )

    def rescored(self, screening: Screening) -> None:
        """Choices stay with their people. A threshold of the user's own does not carry over to another model."""
        same_model = screening.scores.model is self.screening.scores.model
        cut = self.decisions.cut if same_model or not isinstance(self.decisions.cut, float) else Decisions().cut
        self.stop_tasks()
        self._show(screening, replace(self.decisions, cut=cut))
        self.replaced.emit()
        self.edited()
