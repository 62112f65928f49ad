"""Starting the application. Nothing here may import NumPy: the first window comes before the heavy libraries."""

import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent

from engine.base import interpreter
from gui.base import dialogs
from gui.base.application import application, use_language
from gui.base.storage import Storage, data_folder
from gui.shell.main_window import MainWindow

_PRELOADED = ("engine.tables.read_text", "gui.pages.results.commands", "gui.pages.results.page")


def preload(window: MainWindow, then: Callable[[], None] = lambda: None) -> None:
    """The libraries load while the user is still choosing a file."""

    def load(_progress: object) -> None:
        for name in _PRELOADED:
            importlib.import_module(name)
        interpreter.spare_libraries()

    window.tasks.run("", load, lambda _none: then(), "preload")


class _FinderEvents(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.workspace.open([Path(event.file())])
        return False


def run_window(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(
            "There is no display for Heed's window. See heed --help for the commands that need none.", file=sys.stderr
        )
        return 2
    app, storage = application(), Storage(data_folder())
    use_language(app, os.environ.get("HEED_LANGUAGE") or storage.get("language"))
    window = MainWindow(storage)

    def unexpected(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        # One box at a time: an error in painting would otherwise raise one for ever.
        if not isinstance(app.activeModalWidget(), dialogs.QMessageBox):
            dialogs.show_error(window, error)

    sys.excepthook = unexpected
    if sys.platform == "darwin":
        app.installEventFilter(_FinderEvents(window))
    window.show()

    def begin() -> None:
        if path:
            preload(window, lambda: window.workspace.open([path]))
        else:
            preload(window)
            window.workspace.offer_recovery()

    QTimer.singleShot(50, begin)
    return app.exec()
