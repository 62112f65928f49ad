"""The user's own columns in the list of people: choosing them, and showing only the people with one value."""

from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QWidget

from engine.base.arrays import Flags
from engine.base.language import _, shortened, whole
from engine.mapping.long_format import unique_headings
from engine.reports.survey.groups import group_name
from engine.reports.survey.people import cell_text
from engine.study.groups import groups_by
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import STRETCH, button, called, column, label, row
from gui.widgets.table import TableColumn
from gui.widgets.ticked_list import TickedList


class _Filter(NamedTuple):
    value: str
    records: Flags


class OwnColumns(QMenu):
    filtered = Signal()

    def __init__(self, parent: QWidget, document: SurveyDocument) -> None:
        super().__init__(parent)
        self._document = document
        self._headings = unique_headings(document.screening.table.names)
        self._filters: dict[int, _Filter] = {}
        self.aboutToShow.connect(self.list_choices)

    @property
    def positions(self) -> list[int]:
        chosen = set(self._document.decisions.own_columns)
        return [position for position, heading in enumerate(self._headings) if heading in chosen]

    def titles(self) -> list[str]:
        """A column's heading says what it is filtered by, so that no filter is hidden."""
        return [
            shortened(self._headings[p], 24)
            + (f" = {shortened(self._filters[p].value, 20)}" if p in self._filters else "")
            for p in self.positions
        ]

    def table_columns(self) -> list[TableColumn]:
        screening = self._document.screening
        return [
            TableColumn(
                title,
                partial(cell_text, screening, position),
                cache(screening.table.columns[position].ranks),
                help=screening.wording(position),
            )
            for position, title in zip(self.positions, self.titles(), strict=True)
        ]

    def wanted(self) -> list[Flags]:
        """Who passes each filter."""
        return [self._filters[position].records for position in self.positions if position in self._filters]

    def list_choices(self) -> None:
        for submenu in self.findChildren(QMenu):
            submenu.deleteLater()
        self.clear()
        self.addAction(_("Choose your columns…"), self.choose)
        self.addSeparator()
        for position in self.positions:
            title = _("Filter by “{column}”").format(column=shortened(self._headings[position]))
            self._list_values(self.addMenu(_literal(title)), position)

    def choose(self) -> "ColumnsDialog":
        dialog = ColumnsDialog(self.parentWidget(), self._document, self._headings)
        dialog.open()
        return dialog

    def _list_values(self, menu: QMenu, position: int) -> None:
        groups, current = groups_by(self._document.screening, position), self._filters.get(position)
        options: list[_Filter | None] = [None]
        options += [_Filter(group_name(group), groups.members == n) for n, group in enumerate(groups.groups)]
        for option in options:
            text = f"{shortened(option.value)}  ({whole(option.records.sum())})" if option else _("Any value")
            action = menu.addAction(_literal(text), partial(self._filter, position, option))
            action.setCheckable(True)
            action.setChecked((option and option.value) == (current and current.value))

    def _filter(self, position: int, chosen: _Filter | None) -> None:
        self._filters.pop(position, None)
        if chosen:
            self._filters[position] = chosen
        self.filtered.emit()


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget | None, document: SurveyDocument, headings: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Your columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chosen = document.decisions.own_columns
        self.columns = TickedList(_("Your columns"))
        self.columns.offer(
            (heading, document.screening.wording(position), heading in chosen)
            for position, heading in enumerate(headings)
        )
        self.search = called(_("Search"), QLineEdit(placeholderText=_("Search")))
        self.search.textChanged.connect(self.columns.show_matching)

        def save() -> None:
            document.set(own_columns=tuple(self.columns.values()))
            self.accept()

        self.save_button = button(_("Show"), save, "primary")
        self.save_button.setDefault(True)
        hint = label(_("Tick the columns to show beside each person. You can then sort and filter by them."), "muted")
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.save_button)
        self.setLayout(layout := column(hint, self.search, self.columns, buttons))
        layout.setContentsMargins(20, 16, 20, 16)
        self.resize(560, 480)


def _literal(text: str) -> str:
    """A menu would take "&" as the mark of a shortcut."""
    return text.replace("&", "&&")
