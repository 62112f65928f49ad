"""Unsaved work, kept as a study file until a clean exit."""

import contextlib
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.base.errors import HeedError
from engine.base.files import make_folder
from engine.base.progress import Progress
from gui.base.tasks import Tasks
from gui.documents.document import Document

_DELAY_MS = 1_500


class Recovery(QObject):
    """Each running Heed holds a lock, so files without a live one are what a crash left."""

    def __init__(self, folder: Path, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._folder, self._tasks, self._name = folder, tasks, uuid.uuid4().hex
        self._lock = _lock(folder / self._name)
        self._documents: dict[str, Document] = {}
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)

    def watch(self, document: Document) -> None:
        self._documents[document.suffix] = document
        document.changed.connect(self._soon)
        self._soon()

    def path_for(self, document: Document) -> Path:
        self._lock.tryLock(0)
        return self._folder / f"{self._name}{document.suffix}"

    def _soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        if self._tasks.busy("recovery"):
            self._timer.start()
            return
        # A full disk must not interrupt the user: saving the study itself will say so.
        with contextlib.suppress(HeedError):
            make_folder(self._folder)
        savers = {
            self.path_for(document): document.saver() if document.unsaved else None
            for document in self._documents.values()
        }

        def work(progress: Progress) -> None:
            for path, save in savers.items():
                with contextlib.suppress(HeedError, OSError):
                    save(path, progress) if save else path.unlink(missing_ok=True)

        self._tasks.run("", work, bool, "recovery")

    def abandoned(self) -> list[Path]:
        found = []
        for path in sorted(self._folder.glob("[!.]*.heed*")):
            if path.stem != self._name and (lock := _lock(path)).tryLock(0):
                lock.unlock()
                found.append(path)
        return found

    def close(self) -> None:
        self._timer.stop()
        for path in self._folder.glob(f"{self._name}.heed*"):
            path.unlink(missing_ok=True)
        self._lock.unlock()


def _lock(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock
