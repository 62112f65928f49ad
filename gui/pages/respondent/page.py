"""One person: their ratings, reasons, checks, text, times and other columns, and Keep or Remove."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from engine.base.language import _, percent, shortened
from engine.mapping.mapping import Role
from engine.reports.survey.people import person_name, verdict_with_rule
from gui.documents.survey import SurveyDocument
from gui.pages.respondent.answers import AnswerMap
from gui.pages.respondent.cells import compact_table, show_other_columns, show_page_times, show_ratings
from gui.pages.respondent.profile import Profile
from gui.widgets.controls import button, called, column, label, named, panel, row, text_box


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
        self.profile, self.answers, self.table = Profile(), AnswerMap(document.screening), compact_table(_("Answers"))
        self.others, self.pages = compact_table(_("Other columns")), compact_table(_("Page times"))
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
        heading = column(self.name, self.verdict)
        heading.setSpacing(0)
        self.setLayout(
            column(
                row((heading, 1), self._place, self.previous_button, self.next_button, self.queue_button),
                row(*self.choices.values(), (named(self.note), 1)),
                (self._panes(), 1),
            )
        )
        document.decided.connect(self.refresh)

    def _panes(self) -> QSplitter:
        """The ratings on one side; on the other, what is to be read, over the remaining columns."""
        screening = self._document.screening
        legend = _("Dots are this person's answers. The stronger the blue, the more people gave that answer.")
        ratings = _splitter(
            Qt.Orientation.Vertical, {panel(column((self.answers, 1), label(legend, "muted"))): 130, self.table: 460}
        )
        self.details = called(_("Other columns"), QTabWidget())
        for table in (self.others, self.pages):
            self.details.addTab(table, table.accessibleName())
        self.details.setTabVisible(1, bool(screening.mapping.columns(Role.PAGE_TIME)))
        reading = _splitter(Qt.Orientation.Vertical, {self.profile: 370, self.details: 220})
        panes = _splitter(Qt.Orientation.Horizontal, {ratings: 730, reading: 450})
        ratings.setVisible(bool(screening.item_columns))
        return panes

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
        show_ratings(self.table, screening, person, self.answers.order(), self.answers.shares)
        show_other_columns(self.others, screening, person)
        show_page_times(self.pages, screening, person)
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
        self.profile.show_person(outcome, person)
        waiting = int(outcome.worth_a_look.sum())
        self.queue_button.setText(_("Worth a look ({n:,})").format(n=waiting))
        self.queue_button.setEnabled(waiting > 0)
        if not self.note.isModified():
            self.note.setText(outcome.choice(person).note)
        for remove, each in self.choices.items():
            each.setChecked(outcome.choice(person).remove is remove)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for pane in sizes:
        splitter.addWidget(pane)
    splitter.setSizes(list(sizes.values()))
    return splitter
