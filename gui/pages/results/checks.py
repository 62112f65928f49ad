"""Who failed the survey's own attention checks."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.base.language import _
from engine.reports.survey.summary import check_agreement, check_table
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import STRETCH, button, column, label, row, tick_box
from gui.widgets.table import TableView


class Checks(QWidget):
    def __init__(self, document: SurveyDocument, remap: Callable[[], None]) -> None:
        super().__init__()
        self._document = document
        self.table, self.agreement = TableView(_("Attention checks")), label()
        self.confirmed = tick_box(_("These right answers are correct"), document.confirm_checks)
        self.remove_failers = tick_box(
            _("Also remove everyone who failed a check"), lambda ticked: document.set(remove_failers=ticked)
        )
        self.remove_failers.setToolTip(_("Confirm the right answers first."))
        controls = column(
            self.agreement,
            self.confirmed,
            self.remove_failers,
            row(button(_("Change the right answers…"), remap), STRETCH),
            STRETCH,
        )
        self.setLayout(row((self.table, 1), (controls, 1)))

    def refresh(self) -> None:
        outcome = self._document.outcome
        confirmed = outcome.screening.mapping.checks_confirmed
        self.table.show_figures(check_table(outcome))
        self.agreement.setText(check_agreement(outcome))
        self.confirmed.setChecked(confirmed)
        self.remove_failers.setEnabled(confirmed)
        self.remove_failers.setChecked(outcome.decisions.remove_failers)
