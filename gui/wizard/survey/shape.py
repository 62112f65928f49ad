"""Whether a survey's file has a row for each person or for each answer."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.language import _, shortened
from engine.mapping.mapping import PerAnswer
from gui.widgets.controls import STRETCH, Chooser, column, named, row


class ShapeChooser(QWidget):
    chosen = Signal(object)
    """With a `PerAnswer`, or `None` for a row per person."""

    def __init__(self, headings: list[str], shape: PerAnswer | None) -> None:
        super().__init__()
        self._shape = shape
        kinds = [(False, _("One person")), (True, _("One answer"))]
        self.per_answer = Chooser(_("Each row of the file is"), kinds, lambda _value: self._changed())
        self.per_answer.show_value(shape is not None)
        columns = [(None, "–"), *((heading, shortened(heading, 30)) for heading in headings)]
        self.person, self.item, self.answer = (
            Chooser(name, columns, lambda _value: self._changed()) for name in (_("Person"), _("Question"), _("Answer"))
        )
        if shape:
            self.person.show_value(shape.person)
            self.item.show_value(shape.item[-1] if shape.item else None)
            self.answer.show_value(shape.answer[0])
        self._fields = [named(chooser) for chooser in (self.person, self.item, self.answer)]
        self.setLayout(layout := column(row(named(self.per_answer), *self._fields, STRETCH)))
        layout.setContentsMargins(0, 0, 0, 0)
        self._show_fields()

    def _show_fields(self) -> None:
        for field in self._fields:
            field.setVisible(self.per_answer.value)

    def _changed(self) -> None:
        """A file is read again once its person and its answer have been named, and for a plain one its question."""
        self._show_fields()
        old, person, item, answer = self._shape, self.person.value, self.item.value, self.answer.value
        if not self.per_answer.value:
            if old:
                self.chosen.emit(None)
        elif person and answer and (item or old) and len({person, item, answer}) == 3:
            shape = old or PerAnswer(person, (), (answer,))
            items = shape.item if item in shape.item[-1:] else tuple(filter(None, [item]))
            answers = shape.answer if answer == shape.answer[0] else (answer,)
            self.chosen.emit(replace(shape, person=person, item=items, answer=answers))
