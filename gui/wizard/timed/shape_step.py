"""Whether a timed test has a row per person or per answer, and which of its rows to score."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from engine.base.language import _, shortened, whole
from engine.mapping.cells import key_of
from engine.mapping.long_format import LongColumns
from engine.tables.table import natural_order
from engine.timed.editing import columns_of, with_rows
from engine.timed.guess import layout_for
from engine.timed.layout import RowFilter
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, panel, row, tick_box
from gui.widgets.ticked_list import TickedList
from gui.wizard.step import Step
from gui.wizard.timed.draft import TimedDraft

_MOST_VALUES = 200
"""Of the commonest. A longer list could not be read."""


class ShapeStep(Step):
    reshaped = Signal(object)
    """With a slow function that gives the new layout."""
    rows_settled = Signal(bool)
    """False while the ticks differ from the rows that would be scored."""

    def __init__(self, draft: TimedDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Layout"), draft

    def build(self) -> None:
        self._columns = columns_of(self._draft.table)
        self.shape = Chooser(
            _("Each row is"), [(False, _("A person")), (True, _("One answer"))], lambda _long: self._reshape()
        )
        offered = [(None, "–"), *((name, shortened(name)) for name in self._columns)]
        titles = {
            "person": _("Person"),
            "item": _("Item"),
            "answer": _("Answer"),
            "time": _("Time"),
            "key": _("Right answer, if any"),
        }
        self.long = {name: Chooser(title, offered, lambda _name: self._reshape()) for name, title in titles.items()}
        self.identity = Chooser(
            _("Respondent id"), offered, lambda name: self.edit(lambda old: replace(old, id_column=name))
        )
        self._form = form(self.shape, *self.long.values(), self.identity)
        self.filter_column = Chooser(_("Choose by"), offered, lambda _name: self._show_values())
        self.values = TickedList(_("Rows to score"))
        self.values.edited.connect(self._show_state)
        self.first_attempts = tick_box(
            _("Use only a person's first answer to each item"), lambda _on: self._show_state()
        )
        self.apply_button = button(_("Use these rows"), self._use_rows, "primary")
        filters = self._draft.mapping.filters
        self.filter_column.show_value(self._draft.sitting_column or (filters[-1].column if filters else None))
        columns_card = column(label(_("Columns"), "heading"), self._form, STRETCH)
        rows_card = column(
            label(_("Rows to score"), "heading"),
            form(self.filter_column),
            (self.values, 1),
            row(self.first_attempts, STRETCH, self.apply_button),
        )
        self.setLayout(row((panel(columns_card, "card"), 1), (panel(rows_card, "card"), 1)))

    def doubtful(self) -> bool:
        return self._draft.wide is None

    def refresh(self) -> None:
        test = self._draft.mapping
        self.shape.show_value(test.long is not None)
        for name, chooser in self.long.items():
            chooser.show_value(getattr(test.long, name, None))
        self.identity.show_value(test.id_column)
        self.first_attempts.setChecked(test.first_attempts)
        self.first_attempts.setVisible(test.long is not None)
        self._show_fields()
        self._show_values()

    def _show_fields(self) -> None:
        for chooser in self.long.values():
            self._form.setRowVisible(chooser, self.shape.value)
        self._form.setRowVisible(self.identity, not self.shape.value)

    def _show_values(self) -> None:
        name = self.filter_column.value
        counts = self._columns[name].used(_MOST_VALUES) if name else {}
        own = [each for each in self._draft.mapping.filters if each.column == name]
        undecided = name == self._draft.sitting_column

        def taken(text: str) -> bool:
            return not undecided and all((key_of(text) in map(key_of, each.values)) == each.keep for each in own)

        self.values.offer(
            (text, f"{text.strip() or _('(blank)')}  ({whole(counts[text])})", taken(text))
            for text in sorted(counts, key=natural_order)
        )
        self._shown_ticks = self.values.values()
        self._show_state()

    def _show_state(self) -> None:
        attempts_changed = self.first_attempts.isChecked() != self._draft.mapping.first_attempts
        self.apply_button.setEnabled(attempts_changed or self.values.values() not in (self._shown_ticks, []))
        self.rows_settled.emit(not attempts_changed and self.values.values() == self._shown_ticks)

    def _use_rows(self) -> None:
        """The shorter list is stored, so that a later file's new values go the way that most of these went."""
        layout, name = self._draft.mapping, self.filter_column.value
        ticked, unticked = self.values.values(), self.values.values(ticked=False)
        filters = layout.filters
        if ticked and ticked != self._shown_ticks:
            filters = tuple(each for each in filters if each.column != name)
            if unticked:
                keep = len(ticked) <= len(unticked)
                filters += (RowFilter(name, tuple(ticked if keep else unticked), keep),)
        self.reshaped.emit(partial(with_rows, self._draft.table, layout, filters, self.first_attempts.isChecked()))

    def _reshape(self) -> None:
        """A long file is read once its four columns have all been named."""
        self._show_fields()
        table, layout, chosen = self._draft.table, self._draft.mapping, [each.value for each in self.long.values()]
        if not self.shape.value and layout.long:
            self.reshaped.emit(partial(layout_for, table, None))
        elif self.shape.value and len(set(chosen[:4]) - {None}) == 4:
            self.reshaped.emit(partial(layout_for, table, LongColumns(*chosen), layout.filters, layout.first_attempts))
