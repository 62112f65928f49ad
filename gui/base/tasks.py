"""The one runner for work that must not block the window."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal
from PySide6.QtWidgets import QApplication

from engine.base import interpreter
from engine.base.progress import Cancelled, Progress

T = TypeVar("T")


OPENING = "open"
"""The lane of whatever will replace the page on show: reading a file, finishing the wizard, opening a study."""


@dataclass(frozen=True)
class Job(Generic[T]):
    """Work for someone else to run."""

    label: str
    work: Callable[[Progress], T]
    done: Callable[[T], bool]
    """Takes the result, and says whether the user let it be used."""


class Task(QThread):
    def __init__(self, label: str, work: Callable[[Progress], Any], parent: QObject) -> None:
        super().__init__(parent)
        self.label, self._work = label, work
        self.share, self.began = 0.0, time.monotonic()
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except Cancelled:
            self.cancelled = True
        except Exception as error:
            self.error = error

    def _progress(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share

    def seconds_left(self) -> float | None:
        spent = time.monotonic() - self.began
        return spent * (1 - self.share) / self.share if spent > 3 and self.share > 0.02 else None


class Tasks(QObject):
    """A new task cancels the one before it in its lane, whose result can then never arrive.

    A task without a lane is a save: only the user cancels it, and the window stays open until it is done.
    A result in the lane `OPENING` replaces what is on show, so it waits until no dialog is asking about that.
    """

    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes: dict[Task, str | None] = {}
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self.changed)
        self._ticker.timeout.connect(self._tick)

    def run(
        self,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        lane: str | None,
        failed: Callable[[Exception], object] | None = None,
        always: Callable[[], object] | None = None,
    ) -> None:
        """A task with an empty label is not shown. `always` runs however it ends, before `done` or `failed`."""
        if lane is not None:
            self.cancel(lane)
        task = Task(label, work, self)
        self._lanes[task] = lane

        def finish() -> None:
            task.wait()
            if lane == OPENING and not task.cancelled and QApplication.activeModalWidget():
                QTimer.singleShot(100, self, finish)
                return
            if self._lanes.pop(task, "closed") == "closed":
                return
            result, error, task.result, task.error = task.result, task.error, None, None
            task.deleteLater()
            self._tick()
            self.changed.emit()
            if always:
                always()
            if task.cancelled:
                return
            if error is None:
                done(result)
            else:
                (failed or self.failed.emit)(error)

        task.finished.connect(finish)
        interpreter.hold_collector()
        task.start()
        self._ticker.start()
        self.changed.emit()

    def busy(self, lane: str | None = None) -> bool:
        return any(lane in (None, own) and not (lane and task.cancelled) for task, own in self._lanes.items())

    def shown(self) -> Task | None:
        return next((task for task in reversed(self._lanes) if task.label and not task.cancelled), None)

    def cancel(self, lane: str) -> None:
        for task, own in self._lanes.items():
            task.cancelled |= own == lane
        self.changed.emit()

    def saving(self) -> bool:
        return None in self._lanes.values()

    def close(self) -> None:
        """Stop every worker, and wait for it."""
        tasks, self._lanes = self._lanes, {}
        for task in tasks:
            task.cancelled = True
        for task in tasks:
            task.wait()
        self._tick()

    def _tick(self) -> None:
        if not self._lanes:
            self._ticker.stop()
            interpreter.release_collector()
        else:
            interpreter.collect_here()
