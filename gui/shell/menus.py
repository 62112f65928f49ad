"""The menu bar and its shortcuts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from engine import __version__
from engine.base.language import _, language_name, languages
from gui.base import dialogs
from gui.shell.guide import Guide
from gui.shell.places import Place

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow

_Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window, documents, bar = window, window.documents, window.menuBar()
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self.guide: Guide | None = None

        def on_session(method: str) -> Callable[[], object]:
            return lambda: getattr(documents.current(), method)()

        file = bar.addMenu(_("&File"))
        self._add(file, _("&Open a survey or study…"), documents.choose_survey, _Keys.Open)
        self._add(file, _("Open a &timed test…"), documents.choose_test, "Ctrl+T")
        self._recent = file.addMenu(_("&Recent studies"))
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(file, _("Screen several files…"), lambda: documents.open_batch([]))
        file.addSeparator()
        self._add(file, _("&Save study"), documents.save, _Keys.Save, documents.current)
        self._add(file, _("Save study &as…"), partial(documents.save, rename=True), "Ctrl+Shift+S", documents.current)
        self._add(file, _("&Export…"), on_session("export"), "Ctrl+E", documents.current)
        self._add(file, _("Re&port…"), on_session("report"), "Ctrl+R", documents.current)
        file.addSeparator()
        self._add(file, _("&Quit"), window.close, "Ctrl+Q")

        edit = bar.addMenu(_("&Edit"))
        self._add(edit, _("&Undo"), lambda: documents.undo.undo(), _Keys.Undo, documents.undo.canUndo)
        self._add(edit, _("&Redo"), lambda: documents.undo.redo(), _Keys.Redo, documents.undo.canRedo)
        documents.undo.indexChanged.connect(window.refresh)
        edit.addSeparator()
        self._add(edit, _("Change how the file is read…"), on_session("remap"), "Ctrl+M", documents.current)

        view = bar.addMenu(_("&View"))
        for number, place in enumerate([place for place in Place if place != Place.IMPORT], 1):
            self._add(view, place.title, partial(window.go, place), f"Ctrl+{number}", partial(window.available, place))
        view.addSeparator()
        offered = view.addMenu("Language / 言語")
        group = QActionGroup(offered)
        for code, name in {"": _("As the system"), **{code: language_name(code) for code in languages()}}.items():
            action = group.addAction(self._add(offered, name, partial(self._set_language, code)))
            action.setCheckable(True)
            action.setChecked(window.storage.get("language") == code)

        help = bar.addMenu(_("&Help"))
        self._add(help, _("&User guide"), lambda: self.show_guide("guide.md", window.place.guide_heading), "F1")
        self._add(help, _("What Heed reads and writes"), lambda: self.show_guide("privacy.md"))
        self._add(help, _("Run the self-test"), self._self_test)
        self._add(help, _("&About Heed"), self._about)

    def refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))

    def show_guide(self, page: str, heading: str = "") -> None:
        self.guide = self.guide or Guide(self._window)
        self.guide.setAttribute(
            Qt.WidgetAttribute.WA_DontShowOnScreen, self._window.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        )
        self.guide.open_at(page, heading)

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        keys: str | _Keys = "",
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.triggered.connect(lambda: act())
        if when:
            self._conditions[action] = when
        return action

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.storage.recent_studies():
            self._add(self._recent, path.name.replace("&", "&&"), partial(self._window.documents.open_files, [path]))
        if self._recent.isEmpty():
            self._recent.addAction(_("None yet")).setEnabled(False)

    def _set_language(self, code: str) -> None:
        self._window.storage.set("language", code)
        dialogs.tell(
            self._window,
            "Heed will use this language the next time it starts.\n次回の起動時から、この言語で表示します。",
        )

    def _self_test(self) -> None:
        from gui.shell.self_test import run_in_background

        run_in_background(self._window)

    def _about(self) -> None:
        text = _(
            "Heed {version} finds the people who were not paying attention. It works offline, and is free under "
            "the MIT licence. "
            "It implements Ozaki (2024) and Liu et al. (2019). The Japanese translation is model-made."
        )
        dialogs.tell(self._window, text.format(version=__version__))
