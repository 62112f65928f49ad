"""One tab of the wizard."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.language import _
from engine.mapping.mapping import Unit


class Step(QWidget):
    edited = Signal(object)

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

    def edit(self, change: Callable[[Any], Any]) -> None:
        """Ask the wizard to turn the draft's mapping into `change(mapping)`."""
        self.edited.emit(change)

    def doubtful(self) -> bool:
        return False


def unit_names() -> dict[Unit, str]:
    return {
        Unit.SECONDS: _("Seconds"),
        Unit.MILLISECONDS: _("Milliseconds"),
        Unit.MINUTES: _("Minutes"),
        Unit.HOURS: _("Hours"),
    }
