"""The headline, Heed's questions, the plan on one side and the people on the other."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.detector.library import Library
from engine.reports.survey import summary
from gui.documents.survey import SurveyDocument
from gui.pages.results.attention import AttentionTab
from gui.pages.results.checks import ChecksTab
from gui.pages.results.commands import SurveyCommands
from gui.pages.results.duplicates import DuplicatesTab
from gui.pages.results.flow_chart import FlowChartTab
from gui.pages.results.open_text import OpenTextTab
from gui.pages.results.people import People
from gui.pages.results.plan_panel import PlanPanel
from gui.pages.results.questions import QuestionBar
from gui.pages.results.rule_card import RuleCard
from gui.widgets.controls import button, called, column, label, panes, row, show_lines, tab
from gui.wizard.frame import example_notice

_MOST_NOTICES = 6
_PLAN_WIDTH = 345


class Tab(Protocol):
    def applies(self) -> bool:
        """Whether the file gives it anything to show."""

    def refresh(self) -> None:
        """Called only while it is in view."""


class ResultsPage(QWidget):
    def __init__(
        self,
        document: SurveyDocument,
        commands: SurveyCommands,
        library: Library,
        save: Callable[[], None],
        show_person: Callable[[], None],
    ) -> None:
        super().__init__()
        self._document = document
        self.headline, self.tally, self.notices = label(look="title"), label(look="muted"), label(look="notice")
        self.export_button = button(_("Export…"), lambda: commands.export(document), "primary", icon="download")
        self.report_button = button(_("Report…"), lambda: commands.report(document), icon="file-text")
        self.questions, self.plan = QuestionBar(document), PlanPanel(document, commands.saver)
        self.rule, self.people = RuleCard(document, library), People(document, show_person)
        self.rule.hide()  # Until a rule is chosen, or its every control would stretch a small window.
        self.checks, self.flow_chart = ChecksTab(document), FlowChartTab(document, commands.saver)
        self.tabs = called(_("Results"), QTabWidget())
        self.tabs.addTab(tab(column(self.rule, (self.people, 1))), _("Respondents"))
        self._other_tabs: dict[int, Tab] = {}
        for inner, title in (
            (self.checks, _("Attention checks")),
            (DuplicatesTab(document), _("Duplicates")),
            (OpenTextTab(document), _("Open text")),
            (AttentionTab(document), _("Lost attention")),
            (self.flow_chart, _("Flow chart")),
        ):
            self._other_tabs[self.tabs.addTab(tab(column(inner)), title)] = inner
        self.splitter = panes("plan", (self.plan, _PLAN_WIDTH), (self.tabs, 2 * _PLAN_WIDTH))
        heading = column(self.headline, self.tally)
        heading.setSpacing(0)
        top = row((heading, 1), button(_("Save study"), save, icon="save"), self.report_button, self.export_button)
        self.setLayout(column(top, self.notices, self.questions, (self.splitter, 1)))
        self.tabs.currentChanged.connect(lambda: self.refresh())
        self.plan.flow.chosen.connect(self._show_line)
        self.people.listed.connect(lambda n: self.tabs.setTabText(0, _("Respondents ({n:,})").format(n=n)))
        document.decided.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        person = self._document.person
        self.refresh()
        self.people.table.select(person)

    def refresh(self, line_chosen: bool = False) -> None:
        if not self.isVisible():
            return
        outcome, screening = self._document.outcome, self._document.screening
        self.headline.setText(summary.headline(outcome))
        self.tally.setText(summary.tally(outcome))
        notices = [
            *example_notice(screening.table),
            *self._document.notices[:_MOST_NOTICES],
            *summary.detector_notes(screening),
        ]
        show_lines(self.notices, [" ".join(notices)] if notices else [])
        self.questions.refresh()
        self.plan.flow.show_outcome(outcome)
        for index, inner in self._other_tabs.items():
            if self.tabs.isTabVisible(index) != inner.applies():
                self.tabs.setTabVisible(index, inner.applies())
        if shown := self._other_tabs.get(self.tabs.currentIndex()):
            shown.refresh()
        else:
            self.rule.show_rule(self.plan.flow.key)
            self.people.show_listing(self.plan.flow.listing, line_chosen)

    def _show_line(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.refresh(line_chosen=True)
