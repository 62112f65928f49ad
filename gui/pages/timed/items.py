"""The items with their parameters and fit, and which of them are held fixed."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.language import _, figure
from engine.reports.timed.measures import item_measures
from engine.reports.timed.names import model_name
from engine.reports.timed.tables import item_key, item_kinds, item_notes
from engine.timed.models import ModelKind
from gui.base import dialogs
from gui.documents.timed import TimedDocument
from gui.pages.timed.columns import counts, estimates, shares
from gui.widgets.controls import STRETCH, button, column, label, row
from gui.widgets.table import TableColumn, TableView


class ItemsTab(QWidget):
    def __init__(self, document: TimedDocument) -> None:
        super().__init__()
        self._document, self.table = document, TableView(_("Items"))
        self.anchor_button = button(
            _("Use an earlier test's items…"),
            self._choose_anchors,
            help=_(
                "Hold the items that an earlier export also has at its parameters, so that scores are on its scale."
            ),
        )
        self.hold_button = button(_("Hold selected fixed"), lambda: self._hold(True))
        self.free_button = button(_("Free selected"), lambda: self._hold(False))
        self.forget_button = button(_("Free all"), lambda: document.set(anchors=(), anchor_file=""))
        self.table.selected_changed.connect(self._show_state)
        buttons = row(self.anchor_button, self.hold_button, self.free_button, self.forget_button, STRETCH)
        self.setLayout(column(buttons, self.table, label(item_key(), "muted")))

    def refresh(self) -> None:
        self.table.fill(self._columns(), len(self._document.analysis.rtf))
        self._show_state()

    def _columns(self) -> list[TableColumn]:
        """The model whose scores are given comes first."""
        analysis, settings = self._document.analysis, self._document.settings
        names, measures = analysis.responses.names, item_measures(analysis, settings)
        notes, kinds, first = item_notes(analysis, settings), item_kinds(analysis), analysis.score_model(settings)

        def terms(kind: ModelKind) -> list[TableColumn]:
            name = model_name(kind, analysis.item_model)
            return [estimates(f"{t} {name}", measures[f"{t}_{kind}"], measures.get(f"se_{t}_{kind}")) for t in "abc"]

        def steps(item: int) -> str:
            items = analysis.fits[first].items
            own = items.step_difficulties[item][items.has_step[item]]
            return " / ".join(map(figure, own)) if len(own) > 1 else ""

        columns = [TableColumn(_("Item"), names.__getitem__, lambda: np.arange(len(names)))]
        if any(notes):
            width = max(map(len, notes)) + 2
            columns.append(
                TableColumn(_("Note"), notes.__getitem__, lambda: np.array([not n for n in notes]), width=width)
            )
        columns += [TableColumn(_("Options or scores"), kinds.__getitem__, numeric=True), *terms(first)]
        if (analysis.responses.steps > 1).any():
            columns.append(TableColumn(_("Steps of b"), steps, numeric=True, width=7 * analysis.responses.steps.max()))
        return [
            *columns,
            estimates("RMSD", measures["rmsd"]),
            estimates(_("Infit"), measures["infit"]),
            counts(_("Answers"), measures["answers"]),
            shares(_("Effort"), measures["rtf"]),
            shares(_("Right if rapid"), measures["accuracy_rapid"]),
            shares(_("Right otherwise"), measures["accuracy_effortful"]),
            *(each for kind in ModelKind if kind != first for each in terms(kind)),
            estimates(_("b of effort"), measures["b_effort_mirt"], measures["se_b_effort_mirt"]),
        ]

    def _selected(self) -> set[str]:
        names = self._document.analysis.responses.names
        return {names[item] for item in self.table.selected()}

    def _show_state(self) -> None:
        anchors, selected = self._document.settings.anchors, self._selected()
        for each in (self.hold_button, self.free_button, self.forget_button):
            each.setVisible(bool(anchors))
        self.hold_button.setEnabled(any(anchor.item in selected and not anchor.held for anchor in anchors))
        self.free_button.setEnabled(any(anchor.item in selected and anchor.held for anchor in anchors))

    def _hold(self, held: bool) -> None:
        anchors, selected = self._document.settings.anchors, self._selected()
        self._document.set(
            anchors=tuple(replace(each, held=held) if each.item in selected else each for each in anchors)
        )

    def _choose_anchors(self) -> None:
        for path in dialogs.choose_files(self, _("Use an earlier test's items"), dialogs.data_files()):
            self._document.anchor_to(path)
