"""A timed test's findings, thresholds, people, groups, items and models."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.reports.timed.findings import findings, headline
from gui.documents.timed import TimedDocument
from gui.pages.timed.commands import TimedCommands
from gui.pages.timed.groups import GroupsTab
from gui.pages.timed.items import ItemsTab
from gui.pages.timed.models import ModelsTab, ValidityTab
from gui.pages.timed.people import PeopleTab
from gui.pages.timed.thresholds import ThresholdsTab
from gui.widgets.controls import button, called, column, label, panel, row, show_lines, tab
from gui.widgets.invitation import invitation, steps
from gui.wizard.frame import example_notice
from resources import EXAMPLE_TEST


class TimedPage(QWidget):
    def __init__(self, document: TimedDocument, commands: TimedCommands, save: Callable[[], None]) -> None:
        super().__init__()
        self._document = document
        self.headline, self.findings = label(look="title"), label()
        self.thresholds, self.people, self.items = ThresholdsTab(document), PeopleTab(document), ItemsTab(document)
        self.models, self.validity = ModelsTab(document), ValidityTab(document, commands)
        self.groups = GroupsTab(document)
        self._tabs = {
            _("Thresholds"): self.thresholds,
            _("Test takers"): self.people,
            _("Groups"): self.groups,
            _("Items"): self.items,
            _("Models"): self.models,
            _("Validity"): self.validity,
        }
        self.tabs = called(_("Timed test"), QTabWidget())
        for title, inner in self._tabs.items():
            self.tabs.addTab(tab(column(inner)), title)
        self.export_button, self.report_button = (
            button(_("Export…"), lambda: commands.export(document), "primary", icon="download"),
            button(_("Report…"), lambda: commands.report(document), icon="file-text"),
        )
        top = row(
            (self.headline, 1), button(_("Save study"), save, icon="save"), self.report_button, self.export_button
        )
        notice = label(look="notice")
        show_lines(notice, example_notice(document.analysis.responses.table))
        self.setLayout(column(top, notice, panel(column(self.findings), "card"), (self.tabs, 1)))
        self.tabs.currentChanged.connect(self.refresh)
        document.analysed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        analysis = self._document.analysis
        self.headline.setText(headline(analysis))
        show_lines(self.findings, findings(analysis, self._document.settings), "•  ")
        list(self._tabs.values())[self.tabs.currentIndex()].refresh()  # type: ignore[attr-defined]


class NoTestPage(QWidget):
    def __init__(self, open_file: Callable[[Path], None], choose_test: Callable[[], None]) -> None:
        super().__init__()
        text = _(
            "Heed finds answers given too fast to have been read, and scores people around them. Drop a "
            "file with an answer and a time for each item here."
        )
        self.example_button = button(_("Try an example"), lambda: open_file(EXAMPLE_TEST), icon="sparkles")
        buttons = [button(_("Open a timed test…"), choose_test, "primary", icon="folder-open"), self.example_button]
        outline = steps(
            ("zap", _("Rapid guesses"), _("Each item gets a threshold, which you can see and move.")),
            ("user-round", _("Fairer scores"), _("Guesses are left out, and Heed says whose scores not to trust.")),
            ("school", _("Groups and years"), _("Compare schools or classes, on last year's scale if you wish.")),
        )
        self.setLayout(column((invitation("timer", _("Score a timed test"), text, buttons), 1), outline))
