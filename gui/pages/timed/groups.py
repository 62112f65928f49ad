"""Effort and ability by school, booklet or any other column."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.language import _, shortened
from engine.reports.timed.tables import group_note, group_table
from engine.timed.groups import groups_of, other_columns
from gui.documents.timed import TimedDocument
from gui.widgets.controls import STRETCH, Chooser, column, label, named, row
from gui.widgets.invitation import invitation
from gui.widgets.table import TableColumn, TableView


class GroupsTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document, self._others = document, other_columns(document.analysis.responses)
        offered = [(None, "–"), *((name, shortened(name)) for name in self._others)]
        self.column = Chooser(_("Results by"), offered, lambda name: document.set(group=name))
        self.column.setMinimumContentsLength(26)
        self.column.setEnabled(bool(self._others))
        self.table, self.note = TableView(_("Groups")), label(look="muted")
        text = _("Choose a column, such as school or booklet, to see effort and ability for each of its groups.")
        text = text if self._others else _("This file has no other column to group people by.")
        self.invitation = invitation("school", _("Compare groups"), text, [], "card")
        self.setLayout(column(row(named(self.column), STRETCH), (self.invitation, 1), (self.table, 1), self.note))

    def refresh(self) -> None:
        settings = self._document.settings
        self.column.show_value(settings.group)
        groups = groups_of(self._document.analysis, settings)
        self.invitation.setHidden(groups is not None)
        for each in (self.table, self.note):
            each.setHidden(groups is None)
        if groups is None:
            return
        figures = group_table(groups, settings)
        gains = groups.without_guesses - groups.with_guesses
        keys = [groups.people, groups.rapid_share, groups.flagged, groups.theta]
        keys += [groups.with_guesses, groups.without_guesses, gains]
        columns = [
            TableColumn(title, partial(lambda place, group: figures.rows[group][place], place), numeric=place > 0)
            for place, title in enumerate(figures.headings)
        ]
        for place, key in enumerate(keys, 1):
            columns[place] = columns[place]._replace(sort_key=key.copy)
        self.table.fill(columns, len(figures.rows))
        self.note.setText(group_note(groups))
