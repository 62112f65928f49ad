"""The respondent table, with its search, filter and Keep or Remove."""

from collections.abc import Callable
from functools import cache

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.base.language import _, percent, spoken_time
from engine.mapping.mapping import Role
from engine.study.review import View, matching, people_in
from gui.base import dialogs
from gui.documents.survey import SurveyDocument
from gui.pages.results.strip import StripDelegate
from gui.widgets.controls import STRETCH, Chooser, button, called, column, label, named, row
from gui.widgets.table import TableColumn, TableView

_ROWS_AT_ONCE = 40


class People(QWidget):
    def __init__(self, document: SurveyDocument, show_person: Callable[[], None]) -> None:
        super().__init__()
        self._document, self._show_person = document, show_person
        self._found: np.ndarray | None = None
        self.search = called(_("Search"), QLineEdit(placeholderText=_("Search ids and notes")))
        self.search.setMinimumWidth(180)
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.textChanged.connect(lambda: self.search.setClearButtonEnabled(True))  # Its icon is slow to find.
        views = [view for view in View if view != View.FAILED or document.screening.saw_checks.any()]
        self.view = Chooser(_("Show"), [(view, view.label) for view in views], lambda _view: self.refresh())
        self._count = label(look="muted", wrap=False)
        self.table = TableView(_("Respondents"))
        self.buttons = {
            "K": button(
                _("Keep"),
                lambda: document.choose(self.table.selected(), False),
                help=_("Keep the selected people, whatever the threshold (K)"),
            ),
            "R": button(
                _("Remove"),
                lambda: document.choose(self.table.selected(), True),
                help=_("Remove the selected people, whatever the threshold (R)"),
            ),
            "U": button(
                _("Leave to Heed"),
                lambda: document.choose(self.table.selected(), None),
                help=_("Let the threshold decide again (U)"),
            ),
            "N": button(_("Note…"), self._note, help=_("Write down why (N)")),
            "O": button(
                _("Open"), lambda: self._open(self.table.selected()[0]), help=_("See this person's answers (Enter)")
            ),
        }
        for key, each in self.buttons.items():
            QShortcut(QKeySequence(key), self.table, each.click, context=Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.setLayout(
            column(row(named(self.view), self.search, self._count, STRETCH, *self.buttons.values()), (self.table, 1))
        )
        self._fill()
        self.table.row_opened.connect(self._open)
        self.table.selected_changed.connect(self._show_selected)
        self._show_selected()

    def _fill(self) -> None:
        document, screening = self._document, self._document.screening
        seconds, checks = screening.scores.inputs.pace.seconds, screening.failed_checks
        position = screening.mapping.column(Role.ID)

        @cache
        def name_order() -> np.ndarray:
            return (
                screening.lines
                if position is None
                else screening.table.columns[position].take(screening.records).ranks()
            )

        explained: dict[tuple[int, bool, bool], str] = {}

        def key(person: int) -> tuple[int, bool, bool]:
            return person, bool(document.outcome.flagged[person]), document.decisions.remove_failers

        def reasons(person: int) -> str:
            if key(person) not in explained:  # The rows below will be asked for next, and together cost no more.
                place = int(np.argmax(self.table.rows == person))
                people = np.append(self.table.rows[place : place + _ROWS_AT_ONCE], person)
                explained.update(zip(map(key, people.tolist()), document.outcome.explanations(people), strict=True))
            text, note = explained[key(person)], document.outcome.choice(person).note
            return f"[{note}] {text}" if note else text

        def verdict(person: int) -> str:
            return ("✕ " if document.outcome.removed[person] else "✓ ") + document.outcome.verdict(person)

        columns = [
            TableColumn(_("Respondent"), screening.name, name_order),
            TableColumn(
                _("Decision"),
                verdict,
                lambda: ~document.outcome.removed,
                width=17,
                alert=lambda person: bool(document.outcome.removed[person]),
            ),
            TableColumn(
                _("Probability"),
                lambda person: percent(screening.probability[person]),
                lambda: screening.probability,
                True,
                help=_("Of failing an attention check (heed_probability)"),
            ),
        ]
        if screening.scores.inputs.pace.timed.any():
            columns.append(
                TableColumn(
                    _("Time"),
                    lambda person: spoken_time(seconds[person]) if seconds[person] > 0 else "",
                    lambda: seconds,
                    True,
                    10,
                )
            )
        if screening.saw_checks.any():
            columns.append(
                TableColumn(
                    _("Failed"),
                    lambda person: str(checks[person] or ""),
                    lambda: checks,
                    True,
                    help=_("Attention checks failed"),
                )
            )
        strip = TableColumn(
            _("Answers"),
            lambda _person: "",
            width=20,
            help=_("Every rating, in order: short and orange is low, tall and blue is high."),
        )
        self.table.fill([*columns, strip, TableColumn(_("Reasons and note"), reasons, width=-1)], document.ranking)
        self.table.setItemDelegateForColumn(
            len(columns), StripDelegate(self, screening.survey, lambda place: int(self.table.rows[place]))
        )

    def refresh(self) -> None:
        document = self._document
        people = people_in(document.outcome, self.view.value, document.ranking)
        self.table.show_rows(people if self._found is None else people[self._found[people]])
        self._count.setText(_("{n:,} shown").format(n=len(self.table.rows)))

    def _search(self) -> None:
        self._found = matching(self._document.outcome, self.search.text()) if self.search.text().strip() else None
        self.refresh()

    def _show_selected(self) -> None:
        chosen = self.table.selectionModel().hasSelection()
        for each in self.buttons.values():
            each.setEnabled(chosen)
        self._document.queue = self.table.rows
        if (person := self.table.current()) is not None:
            self._document.person = person

    def _note(self) -> None:
        people = self.table.selected()
        if (text := dialogs.ask_text(self, _("Note"), self._document.outcome.choice(people[0]).note)) is not None:
            self._document.note(people, text)

    def _open(self, person: int) -> None:
        self._document.queue, self._document.person = self.table.rows, person
        self._show_person()
