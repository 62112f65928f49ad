"""The test takers with their scores, and the chosen one's answers and times."""

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.language import _
from engine.reports.timed.charts import person_chart
from engine.reports.timed.measures import person_measures
from engine.reports.timed.names import model_name, person_name, response_name
from engine.reports.timed.tables import answer_table, own_scales_note, scale_of
from engine.timed.answer_cells import Response
from engine.timed.models import ModelKind
from engine.timed.settings import ReportingScale
from gui.documents.timed import TimedDocument
from gui.pages.timed.columns import counts, estimates, shares
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import STRETCH, Number, column, label, named, panel, row, tick_box
from gui.widgets.table import TableColumn, TableView


class PeopleTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document = document
        self.least = Number(
            _("Do not trust people whose effort is below"),
            0,
            100,
            changed=lambda value: document.set(least_effort=value / 100),
            suffix="%",
        )
        self.only = tick_box(_("Show only them"), lambda _ticked: self.refresh())
        self.mean = Number(_("Score scale: mean"), -100_000, 100_000, changed=self._set_scale, digits=1)
        self.sd = Number(_("SD"), 0.1, 100_000, 1, changed=self._set_scale, digits=1)
        self.mean.setToolTip(_("Such as 500 and 100, or 50 and 10. The mean is the score for an ability of 0."))
        self.table = TableView(_("People"))
        self.table.selected_changed.connect(self._show_person)
        self.name, self.answers, self.chart = label(look="heading"), TableView(_("Answers")), ChartView(titled=False)
        self._person = panel(column(self.name, (self.answers, 1), (self.chart, 1)))
        self._person.setFixedWidth(440)
        controls = row(named(self.least), self.only, STRETCH, named(self.mean), named(self.sd))
        self.setLayout(column(controls, (row((self.table, 1), self._person), 1)))

    def refresh(self) -> None:
        analysis, settings, chosen = self._document.analysis, self._document.settings, self.table.current()
        scale, untrusted = scale_of(settings)[0], analysis.untrusted(settings)
        self.least.show_value(100 * settings.least_effort)
        self.mean.show_value(scale.mean)
        self.sd.show_value(scale.sd)
        order = np.argsort(analysis.rte, kind="stable")
        self.table.fill(self._columns(), order[untrusted[order]] if self.only.isChecked() else order)
        if chosen is None or not self.table.select(chosen):
            self.table.selectRow(0)
        self._show_person()

    def _columns(self) -> list[TableColumn]:
        analysis, settings = self._document.analysis, self._document.settings
        responses, measures, (scale, digits) = (
            analysis.responses,
            person_measures(analysis, settings),
            scale_of(settings),
        )
        states = np.where(responses.too_few, 0, np.where(analysis.untrusted(settings), 1, 2))
        state_names = ["✕ " + _("Too few answers"), "✕ " + _("Do not trust"), "✓"]
        return [
            TableColumn(_("Person"), lambda person: person_name(responses, person), lambda: responses.records),
            TableColumn(
                _("Trust"),
                lambda person: state_names[states[person]],
                lambda: states,
                alert=lambda person: states[person] < 2,
            ),
            estimates(_("Score"), scale.scores(measures["theta"]), scale.sd * measures["se"], digits),
            shares(_("Effort"), measures["rte"], 0),
            counts(response_name(Response.ANSWERED), measures["answered"]),
            counts(_("Rapid"), measures["rapid"]),
            counts(response_name(Response.OMITTED), measures["omitted"]),
            counts(response_name(Response.NOT_REACHED), measures["not_reached"]),
            *(
                estimates(
                    "θ " + model_name(kind, analysis.item_model), measures[f"theta_{kind}"], measures[f"se_{kind}"]
                )._replace(help=own_scales_note())
                for kind in ModelKind
            ),
            estimates(_("Tendency to try"), measures["effort_mirt"], measures["se_effort_mirt"]),
        ]

    def _show_person(self) -> None:
        analysis, person = self._document.analysis, self.table.current()
        self._person.setVisible(person is not None)
        if person is not None:
            text = _("{person}: rapid on {rapid:,} of {timed:,} timed items")
            rapid, timed = analysis.rapid_counts[person], analysis.timed_counts[person]
            self.name.setText(text.format(person=person_name(analysis.responses, person), rapid=rapid, timed=timed))
            self.answers.show_figures(answer_table(analysis, person))
            self.chart.show_chart(person_chart(analysis, person))

    def _set_scale(self, _value: float) -> None:
        scale = ReportingScale(self.mean.value(), self.sd.value())
        self._document.set(scale=None if scale == ReportingScale(0, 1) else scale)
