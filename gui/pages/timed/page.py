"""A timed test's findings, thresholds, people, items and models."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.reports.timed.findings import findings, headline
from gui.pages.timed.measures import ItemsTab, PeopleTab
from gui.pages.timed.models import ModelsTab, ValidityTab
from gui.pages.timed.thresholds import ThresholdsTab
from gui.shell.places import Place
from gui.widgets.controls import STRETCH, button, called, column, label, panel, row, show_lines, tab
from gui.wizard.frame import example_notice
from resources import EXAMPLE_TEST

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


class Page(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        documents = window.documents
        self.headline, self.findings = label(_("Score a timed test"), "title"), label()
        if documents.test is None:
            self.findings.setText(
                _(
                    "Heed finds answers given too fast to have been read, and scores people around them. Drop a "
                    "file with an answer and a time for each item here."
                )
            )
            self.example_button = button(_("Try an example"), lambda: documents.open_files([EXAMPLE_TEST], Place.TIMED))
            buttons = row(
                button(_("Open a timed test…"), documents.choose_test, "primary"), self.example_button, STRETCH
            )
            self.setLayout(column(self.headline, panel(column(self.findings, buttons), "drop", 30), STRETCH))
            return
        self._session = session = documents.test
        self.thresholds, self.people, self.items = ThresholdsTab(session), PeopleTab(session), ItemsTab(session)
        self.models, self.validity = ModelsTab(session), ValidityTab(session)
        self._tabs = {
            _("Thresholds"): self.thresholds,
            _("Test takers"): self.people,
            _("Items"): self.items,
            _("Models"): self.models,
            _("Validity"): self.validity,
        }
        self.tabs = called(_("Timed test"), QTabWidget())
        for title, inner in self._tabs.items():
            self.tabs.addTab(tab(column(inner)), title)
        self.export_button, self.report_button = (
            button(_("Export…"), session.export, "primary"),
            button(_("Report…"), session.report),
        )
        top = row((self.headline, 1), button(_("Save study"), documents.save), self.report_button, self.export_button)
        notice = label(look="notice")
        show_lines(notice, example_notice(session.analysis.responses.table))
        self.setLayout(column(top, notice, panel(column(self.findings), "card"), (self.tabs, 1)))
        self.tabs.currentChanged.connect(self.refresh)
        session.analysed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        analysis = self._session.analysis
        self.headline.setText(headline(analysis))
        show_lines(self.findings, findings(analysis, self._session.settings), "•  ")
        list(self._tabs.values())[self.tabs.currentIndex()].refresh()  # type: ignore[attr-defined]
