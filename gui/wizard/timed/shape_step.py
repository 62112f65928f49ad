"""Whether a timed test has a row per person or per answer, and what its times and ids are."""

from dataclasses import replace

from PySide6.QtCore import Signal

from engine.base.language import _, shortened
from engine.mapping.long_format import LongColumns, unique_headings
from gui.widgets.controls import STRETCH, Chooser, column, form, label, panel, row
from gui.wizard.step import Step, unit_names
from gui.wizard.timed.draft import TimedDraft


class ShapeStep(Step):
    reshaped = Signal(object)
    """With the columns of a long file, or None for a wide one."""

    def __init__(self, draft: TimedDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Layout"), draft

    def build(self) -> None:
        self.shape = Chooser(
            _("Each row is"), [(False, _("A person")), (True, _("One answer"))], lambda _long: self._reshape()
        )
        offered = [(None, "–"), *((name, shortened(name)) for name in unique_headings(self._draft.table.names))]
        titles = {
            "person": _("Person"),
            "item": _("Item"),
            "answer": _("Answer"),
            "time": _("Time"),
            "key": _("Right answer, if any"),
        }
        self.long = {name: Chooser(title, offered, lambda _name: self._reshape()) for name, title in titles.items()}
        self.unit = Chooser(
            _("Times are in"), unit_names().items(), lambda unit: self.edit(lambda old: replace(old, unit=unit))
        )
        self.identity = Chooser(
            _("Respondent id"), offered, lambda name: self.edit(lambda old: replace(old, id_column=name))
        )
        self._form = form(self.shape, *self.long.values(), self.identity, self.unit)
        hint = label(_("A blank answer is neither wrong nor rapid, so people may have seen different items."), "muted")
        self.setLayout(column(row((panel(column(self._form, hint), "card"), 1), STRETCH), STRETCH))

    def refresh(self) -> None:
        test = self._draft.mapping
        self.shape.show_value(test.long is not None)
        for name, chooser in self.long.items():
            chooser.show_value(getattr(test.long, name, None))
        self.unit.show_value(test.unit)
        self.identity.show_value(test.id_column)
        self._show_fields()

    def _show_fields(self) -> None:
        for chooser in self.long.values():
            self._form.setRowVisible(chooser, self.shape.value)
        self._form.setRowVisible(self.identity, not self.shape.value)

    def _reshape(self) -> None:
        """A long file is read once its four columns have all been named."""
        self._show_fields()
        chosen = [chooser.value for chooser in self.long.values()]
        if not self.shape.value and self._draft.mapping.long:
            self.reshaped.emit(None)
        elif self.shape.value and len(set(chosen[:4]) - {None}) == 4:
            self.reshaped.emit(LongColumns(*chosen))
