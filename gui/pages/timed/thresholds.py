"""The rule for rapid answers, and each item's times with a threshold to drag."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.base.language import _, figure, percent
from engine.reports.timed.charts import time_charts
from engine.timed.thresholds import Rule
from gui.documents.timed import TimedDocument
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import STRETCH, Chooser, Number, button, called, column, label, named, panel, row
from gui.widgets.table import TableColumn, TableView


class ThresholdsTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document = document
        rules = {
            Rule.NORMATIVE: _("A share of the mean time (NT)"),
            Rule.FIXED: _("The same for every item"),
            Rule.CUMP: _("Where accuracy leaves chance (CUMP)"),
            Rule.MIXTURE: _("Between two humps (mixture)"),
        }
        self.rule = Chooser(_("Threshold"), rules.items(), lambda rule: document.set_flagging(rule=rule))
        self.rule.setMinimumContentsLength(26)
        self.percent, self._percent_text = (
            called(_("Share of the mean time"), QSlider(Qt.Orientation.Horizontal)),
            label(wrap=False),
        )
        self.percent.setRange(1, 50)
        self.percent.setTracking(False)
        self.percent.setMinimumWidth(180)
        self.percent.valueChanged.connect(lambda value: document.set_flagging(percent=value))
        self.percent.sliderMoved.connect(lambda value: self._percent_text.setText(f"{value}%"))
        self.seconds = Number(
            _("Seconds"), 0, 600, changed=lambda value: document.set_flagging(seconds=value), digits=1
        )
        self._percent_panel, self._seconds_panel = panel(row(self.percent, self._percent_text)), named(self.seconds)
        self.own = Number(_("This item"), 0, 3600, changed=self._set_own, digits=1, suffix=" s")
        self.reset_button = button(_("Undo those set by hand"), lambda: document.set_flagging(by_hand={}))
        self.table = TableView(_("Items"))
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.table.setFixedWidth(320)
        self.times, self.accuracy = ChartView(draggable=True), ChartView(draggable=True)
        for chart in (self.times, self.accuracy):
            chart.mark_dragged.connect(lambda place: self._set_own(round(float(10 ** np.clip(place, -2, 3.5)), 2)))
        names = document.analysis.responses.names

        def threshold(item: int) -> str:
            seconds = figure(document.analysis.thresholds[item], 1)
            return "✎ " + seconds if names[item] in document.settings.flagging.by_hand else seconds

        columns = [
            TableColumn(_("Item"), names.__getitem__, width=-1),
            TableColumn(_("Seconds"), threshold, lambda: document.analysis.thresholds, True),
            TableColumn(
                _("Rapid"),
                lambda item: percent(1 - document.analysis.rtf[item]),
                lambda: -document.analysis.rtf,
                True,
                help="1 − RTF",
            ),
        ]
        self.table.fill(columns, len(names))
        self.table.select(int(np.nan_to_num(document.analysis.rtf, nan=1).argmin()))
        self.table.selected_changed.connect(self._show_item)
        controls = row(
            named(self.rule), self._percent_panel, self._seconds_panel, STRETCH, named(self.own), self.reset_button
        )
        hint = label(
            _(
                "Answers to the left of the dashed line count as guesses. Drag it to set this item's threshold "
                "yourself."
            ),
            "muted",
        )
        self.setLayout(column(controls, (row(self.table, (column((row(self.times, self.accuracy), 1), hint), 1)), 1)))

    def refresh(self) -> None:
        flagging = self._document.settings.flagging
        self.rule.show_value(flagging.rule)
        if not self.percent.isSliderDown():
            with QSignalBlocker(self.percent):
                self.percent.setValue(round(flagging.percent))
            self._percent_text.setText(f"{flagging.percent:g}%")
        self.seconds.show_value(flagging.seconds)
        self._percent_panel.setVisible(flagging.rule == Rule.NORMATIVE)
        self._seconds_panel.setVisible(flagging.rule == Rule.FIXED)
        self.reset_button.setEnabled(bool(flagging.by_hand))
        self.table.viewport().update()
        self._show_item()

    def _show_item(self) -> None:
        analysis, item = self._document.analysis, self.table.current() or 0
        self.own.show_value(float(np.nan_to_num(analysis.thresholds[item])))
        for view, chart in zip((self.times, self.accuracy), time_charts(analysis, item), strict=True):
            view.show_chart(chart)

    def _set_own(self, seconds: float) -> None:
        self._document.set_threshold(self._document.analysis.responses.names[self.table.current() or 0], seconds)
