"""People whom Heed would now judge differently, for the user to accept or not."""

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.language import _, percent
from engine.reports.survey.people import person_name, plan_verdict
from engine.study.history import NONE
from gui.documents.survey import SurveyDocument
from gui.pages.results.person import PersonPanel
from gui.widgets.controls import STRETCH, button, column, label, panes, row
from gui.widgets.table import TableColumn, TableView


class ChangedTab(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self.hint, self.table, self.person = (
            label(look="muted"),
            TableView(_("Would now be judged differently")),
            PersonPanel(),
        )
        self.accept_button = button(
            _("Accept the new verdict"), lambda: document.set_history(self.table.selected(), "stands", False)
        )
        self.decline_button = button(_("Keep the earlier verdict"), self._decline)
        self.again_button = button(
            _("Judge everyone again"),
            lambda: document.set(history=document.decisions.history.judging_everyone(document.screening.table)),
            help=_("For the final data: no earlier verdict stands. Your choices by hand do."),
        )

        def sent(record: int) -> str:
            place = int(document.outcome.entries["sent"][record])
            return "" if place == NONE else document.decisions.history.sendings[place].date

        columns = [
            TableColumn(_("Respondent"), lambda record: person_name(document.screening, record), width=24),
            TableColumn(_("Earlier verdict"), lambda record: plan_verdict(document.outcome.by_plan, record), width=-1),
            TableColumn(
                _("Heed would now say"), lambda record: plan_verdict(document.outcome.advised, record), width=-1
            ),
            TableColumn(_("Probability"), lambda record: percent(document.screening.probability[record]), numeric=True),
            TableColumn(_("Sent to the vendor"), sent),
        ]
        self.table.fill(columns, 0)
        self.table.selected_changed.connect(self._show_selected)
        splitter = panes("changed", (self.table, 300), (self.person, 140), stacked=True)
        self.setLayout(
            column(self.hint, row(self.accept_button, self.decline_button, STRETCH, self.again_button), (splitter, 1))
        )

    def refresh(self) -> None:
        outcome = self._document.outcome
        standing = bool(outcome.entries["stands"].any())
        if outcome.changed.any():
            hint = _(
                "Judged against everyone so far, by today's plan, these people would get another verdict. "
                "The earlier one stands until you accept."
            )
        elif standing:
            hint = _("Earlier verdicts stand, and none is waiting for your decision.")
        else:
            hint = _(
                "No verdict stands from an earlier export. "
                "After an update, anyone whom Heed would judge differently is listed here."
            )
        self.hint.setText(hint)
        self.again_button.setEnabled(standing)
        self.table.show_rows(np.flatnonzero(outcome.changed))
        if self.table.current() is None:
            self.table.selectRow(0)
        self._show_selected()

    def _show_selected(self) -> None:
        for each in (self.accept_button, self.decline_button):
            each.setEnabled(bool(self.table.selected()))
        self.person.show_person(self._document.outcome, self.table.current())

    def _decline(self) -> None:
        records = self.table.selected()
        self._document.set_history(records, "declined", self._document.outcome.advised.verdict[records])
