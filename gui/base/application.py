"""Qt's application object, with Heed's look and language."""

import os
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engine.base.language import current_language, set_language
from gui.base import theme
from resources import ICON

_FONTS_FOR_LANGUAGE = {"ja": ["Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP"]}
"""On Windows, macOS and Linux. A system in another language may draw kanji in a Chinese font, or without bold."""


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
    _prefer_fonts(app, _FONTS_FOR_LANGUAGE.get(current_language(), []))
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
        earlier.deleteLater()
    translator = QTranslator(app)
    if translator.load(f"qtbase_{current_language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)


def _prefer_fonts(app: QApplication, families: list[str]) -> None:
    """For the letters that the system's own font lacks."""
    font = app.font()
    if font.families()[1:] != families:
        font.setFamilies([font.family(), *families])
        app.setFont(font)
        theme.apply(app, theme.colours())  # Styled widgets keep their fonts until the style sheet is set again.
