"""The three models side by side, and against another measure."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.base.language import _, shortened
from engine.reports.timed.charts import comparison_charts
from engine.reports.timed.names import model_name
from engine.reports.timed.tables import model_note, model_table, validity_table
from engine.timed.analysis import Analysis
from engine.timed.groups import other_columns
from engine.timed.models import ModelKind
from engine.timed.settings import ItemModel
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
        item_models = {
            ItemModel.THREE_PL: _("3PL: slopes differ, and luck counts"),
            ItemModel.TWO_PL: _("2PL: slopes differ"),
            ItemModel.RASCH: _("Rasch: one slope"),
        }
        self.item_model = Chooser(_("Item model"), item_models.items(), lambda chosen: document.set(item_model=chosen))
        self.item_model.setMinimumContentsLength(26)
        self.score_model = Chooser(_("Scores from"), chosen=lambda kind: document.set(score_model=kind))
        self.score_model.setMinimumContentsLength(20)
        controls = row(named(self.item_model), named(self.score_model), self.priors, STRETCH)
        self.setLayout(column(controls, self.table, label(model_note(), "muted"), (row(*self.charts), 1)))

    def refresh(self) -> None:
        analysis, settings = self._document.analysis, self._document.settings
        names = {kind: model_name(kind, settings.item_model) for kind in ModelKind}
        advised = _("As advised: {model}").format(model=names[analysis.advice().model])
        self.score_model.offer([(None, advised), *names.items()], settings.score_model)
        self.item_model.show_value(settings.item_model)
        self.priors.setChecked(settings.priors.weak)
        self.table.show_figures(model_table(analysis))
        for view, chart in zip(self.charts, comparison_charts(analysis), strict=True):
            view.show_chart(chart)


class ValidityTab(QWidget):
    def __init__(self, document: TimedDocument, commands: TimedCommands) -> None:
        super().__init__()
        self._document, self._commands, responses = document, commands, document.analysis.responses
        others = [(name, shortened(name)) for name in other_columns(responses)]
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

    def _use_column(self, heading: str) -> None:
        responses = self._document.analysis.responses
        _compare(self._document, heading, column_measure(responses, heading))

    def _choose_test(self) -> None:
        document = self._document

        def done(second: Analysis) -> bool:
            _compare(
                document, second.responses.table.path.name, second_test_measure(document.analysis.responses, second)
            )
            return True

        settings = replace(
            document.settings, flagging=replace(document.settings.flagging, by_hand={}), anchors=(), group=None
        )
        for path in dialogs.choose_files(self, _("Open a timed test"), dialogs.data_files()):
            self._commands.analyse_another(path, settings, done)


def _compare(document: TimedDocument, name: str, measure: dict[ModelKind, Floats]) -> None:
    document.validity = lambda analysis: validity_table(analysis, name, measure)
    document.analysed.emit()
