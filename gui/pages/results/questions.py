"""The one place where Heed asks what it must know before a check or a rule can count."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.base.language import _, shortened, whole
from engine.mapping.cells import key_of
from engine.mapping.checks import answers_to_tick
from engine.reports.survey.summary import question_text
from engine.study.questions import Question, open_questions, with_check_settled
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import STRETCH, button, column, label, panel, row
from gui.widgets.ticked_list import TickedList


class RightAnswersDialog(QDialog):
    def __init__(self, parent: QWidget, document: SurveyDocument, position: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Right answers"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screening = document.screening
        cells = screening.table.columns[position].take(screening.respondents.records)
        labels = cells.codebook.value_labels if cells.codebook else {}
        passing = set(map(key_of, screening.mapping.fields[position].right))
        self.right = TickedList(_("Right answers"))
        self.right.offer(
            (text, f"{text} {labels.get(text, '')}  ({whole(count)})", key_of(text) in passing)
            for text, count in answers_to_tick(cells, screening.mapping.fields[position].right).items()
        )

        def save() -> None:
            document.set_checks(with_check_settled(document.screening.mapping, position, tuple(self.right.values())))
            self.accept()

        self.save_button = button(_("Save"), save, "primary")
        self.save_button.setDefault(True)
        hint = label(_("Tick the answers that pass. With none ticked, this is not an attention check."), "muted")
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.save_button)
        self.setLayout(layout := column(label(shortened(screening.wording(position), 400)), hint, self.right, buttons))
        layout.setContentsMargins(20, 16, 20, 16)
        self.resize(520, 400)


class QuestionBar(QWidget):
    """One question at a time."""

    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self._open: list[Question] = []
        self.text, self._more = label(), label(look="muted", wrap=False)
        self.yes_button, self.no_button = (
            button(_("Yes"), lambda: self._answer(True)),
            button(_("No"), lambda: self._answer(False)),
        )
        self.other_button = button(_("Choose the answers…"), self.choose_answers)
        parts = row((self.text, 1), self._more, self.yes_button, self.other_button, self.no_button)
        self.setLayout(column(panel(parts, "question", 4)))
        parts.setContentsMargins(12, 4, 4, 4)

    def refresh(self) -> None:
        screening, self._open = self._document.screening, open_questions(self._document.outcome)
        self.setVisible(bool(self._open))
        if not self._open:
            return
        question = self._open[0]
        self.text.setText(question_text(screening, question))
        self._more.setText(_("{n:,} more after this").format(n=len(self._open) - 1) if len(self._open) > 1 else "")
        self.other_button.setVisible(isinstance(question, int))
        self.no_button.setText(_("Not a check") if isinstance(question, int) else _("No"))
        self.yes_button.setVisible(not isinstance(question, int) or bool(screening.mapping.fields[question].right))

    def choose_answers(self) -> RightAnswersDialog:
        assert isinstance(self._open[0], int)
        dialog = RightAnswersDialog(self, self._document, self._open[0])
        dialog.open()
        return dialog

    def _answer(self, yes: bool) -> None:
        question, mapping = self._open[0], self._document.screening.mapping
        if isinstance(question, int):
            self._document.set_checks(
                with_check_settled(mapping, question, mapping.fields[question].right if yes else ())
            )
        elif question.premise:
            self._document.answer(question.premise.key, yes)
