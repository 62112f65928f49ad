"""Who failed the survey's own attention checks."""

from PySide6.QtWidgets import QWidget

from engine.base.language import _, shortened
from engine.mapping.mapping import Role
from engine.plan.defaults import removing_failers
from engine.reports.survey.checks import answer_table, check_agreement, check_table
from gui.documents.survey import SurveyDocument
from gui.pages.results.questions import RightAnswersDialog
from gui.widgets.controls import STRETCH, button, column, label, panel, panes, row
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
        self.question, self.answers = label(look="strong"), TableView(_("Answers to this check"))
        chosen_check = panel(column(self.question, (self.answers, 1)))
        splitter = panes("checks", (self.table, 150), (chosen_check, 300), stacked=True)
        self.setLayout(column(self.agreement, (splitter, 1), row(self.change_button, self.remove_failers, STRETCH)))
        self.table.selected_changed.connect(self._show_answers)

    def applies(self) -> bool:
        return bool(self._document.screening.mapping.columns(Role.CHECK))

    def refresh(self) -> None:
        outcome, chosen = self._document.outcome, self.table.current() or 0
        self.table.show_figures(check_table(outcome))
        self.table.select(chosen)
        self.agreement.setText(check_agreement(outcome))
        self.remove_failers.setEnabled(removing_failers(outcome.plan) != outcome.plan)

    def _show_answers(self) -> None:
        outcome, check = self._document.outcome, self.table.current()
        if check is not None:
            position = outcome.screening.mapping.columns(Role.CHECK)[check]
            self.question.setText(_("“{text}”").format(text=shortened(outcome.screening.wording(position), 400)))
            self.answers.show_figures(answer_table(outcome, position))

    def change(self, check: int) -> RightAnswersDialog:
        dialog = RightAnswersDialog(self, self._document, self._document.screening.mapping.columns(Role.CHECK)[check])
        dialog.open()
        return dialog
