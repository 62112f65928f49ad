"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoStack
from PySide6.QtWidgets import QMainWindow, QMenu

from engine import __version__
from engine.base.language import _, language_name, languages
from gui.base import dialogs
from gui.shell.guide import Guide
from gui.shell.places import Place
from gui.shell.self_test import run_in_background
from gui.shell.workspace import Workspace

_Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: QMainWindow, workspace: Workspace, choose_language: Callable[[str], None]) -> None:
        self._window, self._workspace, self._choose_language = window, workspace, choose_language
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self._nothing_to_undo = QUndoStack(window)
        self.guide: Guide | None = None
        self.build()

    def build(self) -> None:
        """In the language of the moment, in place of any earlier menus."""
        window, workspace = self._window, self._workspace
        bar, navigator = window.menuBar(), workspace.navigator
        for old in [*bar.findChildren(QMenu), *([self.guide] if self.guide else [])]:
            old.deleteLater()
        bar.clear()
        self._conditions, self.guide = {}, None

        def command(name: str) -> Callable[[], object]:
            return lambda: getattr(workspace.current_kind().commands(), name)(workspace.current())

        def undo_stack() -> QUndoStack:
            document = workspace.document_in_view()
            return document.undo if document else self._nothing_to_undo

        file = bar.addMenu(_("&File"))
        self._add(file, _("&Open a survey or study…"), workspace.choose_survey, _Keys.Open)
        self._add(file, _("Open a &timed test…"), workspace.choose_test, "Ctrl+T")
        self._recent = file.addMenu(_("&Recent studies"))
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(file, _("&Update with a newer export…"), workspace.update_survey, "Ctrl+U", workspace.survey)
        self._add(file, _("Screen several files…"), lambda: workspace.open_batch([]))
        file.addSeparator()
        self._add(file, _("&Save study"), workspace.save, _Keys.Save, workspace.current)
        self._add(file, _("Save study &as…"), partial(workspace.save, rename=True), "Ctrl+Shift+S", workspace.current)
        self._add(file, _("&Export…"), command("export"), "Ctrl+E", workspace.current)
        self._add(file, _("Re&port…"), command("report"), "Ctrl+R", workspace.current)
        file.addSeparator()
        self._add(file, _("&Quit"), window.close, "Ctrl+Q")

        edit = bar.addMenu(_("&Edit"))
        self._add(edit, _("&Undo"), lambda: undo_stack().undo(), _Keys.Undo, lambda: undo_stack().canUndo())
        self._add(edit, _("&Redo"), lambda: undo_stack().redo(), _Keys.Redo, lambda: undo_stack().canRedo())
        edit.addSeparator()
        self._add(edit, _("Change how the file is read…"), command("remap"), "Ctrl+M", workspace.current)

        view = bar.addMenu(_("&View"))
        for number, place in enumerate([place for place in Place if place != Place.IMPORT], 1):
            self._add(
                view, place.title, partial(navigator.go, place), f"Ctrl+{number}", partial(navigator.available, place)
            )
        view.addSeparator()
        self._languages = view.addMenu("Language / 言語")
        self._languages.aboutToShow.connect(self._list_languages)
        help = bar.addMenu(_("&Help"))
        self._add(help, _("&User guide"), lambda: self.show_guide("guide.md", navigator.place.guide_heading), "F1")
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
        for path in self._workspace.storage.recent_studies():
            self._add(self._recent, path.name.replace("&", "&&"), partial(self._workspace.open, [path]))
        if self._recent.isEmpty():
            self._recent.addAction(_("None yet")).setEnabled(False)

    def _list_languages(self) -> None:
        """Only now, since their names come from Babel, which is slow to load."""
        self._languages.clear()
        group = QActionGroup(self._languages)
        for code, name in {"": _("As the system"), **{code: language_name(code) for code in languages()}}.items():
            action = group.addAction(self._add(self._languages, name, partial(self._choose_language, code)))
            action.setCheckable(True)
            action.setChecked(self._workspace.storage.get("language") == code)

    def _self_test(self) -> None:
        run_in_background(self._window, self._workspace.tasks)

    def _about(self) -> None:
        text = _(
            "Heed {version} finds the people who were not paying attention. It works offline, and is free under "
            "the MIT licence. "
            "It implements Ozaki (2024) and Liu et al. (2019). The Japanese translation is model-made."
        )
        dialogs.tell(self._window, text.format(version=__version__))
