"""What an open survey and an open timed test have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.base.progress import Progress
from gui.base.tasks import Tasks


class Document(QObject):
    changed = Signal()
    """Something that a study file holds has changed."""
    replaced = Signal()
    """Its data were read or scored anew, so whatever shows them must be built again."""

    suffix: ClassVar[str]
    lanes: ClassVar[tuple[str, ...]]
    """Those of the tasks that work on it, and so end with it."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(tasks)
        self.tasks = tasks
        self.undo = QUndoStack(self)
        self.path: Path | None = None
        self.edits = self.saved_edits = 0

    @property
    def data_path(self) -> Path:
        raise NotImplementedError

    def saver(self) -> Callable[[Path, Progress], None]:
        """A function that saves the study as it is now, on any thread."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        return (self.path or self.data_path).name

    @property
    def unsaved(self) -> bool:
        return self.edits != self.saved_edits

    def edited(self) -> None:
        self.edits += 1
        self.changed.emit()

    def saved(self, path: Path, edits: int) -> None:
        """`edits` is the count when the save began, so that later ones stay unsaved."""
        self.path, self.saved_edits = path, edits
        self.changed.emit()

    def undoably(self, do: Callable[[], None], undo: Callable[[], None], gesture: object = None) -> None:
        """Steps of one `gesture` in a row, such as dragging a slider, are undone as one."""
        self.undo.push(_Step(do, undo, gesture))

    def beside_data(self, ending: str) -> Path:
        return self.data_path.resolve().with_name(self.data_path.stem + ending)

    def stop_tasks(self) -> None:
        for lane in self.lanes:
            self.tasks.cancel(lane)


class _Step(QUndoCommand):
    def __init__(self, do: Callable[[], None], undo: Callable[[], None], gesture: object) -> None:
        super().__init__()
        self._do, self._undo, self._gesture = do, undo, gesture

    def id(self) -> int:
        """Qt offers to merge only commands that share an id other than -1."""
        return -1 if self._gesture is None else 0

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, _Step) or later._gesture != self._gesture:
            return False
        self._do = later._do
        return True

    def redo(self) -> None:
        self._do()

    def undo(self) -> None:
        self._undo()
