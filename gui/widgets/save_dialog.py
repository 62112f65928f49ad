"""The dialog that asks what to save, and in which format."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QWidget

from engine.base.language import _
from gui.base import dialogs
from gui.widgets.controls import STRETCH, Chooser, Part, button, column, form, label, row, show_lines, tick_box

if TYPE_CHECKING:
    from engine.tables.table import Table

_WORKBOOK_CELLS = 20_000_000
"""Above this, a workbook takes over five seconds to write."""


def table_formats() -> dict[str, str]:
    return {".xlsx": _("Excel workbook"), ".csv": "CSV", ".sav": "SPSS", ".dta": "Stata"}


def likely_format(source: Path, cells: int) -> str:
    """A workbook, since Excel mangles ids such as 00123 when it opens a CSV, unless that would be slow."""
    if source.suffix.lower() in (".sav", ".dta"):
        return source.suffix.lower()
    return ".xlsx" if cells <= _WORKBOOK_CELLS else ".csv"


class SaveDialog(QDialog):
    """What to save, in which format, with which extras; then where."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        contents: dict[Any, tuple[str, Path]],
        formats: dict[str, str],
        extras: dict[str, str],
        save: Callable[[Any, set[str], Path], None],
        fields: Sequence[QWidget] = (),
    ) -> None:
        """`contents` gives each choice its text and its file's name, less the suffix."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self._contents, self._save = contents, save
        self.choices = {key: QRadioButton(text) for key, (text, _path) in contents.items()}
        group = QButtonGroup(self)
        for choice in self.choices.values():
            group.addButton(choice)
        group.buttons()[0].setChecked(True)
        self.format = Chooser(_("Format"), formats.items())
        self.extras = {key: tick_box(text) for key, text in extras.items()}
        self.save_button = button(_("Save…"), self._choose_target, "primary")
        self.save_button.setDefault(True)
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.save_button)
        offered = self.choices.values() if len(contents) > 1 else [label(group.buttons()[0].text())]
        self.losses = label(look="notice")
        self.losses.hide()
        self.advice = label(look="muted")
        self.advice.hide()
        options: list[Part] = [form(*fields, self.format), *self.extras.values()]
        layout = column(label(title, "heading"), *offered, *options, self.advice, self.losses, buttons)
        self.setLayout(layout)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(12)
        self.setMinimumWidth(440)
        self.finished.connect(self.deleteLater)

    def tell_losses(self, table: Table, contents: Collection[Any], advice: Sequence[str] = ()) -> None:
        """While one of `contents`, which hold `table`, is chosen, shows `advice` and what the format cannot keep."""
        from engine.reports.saving import saving_notes

        def show() -> None:
            layout = "layout" in self.extras and self.extras["layout"].isChecked()
            notes = saving_notes(table, self.format.value, layout) if self._content() in contents else []
            show_lines(self.losses, notes, "• " if len(notes) > 1 else "")
            show_lines(self.advice, advice if self._content() in contents else [])
            width = max(self.minimumWidth(), self.sizeHint().width())
            self.resize(width, self.heightForWidth(width))

        self.format.currentIndexChanged.connect(show)
        for box in (*self.choices.values(), *self.extras.values()):
            box.toggled.connect(show)
        show()

    def _content(self) -> Any:
        return next((key for key, choice in self.choices.items() if choice.isChecked()), None)

    def _choose_target(self) -> None:
        key = self._content()
        stem = self._contents[key][1]
        if path := dialogs.choose_target(
            self, self.windowTitle(), stem.with_name(stem.name + self.format.value), self.format.currentText()
        ):
            self._save(key, {key for key, box in self.extras.items() if box.isChecked()}, path)
            self.accept()
