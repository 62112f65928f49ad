"""Progress towards the target, the next export, and the vendor's list."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.reports.survey import fieldwork
from gui.documents.survey import SurveyDocument
from gui.pages.fieldwork.changed import ChangedTab
from gui.pages.fieldwork.progress import ProgressTab, set_target, target_box
from gui.pages.results.commands import SurveyCommands
from gui.widgets.controls import button, called, column, label, named, row, tab
from gui.widgets.table import TableView


class HistoryTab(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self.hint, self.exports, self.sendings = (
            label(look="muted"),
            TableView(_("Updates")),
            TableView(_("Lists for the vendor")),
        )
        self.setLayout(column(self.hint, self.exports, self.sendings))

    def refresh(self) -> None:
        outcome = self._document.outcome
        first = _(
            "This is the study's first export. "
            "Each update, and each list that you save for the vendor, is recorded here."
        )
        self.hint.setText(" ".join(fieldwork.update_lines(outcome)) or first)
        self.exports.show_figures(fieldwork.export_table(outcome))
        self.sendings.show_figures(fieldwork.sending_table(outcome))


class FieldworkPage(QWidget):
    def __init__(self, document: SurveyDocument, commands: SurveyCommands) -> None:
        super().__init__()
        self._document = document
        self.headline, self.vendor = label(look="title"), label(look="muted")
        self.target = target_box(_("Target"), partial(set_target, document, "", ""))
        self.vendor_button = button(_("List for the vendor…"), lambda: commands.vendor_list(document), icon="send")
        self.update_button = button(
            _("Update with a newer export…"), lambda: commands.updater.choose(document), "primary", icon="refresh-cw"
        )
        self.progress, self.changed, self.history = ProgressTab(document), ChangedTab(document), HistoryTab(document)
        self._tabs: list[ProgressTab | ChangedTab | HistoryTab] = [self.progress, self.changed, self.history]
        self.tabs = called(_("Fieldwork"), QTabWidget())
        for inner, title in zip(self._tabs, (_("Progress"), "", _("Updates and lists")), strict=True):
            self.tabs.addTab(tab(column(inner)), title)
        top = row((self.headline, 1), self.vendor_button, self.update_button)
        self.setLayout(column(top, row((self.vendor, 1), named(self.target)), (self.tabs, 1)))
        self.tabs.currentChanged.connect(lambda: self.refresh())
        document.decided.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        outcome = self._document.outcome
        self.headline.setText(fieldwork.progress_headline(outcome))
        self.vendor.setText(fieldwork.vendor_line(outcome))
        self.target.show_value(outcome.decisions.targets.get("", {}).get("", 0))
        self.tabs.setTabText(1, _("Would now be judged differently ({n:,})").format(n=outcome.changed.sum()))
        self._tabs[self.tabs.currentIndex()].refresh()
