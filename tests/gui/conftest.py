import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent

from engine.base.suffixes import STUDY, TIMED_STUDY
from gui.base import dialogs, theme
from gui.base.storage import Storage
from gui.shell.main_window import MainWindow
from gui.shell.places import Place
from gui.shell.tour import settle


class User:
    """Drives the real window. Only the system's own dialogs are answered from a script."""

    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder = qtbot, folder
        self.answers, self.questions, self.errors, self.clicks, self.windows = [], [], [], 0, []
        for name in ("choose_files", "choose_folder", "choose_from", "ask_text", "ask"):
            monkeypatch.setattr(dialogs, name, self._answer)
        monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", self._save_as)
        monkeypatch.setattr(dialogs, "show_error", lambda _parent, error: self.errors.append(error))
        self.start()

    def start(self):
        self.window = MainWindow(Storage(self.folder / "data"))
        self.windows.append(self.window)
        self.window.show()
        self.window.activateWindow()
        return self.window

    def _answer(self, _parent, question, *_details, **_options):
        self.questions.append(question)
        return self.answers.pop(0)

    def _save_as(self, _parent, _title, suggestion, _kinds):
        self.clicks += 1
        name = self.answers.pop(0) if self.answers else suggestion.rsplit("/", 1)[-1]
        return str(self.folder / name) if name else "", ""

    def wait(self):
        settle(self.window)

    def drop(self, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.window.dropEvent(
            QDropEvent(
                QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
            )
        )
        if wait:
            self.wait()

    def click(self, button, *answers):
        assert button.isVisible()
        assert button.isEnabled()
        self.answers += answers
        self.clicks += 1
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))
        self.wait()

    def press(self, widget, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.window.activateWindow()
        widget.setFocus()
        self.wait()
        self.qtbot.keyClick(widget, key, modifier)
        self.wait()

    def go(self, place):
        self.window.navigator.go(place)
        self.wait()
        return self.window.navigator.page(place)

    @property
    def wizard(self):
        return self.window.workspace.wizards.wizard

    @property
    def survey(self):
        return self.window.workspace.documents.get(STUDY)

    @property
    def test(self):
        return self.window.workspace.documents.get(TIMED_STUDY)

    @property
    def commands(self):
        return self.window.workspace.current_kind().commands()

    def menu(self, text):
        return next(action for action in self.window.findChildren(QAction) if action.text() == text)

    def open_test(self, path):
        self.go(Place.TIMED)
        self.drop(path)
        self.click(self.wizard.finish_button)
        return self.window.navigator.page(Place.TIMED)

    def screen(self, path):
        self.drop(path)
        self.click(self.wizard.finish_button)
        return self.window.navigator.page(Place.RESULTS)

    def step(self, step):
        self.wizard.tabs.setCurrentWidget(step)
        self.wait()
        return step

    def select_column(self, position):
        """On the Columns step, after opening its grid if it is in one."""
        step = self.step(self.wizard.columns_step)
        if position not in step.table.rows:
            mapping = self.wizard.draft.mapping
            step.table.select(len(mapping.fields) + mapping.fields[position].grid)
            self.press(step.table, Qt.Key.Key_Return)
        step.table.select(position)
        return step

    def tick(self, ticked_list, row, ticked):
        ticked_list.item(row).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.wait()

    def export(self, document, name, choice=None, suffix=".csv"):
        dialog = self.commands.export(document)
        dialog.format.show_value(suffix)
        if choice:
            dialog.choices[choice].setChecked(True)
        self.click(dialog.save_button, name)
        return self.folder / name

    def error(self):
        (error,) = self.errors
        self.errors.clear()
        return str(error)


@pytest.fixture(scope="session")
def themed(qapp):
    theme.follow_system(qapp)


@pytest.fixture
def user(qtbot, themed, tmp_path, monkeypatch):
    user = User(qtbot, tmp_path, monkeypatch)
    yield user
    unexpected, unused = list(user.errors), list(user.answers)
    for window in user.windows:
        user.answers = [1, 1, 1]
        window.close()
        window.deleteLater()
    settle(user.window)
    assert (unexpected, unused) == ([], [])
