"""What an open survey and an open timed test have in common."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QObject, Signal

from engine.base.progress import Progress

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


class Session(QObject):
    changed = Signal()
    """Something that a study file holds has changed."""
    suffix: ClassVar[str]

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.path: Path | None = None
        self.edits = self.saved_edits = 0
        self.notices: list[str] = []

    @property
    def source(self) -> Path:
        raise NotImplementedError

    def saver(self) -> Callable[[Path, Progress], None]:
        """A function that saves the study as it is now, on any thread."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        return (self.path or self.source).name

    @property
    def unsaved(self) -> bool:
        return self.edits != self.saved_edits

    def edited(self) -> None:
        self.edits += 1
        self.changed.emit()

    def beside_source(self, ending: str) -> Path:
        return self.source.resolve().with_name(self.source.stem + ending)
