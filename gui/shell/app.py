"""Starting the application. Nothing here may import NumPy: the first window comes before the heavy libraries."""

import gc
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, QTimer, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from engine.base.language import current_language, set_language
from gui.base import dialogs, theme
from gui.base.storage import Storage, data_folder
from gui.shell.main_window import MainWindow
from resources import ICON

_PRELOADED = ("engine.tables.read_text", "gui.wizard.survey_wizard", "gui.pages.results.page")


def application(headless: bool = False) -> QApplication:
    if isinstance(app := QApplication.instance(), QApplication):
        return app
    # Windows always has a screen to draw for, and no fonts without it.
    if headless and sys.platform != "win32":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        qInstallMessageHandler(lambda *_message: None)  # It complains of every window feature that it lacks.
    sys.setswitchinterval(0.0005)  # Painting calls into Python hundreds of times, and waits for a worker at each.
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Heed")
    app.setDesktopFileName("heed")
    app.setWindowIcon(QIcon(str(ICON)))
    if (font := app.font()).pointSizeF() < 10:
        font.setPointSize(10)
        app.setFont(font)
    theme.follow_system(app)
    return app


def use_language(app: QApplication, code: str) -> None:
    set_language(code)
    translator = QTranslator(app)
    if translator.load(f"qtbase_{current_language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)


def preload(window: MainWindow, then: Callable[[], None] = lambda: None) -> None:
    """The libraries load while the user is still choosing a file."""

    def load(_progress: object) -> None:
        for name in _PRELOADED:
            importlib.import_module(name)
        gc.freeze()  # Looking through them all for garbage would stall the window now and then.

    window.tasks.run("", load, lambda _none: then(), "preload")


class _FinderEvents(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.documents.open_files([Path(event.file())])
        return False


def run_window(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(
            "There is no display for Heed's window. See heed --help for the commands that need none.", file=sys.stderr
        )
        return 2
    app, storage = application(), Storage(data_folder())
    use_language(app, os.environ.get("HEED_LANGUAGE") or storage.get("language") or QLocale.system().uiLanguages()[0])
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
            preload(window, lambda: window.documents.open_files([path]))
        else:
            preload(window)
            window.documents.offer_recovery()

    QTimer.singleShot(50, begin)
    return app.exec()
