"""The headline, the histogram with its slider, and the people."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.detector.library import Library
from engine.mapping.mapping import Role
from engine.reports.detector.cautions import cautions
from engine.reports.detector.names import model_titles
from engine.reports.survey import summary
from gui.documents.survey import SurveyDocument
from gui.pages.results.checks import Checks
from gui.pages.results.commands import SurveyCommands
from gui.pages.results.levels import Levels
from gui.pages.results.people import People
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import STRETCH, Chooser, button, called, column, form, label, panel, row, show_lines, tab
from gui.wizard.frame import example_notice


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
        self._library = library
        screening = document.screening
        self.headline, self.tally, notices = label(look="title"), label(look="muted"), label(look="notice")
        show_lines(notices, [*example_notice(screening.table), *document.notices[:3], *cautions(screening.scores)])
        self.export_button = button(_("Export…"), lambda: commands.export(document), "primary")
        self.report_button = button(_("Report…"), lambda: commands.report(document))
        self.histogram, self.levels, self.trade_off = ChartView(titled=False), Levels(document), label()
        self.histogram.margins_changed.connect(self.levels.slider.line_up)
        self.model = Chooser(_("Model"), chosen=self._use_model)
        settings = panel(
            column(row(*self.levels.buttons.values()), self.trade_off, STRETCH, form(self.levels.number, self.model))
        )
        settings.setFixedWidth(340)
        chart = column((self.histogram, 1), self.levels.slider)
        chart.setSpacing(0)

        self.people, self.checks, self.attention = (
            People(document, show_person),
            Checks(document, lambda: commands.remap(document)),
            ChartView(titled=False),
        )
        self.tabs = called(_("Results"), QTabWidget())
        self.tabs.addTab(tab(column(self.people)), _("Respondents"))
        self.tabs.addTab(tab(column(self.checks)), _("Attention checks"))
        self.tabs.addTab(tab(column(self.attention)), _("Where people lose attention"))
        self.tabs.setTabVisible(1, bool(screening.mapping.columns(Role.CHECK)))
        self.tabs.setTabVisible(2, screening.scores.inputs.answers is not None)
        self.tabs.currentChanged.connect(self.refresh)
        top = row(
            (column(self.headline, self.tally), 1),
            button(_("Save study"), save),
            self.report_button,
            self.export_button,
        )
        card = panel(row((chart, 1), settings), "card")
        card.setMaximumHeight(270)
        self.setLayout(column(top, notices, (card, 2), (self.tabs, 4)))
        document.decided.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._list_models()
        self.refresh()
        if self._document.person != self._document.ranking[0]:
            self.people.table.select(self._document.person)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        outcome = self._document.outcome
        self.headline.setText(outcome.headline())
        self.tally.setText(summary.tally(outcome))
        self.trade_off.setText(outcome.trade_off())
        self.histogram.show_chart(summary.histogram(outcome))
        self.levels.refresh()
        shown = self.tabs.currentWidget()
        if shown.isAncestorOf(self.people):
            self.people.refresh()
        elif shown.isAncestorOf(self.checks):
            self.checks.refresh()
        elif not self.attention.chart and (chart := summary.attention_chart(outcome.screening)):
            self.attention.show_chart(chart)

    def _list_models(self) -> None:
        """The study's own model is offered even if the library no longer has it."""
        used = self._document.screening.scores.model
        titles, key = model_titles(self._library), self._library.key_of(used)
        self.model.offer((({} if key in titles else {key: used.name}) | titles).items(), key)

    def _use_model(self, key: str) -> None:
        screening, library = self._document.screening, self._library
        if key != library.key_of(screening.scores.model):
            self._document.use_model(lambda: library.load(key))
            self._list_models()
