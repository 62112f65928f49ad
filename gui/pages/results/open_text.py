"""Each open question's answers, poorest first, to go through by keyboard."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.base.language import _, figure, shortened
from engine.features.text_quality import Fault
from engine.reports.survey.people import person_name, verdict_with_rule
from engine.reports.survey.wordings.text import fault_names
from engine.signs.text import JudgedText
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import Chooser, button, called, column, label, named, row
from gui.widgets.table import TableColumn, TableView

_EVERY_QUESTION = -1
_LINES_OF_ANSWER = 3


class OpenTextTab(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self._listed: JudgedText | None = None
        self.question = Chooser(_("Question"), chosen=lambda _question: self._list_answers())
        self.table, self.wording = TableView(_("Answers, poorest first")), label(look="muted")
        self.answer = called(_("The whole answer"), QPlainTextEdit(readOnly=True, tabChangesFocus=True))
        self.answer.setFixedHeight(self.fontMetrics().lineSpacing() * _LINES_OF_ANSWER + 16)
        choices = {
            "K": (_("Keep"), False, _("Keep the selected people, whatever the plan (K)")),
            "R": (_("Remove"), True, _("Remove the selected people, whatever the plan (R)")),
            "U": (_("Leave to Heed"), None, _("Let the plan decide again (U)")),
        }
        self.buttons = {
            key: button(text, partial(self._choose, remove), help=help) for key, (text, remove, help) in choices.items()
        }
        for key, each in self.buttons.items():
            QShortcut(QKeySequence(key), self.table, each.click, context=Qt.ShortcutContext.WidgetShortcut)
        hint = label(
            _("Poorest answers first. Press R to remove the writer or K to keep them, and the list moves on."), "muted"
        )
        top = row((named(self.question), 1), *self.buttons.values())
        self.setLayout(column(top, hint, (self.table, 1), self.wording, self.answer))
        self.table.selected_changed.connect(self._show_selected)

    def applies(self) -> bool:
        return "poor_text" in self._document.screening.signs

    @property
    def _judged(self) -> JudgedText:
        return self._document.screening.signs["poor_text"].facts["text"]

    def refresh(self) -> None:
        if self._listed is not self._judged:
            self._listed = judged = self._judged
            questions = [(number, shortened(name, 90)) for number, name in enumerate(judged.names)]
            everything = [(_EVERY_QUESTION, _("All questions"))] if len(questions) > 1 else []
            self.question.offer([*everything, *questions], self.question.value)
            self._list_answers()
        self.table.viewport().update()

    def _list_answers(self) -> None:
        document, judged, names = self._document, self._judged, fault_names()
        scores, faults, given = judged.quality.scores, judged.quality.faults, judged.answers.given
        questions, every = judged.answers.questions[given], self.question.value == _EVERY_QUESTION

        def decision(answer: int) -> str:
            return verdict_with_rule(document.outcome, int(judged.records[answer]))

        def is_removed(answer: int) -> bool:
            return bool(document.outcome.verdicts.removed[judged.records[answer]])

        columns = [
            TableColumn(_("Answer"), lambda answer: judged.answers.texts[given[answer]], width=-1),
            TableColumn(_("Finding"), lambda answer: names[Fault(faults[answer])], lambda: -faults, width=18),
            TableColumn(
                _("Score"),
                lambda answer: "" if np.isnan(scores[answer]) else figure(scores[answer]),
                lambda: scores,
                True,
                7,
                _("Higher is poorer, and 0 is usual. “None” and its like have no score."),
            ),
            TableColumn(_("Respondent"), lambda a: person_name(document.screening, int(judged.records[a])), width=14),
            TableColumn(_("Decision"), decision, width=20, alert=is_removed),
        ]
        answers = np.flatnonzero(every | (questions == self.question.value))
        self.table.fill(columns, answers[np.argsort(-scores[answers], kind="stable")])
        self.table.selectRow(0)

    def _show_selected(self) -> None:
        if (answer := self.table.current()) is None:
            return
        judged = self._judged
        text = judged.answers.given[answer]
        question = shortened(judged.answers.wordings[judged.answers.questions[text]], 240)
        self.wording.setText(_("In answer to “{question}”:").format(question=question))
        self.answer.setPlainText(judged.answers.texts[text])
        self._document.person = int(judged.records[answer])

    def _choose(self, remove: bool | None) -> None:
        self._document.choose(np.unique(self._judged.records[self.table.selected()]).tolist(), remove)
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.table.rows) - 1))
