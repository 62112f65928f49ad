"""One person: their reasons, time and answers, and Keep or Remove."""

import numpy as np
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.base.language import _, percent, shortened
from engine.study.review import View, facts_about, people_in
from gui.documents.survey import SurveyDocument
from gui.pages.respondent.answers import AnswerMap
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
        self.note = text_box(_("Note"), lambda _text: self._keep_note())
        self.note.setPlaceholderText(_("Why you kept or removed this person"))
        self.previous_button = button(_("← Previous"), lambda: self.step(-1), help=_("Page Up, or P"))
        self.next_button = button(_("Next →"), lambda: self.step(1), help=_("Page Down, or N"))
        self.borderline_button = button(
            _("Borderline cases"), self._borderline, help=_("Step through the people nearest to the threshold")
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
        self.setLayout(
            column(
                row(
                    (column(self.name, self.verdict), 1),
                    self._place,
                    self.previous_button,
                    self.next_button,
                    self.borderline_button,
                ),
                row(*self.choices.values(), (named(self.note), 1)),
                row((why, 3), (facts, 2)),
                (panel(column((self.answers, 1), legend), "card"), 3),
                (self.table, 2),
            )
        )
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

    def _borderline(self) -> None:
        self._keep_note()
        self._queue = people_in(self._document.outcome, View.BORDERLINE, self._document.ranking)
        self._document.person = int(self._queue[0])
        self._show_person()

    def _choose(self, remove: bool | None) -> None:
        self._keep_note()
        self._document.choose([self._shown], remove)
        self.refresh()

    def _keep_note(self) -> None:
        """A note that is still being typed belongs to the person who is shown, wherever the user goes next."""
        if self.note.isModified():
            self.note.setModified(False)
            self._document.note([self._shown], self.note.text().strip())

    def _show_person(self) -> None:
        screening = self._document.screening
        self._shown = person = self._document.person
        self.answers.show_person(person)

        def share(item: int) -> str:
            answer = screening.survey.answers[person, item]
            return percent(self.answers.shares[item, answer], 0) if answer >= 0 else ""

        columns = [
            TableColumn(_("Question"), screening.wording, width=-1),
            TableColumn(_("Answer"), lambda item: screening.cell(person, item), width=26),
            TableColumn(_("Same answer"), share, numeric=True, help=_("The share of everyone who gave this answer")),
        ]
        self.table.fill(columns, np.array(self.answers.order()))
        self.facts.setText("\n".join(facts_about(screening, person)))
        self._place.setText(_("{n:,} of {total:,}").format(n=self._position() + 1, total=len(self._queue)))
        self.previous_button.setEnabled(self._position() > 0)
        self.next_button.setEnabled(self._position() < len(self._queue) - 1)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        outcome, person = self._document.outcome, self._shown
        self.name.setText(shortened(outcome.screening.name(person), 40))
        text = _("{verdict}  ·  probability {p}, threshold {threshold}")
        self.verdict.setText(
            text.format(
                verdict=outcome.verdict(person),
                p=percent(outcome.screening.probability[person]),
                threshold=percent(outcome.threshold),
            )
        )
        reasons = outcome.reason_texts(np.array([person])).get(person, [])
        self.reasons.setText(
            "\n".join(f"•  {reason[0].upper()}{reason[1:]}" for reason in reasons) or _("Nothing stands out.")
        )
        if not self.note.isModified():
            self.note.setText(outcome.choice(person).note)
        for remove, each in self.choices.items():
            each.setChecked(outcome.choice(person).remove is remove)
