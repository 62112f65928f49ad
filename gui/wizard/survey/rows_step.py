"""Which rows are real, finished responses."""

from dataclasses import replace

import numpy as np

from engine.base.language import _, listed, shortened
from engine.mapping.editing import with_rule
from engine.mapping.mapping import Cause, RowRule
from engine.mapping.rows import caught_by
from engine.reports.mapping import cause_name
from gui.widgets.controls import Chooser, button, column, label, named, row
from gui.widgets.ticked_list import TickedList
from gui.wizard.step import Step
from gui.wizard.survey.draft import SurveyDraft


class RowsStep(Step):
    def __init__(self, draft: SurveyDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Rows"), draft

    def build(self) -> None:
        self.rules = TickedList(_("Rows to leave out"))
        self.rules.edited.connect(self._ticked)
        self.column = Chooser(
            _("Also leave out rows where"),
            enumerate(map(shortened, self._draft.table.names)),
            lambda _position: self._list_values(),
        )
        self.value = Chooser(_("is"))
        self.add_button = button(_("Add rule"), self._add)
        self._hint = label(look="muted")
        self.setLayout(
            column(self._hint, (self.rules, 1), row((named(self.column), 3), (named(self.value), 2), self.add_button))
        )

    def refresh(self) -> None:
        rules = self._draft.mapping.rules
        # A platform may mark one cause in several columns. The user sees it once.
        groups: dict[object, list[int]] = {}
        for index, rule in enumerate(rules):
            groups.setdefault(index if rule.cause == Cause.CHOSEN else rule.cause, []).append(index)
        self.rules.offer(
            (group, self._describe([rules[index] for index in group]), rules[group[0]].enabled)
            for group in groups.values()
        )
        some = _("Ticked rows are not scored. They stay in the export of everyone, marked with the cause.")
        self._hint.setText(
            some if rules else _("Nothing in this file marks previews, spam or dropouts, so every row is scored.")
        )
        self._list_values()

    def _describe(self, rules: list[RowRule]) -> str:
        table, cause = self._draft.table, cause_name(rules[0].cause)
        caught = [caught_by(table, rule) for rule in rules]
        grounds = [
            _("“{column}” is {values}").format(
                column=shortened(table.names[rule.column]),
                values=listed([text.strip() or _("(blank)") for text in table.columns[rule.column].take(rows).used(4)]),
            )
            for rule, rows in zip(rules, caught, strict=True)
            if rows.any()
        ]
        count = int(np.any(caught, 0).sum())
        return f"{cause[0].upper()}{cause[1:]}: {count:,}" + (f"  ({'; '.join(grounds)})" if grounds else "")

    def _list_values(self) -> None:
        used = self._draft.table.columns[self.column.value].used(50)
        self.value.offer(
            ((text, f"{shortened(text) or _('(blank)')} ({count:,})") for text, count in used.items()), self.value.value
        )
        self.add_button.setEnabled(bool(used))

    def _ticked(self) -> None:
        ticked = {index for group in self.rules.values() for index in group}
        self.edit(
            lambda old: replace(
                old, rules=tuple(replace(rule, enabled=n in ticked) for n, rule in enumerate(old.rules))
            )
        )

    def _add(self) -> None:
        self.edit(lambda old: replace(old, rules=with_rule(old.rules, self.column.value, self.value.value)))
