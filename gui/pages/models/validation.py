"""How a trained model did on surveys that it had not seen."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _, percent
from engine.detector.model import Level, Method
from engine.reports import validation as results
from engine.reports.detector.advice import summary_lines
from engine.reports.detector.names import level_name
from engine.training.evaluation import Evaluation
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import button, called, column, label, panel, row, tab, tip
from gui.widgets.saver import Saver
from gui.widgets.table import TableView
from gui.widgets.threshold_slider import ThresholdSlider


class ValidationTab(QWidget):
    wanted = Signal(object)
    """The user wants this model as the default."""

    def __init__(self, saver: Saver) -> None:
        super().__init__()
        self._saver = saver
        self.evaluation: Evaluation | None = None
        self.advice, self._details, self._threshold_text = label(look="heading"), label(look="muted"), label(wrap=False)
        self.slider = ThresholdSlider()
        self.slider.moved.connect(self._show_threshold)
        self.detection, self.earlier, self.correlations = (
            TableView(_("Detection")),
            TableView(_("Earlier studies")),
            TableView(_("Correlations")),
        )
        self.counts = TableView(_("Who is caught"))
        self.curves, self.importance = [ChartView() for _chart in range(3)], ChartView()
        self.tabs = called(_("Validation"), QTabWidget())
        other_data = label(
            _("The earlier figures come from other surveys and people, so they are a guide, not a contest."), "muted"
        )
        self.tabs.addTab(tab(column(self.counts)), _("Who is caught"))
        self.tabs.addTab(tab(column(self.detection)), _("The paper's table"))
        self.tabs.addTab(tab(row(*self.curves)), _("Curves"))
        self.tabs.addTab(tab(column(other_data, self.earlier)), _("Earlier studies"))
        self.tabs.addTab(tab(column(self.importance)), _("Importance"))
        self.tabs.addTab(tab(column(self.correlations)), _("Correlations"))
        self.tabs.currentChanged.connect(lambda: self._show_threshold(self._threshold))
        self.use_button = button(_("Use this model"), self._use)
        self.export_button, self.report_button = (
            button(_("Export tables…"), self._export),
            button(_("Report…"), self._report),
        )
        threshold = panel(
            row(self._threshold_text, (self.slider, 1), self.use_button, self.export_button, self.report_button), "card"
        )
        self.setLayout(column(self.advice, self._details, threshold, (self.tabs, 1)))

    def show_evaluation(self, evaluation: Evaluation, inputs: list[Path]) -> None:
        self.evaluation, self._inputs, model = evaluation, inputs, evaluation.best.model
        advice, *details = summary_lines(evaluation)
        self.advice.setText(advice)
        self._details.setText(" ".join(details[:3]) + (" …" if len(details) > 3 else ""))
        self._details.setToolTip(tip("\n".join(details)))
        self.slider.marks = {level_name(level): model.threshold(level) for level in Level}
        if model.method == Method.PAPER:
            self.slider.marks[_("Paper's 0.5")] = 0.5
        self.importance.show_chart(results.importance_chart(evaluation))
        self.correlations.show_figures(results.correlation_table(evaluation))
        self._show_threshold(results.starting_threshold(model))

    def _show_threshold(self, threshold: float) -> None:
        assert self.evaluation
        self._threshold = threshold
        self.slider.show_threshold(threshold)
        self._threshold_text.setText(_("Threshold {p}").format(p=percent(threshold)))
        if self.tabs.currentIndex() == 0:
            self.counts.show_figures(results.plain_table(self.evaluation, threshold))
        elif self.tabs.currentIndex() == 1:
            self.detection.show_figures(results.detection_table(self.evaluation, threshold))
        elif self.tabs.currentIndex() == 2:
            for view, chart in zip(self.curves, results.curve_charts(self.evaluation, threshold), strict=True):
                view.show_chart(chart)
        elif self.tabs.currentIndex() == 3:
            self.earlier.show_figures(results.earlier_table(self.evaluation, threshold))

    def _use(self) -> None:
        if self.evaluation:
            self.wanted.emit(self.evaluation.best.model)

    def _export(self) -> None:
        evaluation, threshold, inputs = self.evaluation, self._threshold, self._inputs
        if evaluation:
            self._saver.save_in_folder(
                "detection.csv",
                lambda folder: results.save_results(evaluation, threshold, folder, inputs),
            )

    def _report(self) -> None:
        evaluation, threshold = self.evaluation, self._threshold
        if evaluation:
            self._saver.offer_report(
                Path("validation"),
                lambda _extras, _progress: results.training_report(evaluation, threshold),
                self._inputs,
            )
