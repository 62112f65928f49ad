"""The plan's side of Results: its flow, adding a rule, and saving, reusing and printing the whole."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from engine.base.errors import HeedError
from engine.base.files import replacing
from engine.base.language import _
from engine.plan.defaults import INATTENTIVE, cut_of, own_rules, removing_only_by, with_cut, with_default_rules
from engine.plan.plan import PLAN_FILE, Action, Plan, Rule
from engine.reports.survey.rules import plan_text
from engine.study.screening import refuse_missing_columns
from gui.base import dialogs
from gui.documents.survey import SurveyDocument
from gui.pages.results.flow_list import FlowList
from gui.pages.results.rule_dialog import RuleDialog
from gui.widgets.controls import button, column, menu_button, row
from gui.widgets.saver import Saver


class PlanPanel(QWidget):
    def __init__(self, document: SurveyDocument, saver: Saver) -> None:
        super().__init__()
        self._document, self._saver = document, saver
        self.flow = FlowList()
        self.add_button = button(_("Add a rule…"), self.add_rule, icon="plus")
        menu = QMenu(self)
        menu.addAction(_("Use a saved plan…"), self._load)
        menu.addAction(_("Restore Heed's default rules"), lambda: document.set(plan=with_default_rules(self._plan)))
        menu.addAction(_("Remove by the detector alone"), self._use_detector_alone)
        menu.addAction(_("Remove by my own rules alone"), self._use_own_rules_alone)
        menu.addSeparator()
        menu.addAction(_("Save this plan…"), self._save)
        menu.addAction(_("Copy as text, to pre-register"), lambda: QApplication.clipboard().setText(self._text()))
        menu.addAction(_("Save as text…"), self._save_text)
        whole = menu_button(_("The whole plan"), menu, "clipboard-list")
        self.setLayout(column((self.flow, 1), row(self.add_button, whole)))

    def add_rule(self) -> RuleDialog:
        def written(rule: Rule) -> None:
            self._document.set(plan=self._plan.adding(rule))
            self.flow.choose(rule.key)

        dialog = RuleDialog(self, self._document.outcome)
        dialog.written.connect(written)
        dialog.open()
        return dialog

    @property
    def _plan(self) -> Plan:
        return self._document.decisions.plan

    def _use_detector_alone(self) -> None:
        plan = with_cut(self._plan, cut_of(self._plan))  # A loaded plan may lack the detector's rule.
        self._document.set(plan=removing_only_by(plan, [INATTENTIVE]).acting(INATTENTIVE, Action.REMOVE))

    def _use_own_rules_alone(self) -> None:
        self._document.set(plan=removing_only_by(self._plan, [rule.key for rule in own_rules(self._plan)]))

    def _text(self) -> str:
        model = self._document.screening.model
        return plan_text(self._plan, f"{model.name}, {model.fingerprint()}")

    def _load(self) -> None:
        screening = self._document.screening
        for path in dialogs.choose_files(self, _("Use a saved plan"), dialogs.kinds(_("Heed plan"), ".json")):
            try:
                refuse_missing_columns(plan := PLAN_FILE.load(path), screening.table, screening.mapping)
            except HeedError as error:
                dialogs.show_error(self, error)
            else:
                self._document.set(plan=plan)

    def _save(self) -> None:
        plan, inputs = self._plan, [self._document.data_path]
        if path := self._target(".plan.json", _("Heed plan")):
            self._saver.save_file(path, lambda _progress: PLAN_FILE.save(plan, path, inputs))

    def _save_text(self) -> None:
        text, inputs = self._text(), [self._document.data_path]

        def write(target: Path) -> None:
            with replacing(target, inputs) as draft:
                draft.write_text(text, "utf-8")

        if path := self._target("-plan.txt", _("Text")):
            self._saver.save_file(path, lambda _progress: write(path))

    def _target(self, ending: str, kind: str) -> Path | None:
        return dialogs.choose_target(self, _("Save this plan"), self._document.beside_data(ending), kind)
