"""The wizard's frame, shared by surveys and timed tests."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.errors import HeedError
from engine.base.language import _
from engine.tables.table import Table
from gui.base import dialogs
from gui.widgets.controls import STRETCH, button, called, column, label, row, show_lines
from resources import FOLDER

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


class Step(QWidget):
    title = ""
    _built = False

    def visit(self) -> None:
        """Most steps are never looked at, so each is built only now."""
        if not self._built:
            self._built = True
            self.build()
        self.refresh()

    def build(self) -> None:
        """Make the controls."""

    def refresh(self) -> None:
        """Show the draft as it is now."""

    def doubtful(self) -> bool:
        return False


class Wizard(QWidget):
    """Every step arrives filled in, so they can be visited in any order and Finish works from the first."""

    def __init__(self, window: MainWindow, table: Table, notices: list[str]) -> None:
        super().__init__()
        self.main_window, self.table, self.notices = window, table, notices
        self.tabs = called(_("Steps"), QTabWidget())
        self.summary, self._notices = label(), label(look="notice")
        self._back = button(_("Back"), lambda: self.tabs.setCurrentIndex(self.tabs.currentIndex() - 1))
        self._next = button(_("Next"), lambda: self.tabs.setCurrentIndex(self.tabs.currentIndex() + 1))
        self.cancel_button = button(_("Cancel"), self.cancel)
        self.finish_button = button(_("Finish"), self.finish, "primary")
        self.finish_button.setAutoDefault(True)
        self._buttons = row(STRETCH, self.cancel_button, self._back, self._next, self.finish_button)
        self.steps: list[Step] = []
        self.setLayout(
            column(label(table.path.name, "title"), self.summary, self._notices, (self.tabs, 1), self._buttons)
        )

    def set_steps(self, steps: list[Step], extra_buttons: list[QWidget]) -> None:
        self.steps = steps
        for step in steps:
            step.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(step, step.title)
        for extra in reversed(extra_buttons):
            self._buttons.insertWidget(0, extra)
        self.tabs.currentChanged.connect(self.refresh)
        self.refresh()

    def describe(self) -> str:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self.main_window.tasks.cancel("open")
        self.main_window.end_wizard()

    def attempt(self, edit: Callable[[], object]) -> None:
        """An edit that cannot be made is explained, and changes nothing."""
        try:
            edit()
        except HeedError as error:
            dialogs.show_error(self, error)
        self.refresh()

    def refresh(self) -> None:
        self.summary.setText(self.describe())
        show_lines(self._notices, example_notice(self.table) + self.notices)
        for number, step in enumerate(self.steps):
            self.tabs.setTabText(number, f"{number + 1}. {step.title}" + ("  ⚠" if step.doubtful() else ""))
        self._back.setEnabled(self.tabs.currentIndex() > 0)
        self._next.setEnabled(self.tabs.currentIndex() < len(self.steps) - 1)
        self.steps[self.tabs.currentIndex()].visit()


def example_notice(table: Table) -> list[str]:
    return [_("This example is simulated. No real people are in it.")] * (FOLDER in table.path.parents)
