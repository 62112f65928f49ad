"""The tables of people and of items."""

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.base.language import _, figure, percent
from engine.reports.timed.export import item_measures, person_measures
from engine.reports.timed.names import model_name
from engine.timed.models import ModelKind
from gui.documents.timed import TimedDocument
from gui.widgets.controls import STRETCH, Number, column, label, named, row, tick_box
from gui.widgets.table import TableColumn, TableView


def _estimates(title: str, name: str, values: Floats, errors: Floats) -> TableColumn:
    def text(row: int) -> str:
        return figure(values[row]) + ("" if np.isnan(errors[row]) else f" ± {figure(errors[row])}")

    return TableColumn(title, text, lambda: values, True, help=_("{name}, with its standard error").format(name=name))


def _shares(title: str, name: str, values: Floats) -> TableColumn:
    return TableColumn(
        title, lambda row: percent(values[row], 0 if name == "rte" else 1), lambda: values, True, help=name
    )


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
        self.table = TableView(_("People"))
        self.setLayout(column(row(named(self.least), self.only, STRETCH), self.table))

    def refresh(self) -> None:
        analysis, settings = self._document.analysis, self._document.settings
        responses, measures, untrusted = analysis.responses, person_measures(analysis), analysis.untrusted(settings)
        self.least.show_value(100 * settings.least_effort)
        table, records, position = responses.table, responses.records, responses.id_column

        def name(person: int) -> str:
            return (
                _("Row {n}").format(n=table.lines[records[person]])
                if position is None
                else table.columns[position].text(records[person])
            )

        columns = [
            TableColumn(_("Person"), name, lambda: records),
            TableColumn(
                _("Score"),
                lambda person: "✕ " + _("Do not trust") if untrusted[person] else "✓",
                lambda: ~untrusted,
                width=15,
                alert=lambda person: bool(untrusted[person]),
            ),
            _shares(_("Effort"), "rte", measures["rte"]),
            *(
                _estimates(model_name(kind), f"theta_{kind}", measures[f"theta_{kind}"], measures[f"se_{kind}"])
                for kind in ModelKind
            ),
            _estimates(_("Tendency to try"), "effort_mirt", measures["effort_mirt"], measures["se_effort_mirt"]),
        ]
        order = np.argsort(analysis.rte, kind="stable")
        self.table.fill(columns, order[untrusted[order]] if self.only.isChecked() else order)


class ItemsTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document, self.table = document, TableView(_("Items"))
        key = label(
            _(
                "a is how well an item tells people apart, b how hard it is, and c how often the least able get "
                "it right."
            ),
            "muted",
        )
        self.setLayout(column(key, self.table))

    def refresh(self) -> None:
        names, measures = self._document.analysis.responses.names, item_measures(self._document.analysis)
        terms = {f"{term} {model_name(kind)}": f"{term}_{kind}" for term in "abc" for kind in ModelKind} | {
            _("b of effort"): "b_effort_mirt"
        }
        columns = [
            TableColumn(_("Item"), names.__getitem__, lambda: np.arange(len(names))),
            _shares(_("Effort"), "rtf", measures["rtf"]),
            _shares(_("Right if rapid"), "accuracy_rapid", measures["accuracy_rapid"]),
            _shares(_("Right otherwise"), "accuracy_effortful", measures["accuracy_effortful"]),
            *(
                _estimates(title, name, measures[name], measures[f"se_{name}"])
                for title, name in terms.items()
                if name in measures
            ),
        ]
        self.table.fill(columns, len(names))
