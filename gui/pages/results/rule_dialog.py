"""Writing a rule, or changing one: its name, its action and its conditions."""

import re
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from engine.base.language import _, ngettext, shortened_within
from engine.detector.model import Level
from engine.mapping.cells import key_of, number_of
from engine.mapping.dates import day_text, moments_in
from engine.mapping.long_format import unique_headings
from engine.plan import columns
from engine.plan.defaults import is_built_in, usual_comparison
from engine.plan.matcher import Matcher
from engine.plan.plan import BY_HAND, Action, Case, Comparison, Condition, Rule
from engine.reports.detector.names import level_name
from engine.reports.survey.rules import action_name, comparison_name, rule_title, setting_text, sign_wordings
from engine.reports.survey.wordings.wording import Measure, Wording
from engine.study.outcome import Outcome
from gui.widgets.controls import STRETCH, Chooser, button, called, column, form, icon_button, label, row, text_box

_FRACTION = re.compile(r"(\d{1,3}) */ *([1-9]\d{0,2})")
_OFFERED_CELLS = 30
_DATED_ROWS = 2_000
"""Enough to show how a column's dates are read."""


class ConditionRow(QWidget):
    changed = Signal()
    dropped = Signal()

    def __init__(
        self, matcher: Matcher, wordings: dict[str, Wording], condition: Condition | None, new_case: bool
    ) -> None:
        super().__init__()
        self._matcher, self._wordings, self._given = matcher, wordings, condition
        self.joiner = Chooser(_("And or or"), [(False, _("and")), (True, _("or"))], lambda _new: self.changed.emit())
        self.joiner.setMinimumContentsLength(4)
        self.joiner.show_value(new_case)
        subjects = {(key, ""): wordings[key].subject for key in wordings if key in matcher.signs}
        subjects |= {
            ("", name): _("Column “{name}”").format(name=shortened_within(name))
            for name in unique_headings(matcher.table.names)
        }
        if condition:
            known = wordings.get(condition.sign)
            subjects.setdefault(
                (condition.sign, condition.column), known.subject if known else condition.sign or condition.column
            )
        self.subject = Chooser(_("What to test"), subjects.items(), lambda _subject: self._offer())
        self.subject.setMaxVisibleItems(20)
        self.subject.make_searchable()
        self.subject.show_value((condition.sign, condition.column) if condition else None)
        self.comparison = Chooser(_("Test"), chosen=lambda _comparison: self._show_fields())
        self.comparison.setMinimumContentsLength(10)
        self.value = called(_("Value"), QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert))
        self.value.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.value.setMinimumContentsLength(14)
        self.value.setCompleter(None)  # type: ignore[arg-type]
        self.value.editTextChanged.connect(self.changed)
        self._unit, self._hint = label(wrap=False), label(look="muted")
        self._unit.setFixedWidth(16)
        self.value.editTextChanged.connect(self._show_unit)
        self.drop_button = icon_button(_("Take this condition away"), self.dropped.emit, "x")
        for each in (self.joiner, self.value):
            policy = each.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            each.setSizePolicy(policy)
        self.setLayout(
            column(
                row(self.joiner, (self.subject, 1), self.comparison, self.value, self._unit, self.drop_button),
                self._hint,
            )
        )
        self._offer()
        if condition:
            self.comparison.show_value(condition.comparison)
            self.value.setEditText(self._value_text(condition.value))
            self._show_fields()

    @property
    def _measure(self) -> Measure | None:
        wording = self._wordings.get(self.subject.value[0]) if self.subject.value else None
        return wording.measure if wording else None

    @property
    def _position(self) -> int | None:
        heading = self.subject.value[1] if self.subject.value else ""
        return columns.column_position(self._matcher.table, heading) if heading else None

    def condition(self) -> Condition | None:
        """None while it is incomplete."""
        if self.subject.value is None:
            return None
        (sign, heading), comparison, text = self.subject.value, self.comparison.value, self.value.currentText().strip()
        if heading:
            value = "" if comparison in columns.WITHOUT_VALUE else text
            condition = Condition(comparison, value, column=heading)
            complete = columns.has_usable_value(condition) and (text or comparison in columns.WITHOUT_VALUE)
            return condition if complete else None
        if self._measure == Measure.YES_NO:
            return Condition(comparison, 1.0, sign)
        if self._given and self._given.sign == sign and text == self._value_text(self._given.value):
            return replace(self._given, comparison=comparison)  # A third stays exactly a third.
        if level := next((level for level in self._levels() if level_name(level) == text), None):
            return Condition(comparison, level.value, sign)
        if self._measure == Measure.SHARE and (fraction := _FRACTION.fullmatch(text)):
            return Condition(comparison, int(fraction[1]) / int(fraction[2]), sign)
        number = number_of(key_of(text.rstrip("% ")))
        return (
            None
            if number is None
            else Condition(comparison, number / 100 if self._measure == Measure.SHARE else number, sign)
        )

    def _levels(self) -> list[Level]:
        sign = self._matcher.signs.get(self.subject.value[0]) if self.subject.value else None
        return [Level(name) for name in sign.levels] if sign else []

    def _value_text(self, value: str | float) -> str:
        if isinstance(value, str):
            return level_name(Level(value)) if value in self._levels() else value
        return f"{round(100 * value, 1) if self._measure == Measure.SHARE else value:g}"

    def _offer(self) -> None:
        if self._measure == Measure.YES_NO:
            offered = [(Comparison.IS, _("yes")), (Comparison.IS_NOT, _("no"))]
        else:
            tests = [*columns.ORDERINGS, Comparison.IS] if self._measure else list(Comparison)
            offered = [(comparison, comparison_name(comparison)) for comparison in tests]
        self.comparison.offer(offered, usual_comparison(self.subject.value[0]) if self._measure else None)
        cells = [] if self._position is None else self._matcher.table.columns[self._position].used(_OFFERED_CELLS)
        self.value.clear()
        self.value.addItems([*map(level_name, self._levels()), *(cell.strip() for cell in cells if cell.strip())])
        self.value.setEditText("")
        self._show_fields()

    def _show_unit(self) -> None:
        unit = {Measure.SHARE: "%", Measure.SECONDS: "s"}.get(self._measure or Measure.COUNT, "")
        self._unit.setText("" if "/" in self.value.currentText() else unit)

    def _show_fields(self) -> None:
        comparison, dated = self.comparison.value, self.comparison.value in columns.DATED
        self.value.setVisible(self._measure != Measure.YES_NO and comparison not in columns.WITHOUT_VALUE)
        self._show_unit()
        self._hint.setHidden(not dated)
        if dated and self._position is not None:
            cells = self._matcher.table.columns[self._position]
            moments = moments_in(cells.take(slice(None, None, 1 + len(cells.codes) // _DATED_ROWS)))
            if np.isnan(moments).all():
                self._hint.setText(_("This column holds no dates."))
            else:
                text = _(
                    "Write the date as {first} or {first} 09:00. "
                    "Heed reads this column as running from about {first} to {last}."
                )
                self._hint.setText(
                    text.format(first=day_text(float(np.nanmin(moments))), last=day_text(float(np.nanmax(moments))))
                )
        self.changed.emit()


class RuleDialog(QDialog):
    written = Signal(object)

    def __init__(self, parent: QWidget, outcome: Outcome, rule: Rule | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Change the rule") if rule else _("Add a rule"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._outcome, self._rule, self._wordings = outcome, rule, sign_wordings()
        self.name = text_box(_("Name"), text=rule_title(rule.key) if rule else "")
        self.name.setPlaceholderText(_("As it should appear in reports, such as “Under 18”"))
        self.name.setEnabled(not (rule and is_built_in(rule.key)))
        self.action = Chooser(_("Action"), [(action, action_name(action)) for action in Action])
        self.action.show_value(rule.action if rule else Action.REMOVE)
        self.rows: list[ConditionRow] = []
        self._rows, self.summary = column(), label(look="notice")
        self.add_button = button(_("Add a condition"), self.add_row, icon="plus")
        self.save_button = button(_("Save the rule"), self._save, "primary")
        self.save_button.setDefault(True)
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.save_button)
        heading = label(_("For every record where:"))
        self.setLayout(
            layout := column(
                form(self.name, self.action),
                heading,
                self._rows,
                row(self.add_button, STRETCH),
                STRETCH,
                self.summary,
                buttons,
            )
        )
        layout.setContentsMargins(20, 16, 20, 16)
        self.setMinimumWidth(940)
        for case in rule.cases if rule else ():
            for number, condition in enumerate(case):
                self.add_row(condition, new_case=number == 0)
        if not rule:
            self.add_row()
        self.name.textChanged.connect(self._refresh)

    def add_row(self, condition: Condition | None = None, new_case: bool | None = None) -> None:
        """A new row is joined as the one before it is, so that "all" or "any" of several takes one choice."""
        if new_case is None:
            new_case = len(self.rows) > 1 and self.rows[-1].joiner.value
        added = ConditionRow(self._outcome.matches.matcher, self._wordings, condition, new_case)
        added.changed.connect(self._refresh)
        added.dropped.connect(lambda: self._drop(added))
        self.rows.append(added)
        self._rows.addWidget(added)
        self._refresh()

    def _drop(self, dropped: ConditionRow) -> None:
        self.rows.remove(dropped)
        dropped.hide()
        dropped.deleteLater()
        self._refresh()

    def _cases(self) -> tuple[Case, ...] | None:
        cases: list[Case] = []
        for each in self.rows:
            if (condition := each.condition()) is None:
                return None
            if not cases or each.joiner.value:
                cases.append(())
            cases[-1] += (condition,)
        return tuple(cases)

    def _key(self) -> str:
        if self._rule and is_built_in(self._rule.key):
            return self._rule.key
        return " ".join(self.name.text().replace(";", ",").split())

    def _refresh(self) -> None:
        for number, each in enumerate(self.rows):
            each.joiner.setHidden(number == 0)
            each.drop_button.setEnabled(len(self.rows) > 1)
        key, cases = self._key(), self._cases()
        renamed = not self._rule or key != self._rule.key
        taken = renamed and (key == BY_HAND or is_built_in(key) or self._outcome.plan.rule(key) is not None)
        self.save_button.setEnabled(bool(key and cases) and not taken)
        if not cases:
            self.summary.setText(
                _("Choose what to test, and give each condition a value, such as 2, 0.5 or, for a share, 1/3.")
            )
            return
        rule = Rule("draft", self.action.value, cases)
        count = int(self._outcome.matches.matcher.meeting(rule).sum())
        text = ngettext("{n:,} record meets this: {setting}.", "{n:,} records meet this: {setting}.", count)
        lines = [text.format(n=count, setting=setting_text(rule, self._outcome.plan, self._wordings))]
        if taken or not key:
            lines.append(_("Another rule has this name.") if taken else _("Give the rule a name."))
        self.summary.setText("\n".join(lines))

    def _save(self) -> None:
        if cases := self._cases():
            self.written.emit(Rule(self._key(), self.action.value, cases, self._rule.unless if self._rule else ""))
            self.accept()
