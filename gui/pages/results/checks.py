"""Who failed the survey's own attention checks."""

from PySide6.QtWidgets import QWidget

from engine.base.language import _
from engine.mapping.mapping import Role
from engine.plan.defaults import removing_failers
from engine.reports.survey.checks import check_agreement, check_table
from gui.documents.survey import SurveyDocument
from gui.pages.results.questions import RightAnswersDialog
from gui.widgets.controls import STRETCH, button, column, label, row
from gui.widgets.table import TableView


class ChecksTab(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self.table, self.agreement = TableView(_("Attention checks")), label()
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.table.row_opened.connect(self.change)
        self.change_button = button(_("Change the right answers…"), lambda: self.change(self.table.current() or 0))
        self.remove_failers = button(
            _("Remove everyone who failed a check"),
            lambda: document.set(plan=removing_failers(document.decisions.plan)),
        )
        self.setLayout(column(self.agreement, (self.table, 1), row(self.change_button, self.remove_failers, STRETCH)))

    def applies(self) -> bool:
        return bool(self._document.screening.mapping.columns(Role.CHECK))

    def refresh(self) -> None:
        outcome, chosen = self._document.outcome, self.table.current() or 0
        self.table.show_figures(check_table(outcome))
        self.table.select(chosen)
        self.agreement.setText(check_agreement(outcome))
        self.remove_failers.setEnabled(removing_failers(outcome.plan) != outcome.plan)

    def change(self, check: int) -> RightAnswersDialog:
        dialog = RightAnswersDialog(self, self._document, self._document.screening.mapping.columns(Role.CHECK)[check])
        dialog.open()
        return dialog
