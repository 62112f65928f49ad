"""The chosen rule: its setting, its action and its place in the plan. The detector's opens into its threshold."""

from PySide6.QtWidgets import QWidget

from engine.base.language import _
from engine.detector.library import Library
from engine.plan.defaults import BORDERLINE, INATTENTIVE, is_built_in
from engine.plan.plan import Action, Plan, Rule
from engine.reports.detector.names import model_titles
from engine.reports.detector.trade_off import trade_off
from engine.reports.survey.detection import histogram
from engine.reports.survey.rules import action_name, rule_title, setting_text, sign_wordings
from engine.reports.survey.summary import question_text
from gui.documents.survey import SurveyDocument
from gui.pages.results.levels import Levels
from gui.pages.results.rule_dialog import RuleDialog
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import (
    STRETCH,
    Chooser,
    button,
    column,
    icon_button,
    label,
    named,
    panel,
    row,
    tick_box,
)


class DetectorCard(QWidget):
    def __init__(self, document: SurveyDocument, library: Library) -> None:
        super().__init__()
        self._document, self._library = document, library
        self.histogram, self.levels, self.trade_off = ChartView(titled=False), Levels(document), label(look="muted")
        self.histogram.setFixedHeight(150)
        self.histogram.margins_changed.connect(self.levels.slider.line_up)
        self.model = Chooser(_("Model"), chosen=self._use_model)
        chart = column(self.histogram, self.levels.slider)
        chart.setSpacing(0)
        fields = row(named(self.levels.number), (named(self.model), 1))
        settings = panel(column(row(*self.levels.buttons.values()), fields, self.trade_off, STRETCH))
        settings.setFixedWidth(380)
        self.setLayout(row((chart, 1), settings))

    def showEvent(self, event: object) -> None:
        self._list_models()

    def refresh(self) -> None:
        outcome = self._document.outcome
        if outcome.screening.scores:
            self.trade_off.setText(trade_off(outcome.screening.scores, outcome.threshold))
            self.histogram.show_chart(histogram(outcome))
            self.levels.refresh()

    def _list_models(self) -> None:
        """The study's own model is offered even if the library no longer has it."""
        used = self._document.screening.model
        titles, key = model_titles(self._library), self._library.key_of(used)
        self.model.offer((({} if key in titles else {key: used.name}) | titles).items(), key)

    def _use_model(self, key: str) -> None:
        library = self._library
        if key != library.key_of(self._document.screening.model):
            self._document.use_model(lambda: library.load(key))
            self._list_models()


class RuleCard(QWidget):
    def __init__(self, document: SurveyDocument, library: Library) -> None:
        super().__init__()
        self._document, self._key = document, ""
        self._title, self.setting = label(look="heading"), label(look="muted")
        self.action = Chooser(_("Action"), [(action, action_name(action)) for action in Action], self._set_action)
        self.action.setMinimumContentsLength(9)
        self.change_button = button(_("Change…"), self.change, icon="pencil")
        self.up_button = icon_button(_("Move up"), lambda: self._move(-1), "arrow-up")
        self.down_button = icon_button(_("Move down"), lambda: self._move(1), "arrow-down")
        self.delete_button = button(
            _("Delete"), lambda: document.set(plan=self._plan.without(self._key)), icon="trash-2"
        )
        self._question, self.premise = label(), tick_box(_("Yes"), self._answer)
        self._premise_row = panel(row((self._question, 1), self.premise))
        self.detector = DetectorCard(document, library)
        top = row(
            (self._title, 1), self.action, self.change_button, self.up_button, self.down_button, self.delete_button
        )
        self.setLayout(column(panel(column(top, self.setting, self._premise_row, self.detector), "card", 8)))

    @property
    def _plan(self) -> Plan:
        return self._document.decisions.plan

    def show_rule(self, key: str) -> None:
        outcome, rule = self._document.outcome, self._plan.rule(key)
        self._key, shown = key, [each.key for each in outcome.matches.rules]
        self.setVisible(key in shown)
        if rule is None or key not in shown:
            return
        self._title.setText(rule_title(key))
        setting = setting_text(rule, self._plan, sign_wordings())
        self.setting.setText(setting[0].upper() + setting[1:])
        self.setting.setHidden(key == INATTENTIVE)
        self.action.show_value(rule.action)
        self.change_button.setHidden(key == INATTENTIVE)
        self.delete_button.setHidden(is_built_in(key))
        self.up_button.setEnabled(key != shown[0])
        self.down_button.setEnabled(key != shown[-1])
        doubted = outcome.doubted_signs(key)
        self._premise_row.setVisible(bool(doubted))
        if doubted and doubted[0].premise:
            self._question.setText(question_text(outcome.screening, doubted[0]))
            self.premise.setChecked(doubted[0].premise.key in outcome.decisions.accepted)
        self.detector.setVisible(key in (INATTENTIVE, BORDERLINE))
        if key in (INATTENTIVE, BORDERLINE):
            self.detector.refresh()

    def change(self) -> RuleDialog:
        key = self._key

        def written(rule: Rule) -> None:
            self._document.set(plan=self._plan.replacing(key, rule))

        dialog = RuleDialog(self, self._document.outcome, self._plan.rule(key))
        dialog.written.connect(written)
        dialog.open()
        return dialog

    def _set_action(self, action: Action) -> None:
        self._document.set(plan=self._plan.acting(self._key, action))

    def _move(self, by: int) -> None:
        """Past the next rule on show, whatever hidden ones lie between."""
        shown = [rule.key for rule in self._document.outcome.matches.rules]
        self._document.set(plan=self._plan.swapping(self._key, shown[shown.index(self._key) + by]))

    def _answer(self, holds: bool) -> None:
        if premise := self._document.outcome.doubted_signs(self._key)[0].premise:
            self._document.answer(premise.key, holds)
