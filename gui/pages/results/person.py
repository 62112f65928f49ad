"""One person in full: their verdict, their reasons, and every cell of their row."""

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.language import _, shortened
from engine.mapping.mapping import Role
from engine.reports.survey.people import cell_text, person_name, reasons_of, verdict_with_rule
from engine.study.outcome import Outcome
from engine.study.screening import Screening
from gui.widgets.controls import STRETCH, column, label, panel, panes, scrolling
from gui.widgets.table import TableColumn, TableView

_WORDS_WIDTH = 480


def reason_list(outcome: Outcome, record: int) -> str:
    reasons = reasons_of(outcome, np.array([record]))[0]
    return "\n".join(f"•  {reason[0].upper()}{reason[1:]}" for reason in reasons) or _(
        "They meet none of the plan's rules."
    )


def show_cells(table: TableView, screening: Screening, record: int) -> None:
    """Checks and answers first, then what the platform recorded. Blank cells are passed over."""
    fields, cells = screening.mapping.fields, screening.table.columns

    def order(position: int) -> tuple[bool, bool, bool]:
        role = fields[position].role
        return (
            role not in (Role.CHECK, Role.TEXT),
            role not in (Role.OTHER, Role.ITEM) or bool(fields[position].recorded),
            role == Role.ITEM,
        )

    positions = [p for p in range(len(fields)) if cells[p].text(record).strip()]
    columns = [
        TableColumn(_("Question"), screening.wording, width=-1),
        TableColumn(_("Answer"), lambda position: cell_text(screening, position, record), width=-1),
    ]
    table.fill(columns, np.array(sorted(positions, key=order), int))


class PersonPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._explained: tuple[Outcome, int | None] | None = None
        self._shown: tuple[Screening, int] | None = None
        self.heading, self.reasons, self.cells = label(look="strong"), label(), TableView(_("This person's answers"))
        self.cells.horizontalHeader().hide()
        words = column(self.heading, self.reasons, STRETCH)
        words.setSpacing(3)
        self._words = panel(words)
        self.setLayout(column(panes("person", (scrolling(self._words), _WORDS_WIDTH), (self.cells, 330))))

    def show_person(self, outcome: Outcome, record: int | None) -> None:
        if self._explained == (outcome, record):
            return
        self._explained = (outcome, record)
        if record is None:
            self.cells.hide()
            self.heading.setText("")
            self.reasons.setText("")
            return
        screening, note = outcome.screening, outcome.choice(record).note
        self.heading.setText(
            f"{shortened(person_name(screening, record), 40)}  ·  {verdict_with_rule(outcome, record)}"
        )
        noted = ["", _("Your note: {note}").format(note=note)] if note else []
        self.reasons.setText("\n".join([reason_list(outcome, record), *noted]))
        # The reasons come first: where they need the room, the cells give way. Respondent has them too.
        self.cells.setHidden(self._words.heightForWidth(_WORDS_WIDTH) > self.height())
        if self._shown != (screening, record):
            self._shown = (screening, record)
            show_cells(self.cells, screening, record)
