"""Unsaved work, kept as a study file until a clean exit."""

import contextlib
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.base.errors import HeedError
from engine.base.files import make_folder
from engine.base.progress import Progress
from gui.base.tasks import Tasks
from gui.documents.document import Session

_DELAY_MS = 1_500


class Recovery(QObject):
    """Each running Heed holds a lock, so files without a live one are what a crash left."""

    def __init__(self, folder: Path, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._folder, self._tasks, self._name = folder, tasks, uuid.uuid4().hex
        self._lock = _lock(folder / self._name)
        self._sessions: dict[str, Session] = {}
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)

    def watch(self, session: Session) -> None:
        self._sessions[session.suffix] = session
        session.changed.connect(self._soon)
        self._soon()

    def path_for(self, session: Session) -> Path:
        self._lock.tryLock(0)
        return self._folder / f"{self._name}{session.suffix}"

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
            self.path_for(session): session.saver() if session.unsaved else None for session in self._sessions.values()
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
