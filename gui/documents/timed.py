"""The open timed test."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from shiboken6 import isValid

from engine.base import suffixes
from engine.base.language import _
from engine.base.progress import Progress
from engine.reports.figures import Figures
from engine.timed.analysis import Analysis, analyse
from engine.timed.anchors import read_anchors
from engine.timed.groups import other_columns
from engine.timed.settings import Settings
from engine.timed.study_file import save_timed_study
from gui.base.tasks import Tasks
from gui.documents.document import Document


class TimedDocument(Document):
    analysed = Signal()
    suffix = suffixes.TIMED_STUDY
    lanes = ("refit", "anchors")

    def __init__(self, tasks: Tasks, analysis: Analysis, settings: Settings) -> None:
        super().__init__(tasks)
        self.analysis, self.settings = analysis, settings
        """Always a pair: the settings are those that the analysis was made with."""
        self._wanted = settings
        self.validity: Callable[[Analysis], Figures] | None = None

    @property
    def data_path(self) -> Path:
        return self.analysis.responses.table.path

    def saver(self) -> Callable[[Path, Progress], None]:
        return partial(save_timed_study, self.analysis, self._wanted)

    def set_flagging(self, **changes: Any) -> None:
        self.set(flagging=replace(self._wanted.flagging, **changes))

    def set_threshold(self, item: str, seconds: float) -> None:
        self.set_flagging(by_hand=self._wanted.flagging.by_hand | {item: seconds})

    def anchor_to(self, path: Path) -> None:
        """Hold fixed the items that an earlier test's items file also has."""
        names = self.analysis.responses.names
        self.tasks.run(
            _("Opening “{file}”…").format(file=path.name),
            lambda _progress: read_anchors(path, names),
            lambda anchors: self.set(anchors=anchors, anchor_file=path.name),
            "anchors",
        )

    def set(self, **changes: Any) -> None:
        self.undoably(partial(self._use, replace(self._wanted, **changes)), partial(self._use, self._wanted))

    def _use(self, wanted: Settings) -> None:
        self._wanted = wanted
        responses, tasks = self.analysis.given, self.tasks

        def done(analysis: Analysis) -> None:
            self.analysis, self.settings, self._wanted = analysis, wanted, wanted
            self.edited()
            self.analysed.emit()

        def ended() -> None:
            """After Cancel or a failure, the controls go back to what the figures show."""
            if isValid(self) and not tasks.busy("refit"):
                self._wanted = self.settings
                QTimer.singleShot(0, self, self.analysed.emit)

        if wanted.fits_as(self.settings):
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

    def remapped(self, analysis: Analysis, settings: Settings) -> None:
        self.stop_tasks()
        self.analysis, self.validity = analysis, None
        if settings.group not in other_columns(analysis.responses):
            settings = replace(settings, group=None)
        self.settings = self._wanted = settings
        self.undo.clear()
        self.replaced.emit()
        self.edited()
