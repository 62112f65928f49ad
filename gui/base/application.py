"""Qt's application object, with Heed's look and language."""

import os
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engine.base.language import current_language, set_language
from gui.base import theme
from resources import ICON


def application(headless: bool = False) -> QApplication:
    if isinstance(app := QApplication.instance(), QApplication):
        return app
    # Windows always has a screen to draw for, and no fonts without it.
    if headless and sys.platform != "win32":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        qInstallMessageHandler(lambda *_message: None)  # It complains of every window feature that it lacks.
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
    """An empty `code` follows the system."""
    set_language(code or QLocale.system().uiLanguages()[0])
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
        earlier.deleteLater()
    translator = QTranslator(app)
    if translator.load(f"qtbase_{current_language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)
