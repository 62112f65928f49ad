"""One person: their reasons, time and answers, and Keep or Remove."""

import numpy as np
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.base.language import _, percent, shortened
from engine.reports.survey.people import cell_text, facts_about, person_name, verdict_with_rule
from gui.documents.survey import SurveyDocument
from gui.pages.respondent.answers import AnswerMap
from gui.pages.results.person import reason_list, show_cells
from gui.widgets.controls import STRETCH, button, column, label, named, panel, row, text_box
from gui.widgets.table import TableColumn, TableView


class RespondentPage(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self._queue, self._shown = document.queue, document.person
        self.name, self.verdict, self._place = (
            label(look="title"),
            label(look="heading"),
            label(look="muted", wrap=False),
        )
        self.reasons, self.facts = label(), label()
        self.answers, self.table = AnswerMap(document.screening), TableView(_("Answers"))
        self.others = TableView(_("Other columns"))
        self.note = text_box(_("Note"), lambda _text: self._keep_note())
        self.note.setPlaceholderText(_("Why you kept or removed this person"))
        self.previous_button = button(_("← Previous"), lambda: self.step(-1), help=_("Page Up, or P"))
        self.next_button = button(_("Next →"), lambda: self.step(1), help=_("Page Down, or N"))
        self.queue_button = button(
            "", self._start_queue, help=_("Step through those kept with a doubt. Keep or Remove moves on to the next.")
        )
        self.choices = {
            remove: button(text, lambda remove=remove: self._choose(remove), help=_("Key: {key}").format(key=key))  # type: ignore[misc]
            for remove, text, key in (
                (False, _("Keep"), "K"),
                (True, _("Remove"), "R"),
                (None, _("Leave to Heed"), "U"),
            )
        }
        keys = {"K": self.choices[False], "R": self.choices[True], "U": self.choices[None]}
        for key, each in (
            keys | dict.fromkeys(("PgUp", "P"), self.previous_button) | dict.fromkeys(("PgDown", "N"), self.next_button)
        ).items():
            QShortcut(QKeySequence(key), self, each.click)
        for each in self.choices.values():
            each.setCheckable(True)
        why = panel(column(label(_("Reasons"), "heading"), self.reasons, STRETCH), "card")
        facts = panel(column(label(_("Time and checks"), "heading"), self.facts, STRETCH), "card")
        legend = label(
            _("Dots are this person's answers. The stronger the blue, the more people gave that answer."), "muted"
        )
        chart = panel(column((self.answers, 1), legend), "card")
        self.setLayout(
            column(
                row(
                    (column(self.name, self.verdict), 1),
                    self._place,
                    self.previous_button,
                    self.next_button,
                    self.queue_button,
                ),
                row(*self.choices.values(), (named(self.note), 1)),
                row((why, 3), (facts, 2)),
                (chart, 2),
                (row((self.table, 3), (self.others, 2)), 3),
            )
        )
        for ratings in (chart, self.table):
            ratings.setVisible(bool(document.screening.item_columns))
        document.decided.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        document = self._document
        self._queue = document.queue if document.person in document.queue else document.ranking
        self._show_person()

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_note()

    def step(self, by: int) -> None:
        self._keep_note()
        self._document.person = int(self._queue[np.clip(self._position() + by, 0, len(self._queue) - 1)])
        self._show_person()

    def _position(self) -> int:
        return int(np.argmax(self._queue == self._document.person))

    def _start_queue(self) -> None:
        self._keep_note()
        ranking = self._document.ranking
        self._queue = ranking[self._document.outcome.worth_a_look[ranking]]
        self._document.person = int(self._queue[0])
        self._show_person()

    def _choose(self, remove: bool | None) -> None:
        self._keep_note()
        waiting = self._document.outcome.worth_a_look[self._shown]
        self._document.choose([self._shown], remove)
        self.step(1 if waiting and remove is not None else 0)

    def _keep_note(self) -> None:
        """A note that is still being typed belongs to the person who is shown, wherever the user goes next."""
        if self.note.isModified():
            self.note.setModified(False)
            self._document.note([self._shown], self.note.text().strip())

    def _show_person(self) -> None:
        screening = self._document.screening
        self._shown = person = self._document.person
        self.answers.show_person(screening, person)

        def share(item: int) -> str:
            answer = screening.survey.answers[person, item]
            return percent(self.answers.shares[item, answer], 0) if answer >= 0 else ""

        positions = screening.item_columns
        columns = [
            TableColumn(_("Question"), lambda item: screening.wording(positions[item]), width=-1),
            TableColumn(_("Answer"), lambda item: cell_text(screening, positions[item], person), width=20),
            TableColumn(_("Same answer"), share, numeric=True, help=_("The share of everyone who gave this answer")),
        ]
        self.table.fill(columns, np.array(self.answers.order(), int))
        show_cells(self.others, screening, person, with_ratings=False)
        self.facts.setText("\n".join(facts_about(screening, person)))
        self._place.setText(_("{n:,} of {total:,}").format(n=self._position() + 1, total=len(self._queue)))
        self.previous_button.setEnabled(self._position() > 0)
        self.next_button.setEnabled(self._position() < len(self._queue) - 1)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        outcome, person = self._document.outcome, self._shown
        self.name.setText(shortened(person_name(outcome.screening, person), 40))
        verdict, probability = verdict_with_rule(outcome, person), outcome.screening.probability[person]
        if not np.isnan(probability):
            text = _("{verdict}  ·  probability {p}, threshold {threshold}")
            verdict = text.format(verdict=verdict, p=percent(probability), threshold=percent(outcome.threshold))
        self.verdict.setText(verdict)
        self.reasons.setText(reason_list(outcome, person))
        waiting = int(outcome.worth_a_look.sum())
        self.queue_button.setText(_("Worth a look ({n:,})").format(n=waiting))
        self.queue_button.setEnabled(waiting > 0)
        if not self.note.isModified():
            self.note.setText(outcome.choice(person).note)
        for remove, each in self.choices.items():
            each.setChecked(outcome.choice(person).remove is remove)
