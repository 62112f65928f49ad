"""The three models side by side, and against another measure."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.base.language import _, shortened
from engine.mapping.long_format import unique_headings
from engine.reports.timed.findings import comparison_charts, model_note, model_table, validity_table
from engine.timed.analysis import Analysis
from engine.timed.models import ModelKind
from engine.timed.validity import column_measure, second_test_measure
from gui.base import dialogs
from gui.documents.timed import TimedDocument
from gui.pages.timed.commands import TimedCommands
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import STRETCH, Chooser, button, column, label, named, row, tick_box
from gui.widgets.table import TableView


class ModelsTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document, self.table = document, TableView(_("Models"))
        self.table.setFixedHeight(4 * self.table.verticalHeader().defaultSectionSize() + 6)
        self.charts = [ChartView() for _chart in range(3)]
        self.priors = tick_box(
            _("Weak priors"), lambda ticked: document.set(priors=replace(document.settings.priors, weak=ticked))
        )
        self.priors.setToolTip(_("They stop estimates from running away. Untick to match R's mirt."))
        self.setLayout(column(self.table, row((label(model_note(), "muted"), 1), self.priors), (row(*self.charts), 1)))

    def refresh(self) -> None:
        self.table.show_figures(model_table(self._document.analysis))
        self.priors.setChecked(self._document.settings.priors.weak)
        for view, chart in zip(self.charts, comparison_charts(self._document.analysis), strict=True):
            view.show_chart(chart)


class ValidityTab(QWidget):
    def __init__(self, document: TimedDocument, commands: TimedCommands) -> None:
        super().__init__()
        self._document, self._commands, responses = document, commands, document.analysis.responses
        used = {name for item in responses.layout.items for name in (item.answer, item.time)} | {
            responses.layout.id_column
        }
        others = [
            (position, shortened(name))
            for position, name in enumerate(unique_headings(responses.table.names))
            if name not in used
        ]
        self.column = Chooser(_("A column of this file"), others, self._use_column)
        self.column.show_value(None)
        self.column.setEnabled(bool(others))
        self.test_button, self.table = button(_("A second test…"), self._choose_test), TableView(_("Validity"))
        hint = label(
            _(
                "A better model's abilities should agree more closely with another measure of the same skill. "
                "Choose one:"
            ),
            "muted",
        )
        self.setLayout(column(hint, row((named(self.column), 1), self.test_button, STRETCH), self.table))

    def refresh(self) -> None:
        if self._document.validity:
            self.table.show_figures(self._document.validity(self._document.analysis))

    def _use_column(self, position: int) -> None:
        responses = self._document.analysis.responses
        _compare(self._document, responses.table.names[position], column_measure(responses, position))

    def _choose_test(self) -> None:
        document = self._document

        def done(second: Analysis) -> bool:
            _compare(
                document, second.responses.table.path.name, second_test_measure(document.analysis.responses, second)
            )
            return True

        settings = replace(document.settings, flagging=replace(document.settings.flagging, by_hand={}))
        for path in dialogs.choose_files(self, _("Open a timed test"), dialogs.data_files()):
            self._commands.analyse_another(path, settings, done)


def _compare(document: TimedDocument, name: str, measure: dict[ModelKind, Floats]) -> None:
    document.validity = lambda analysis: validity_table(analysis, name, measure)
    document.analysed.emit()
