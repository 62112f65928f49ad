"""Which rows are real, finished responses."""

from dataclasses import replace

import numpy as np

from engine.base.language import _, listed, shortened
from engine.mapping.editing import with_rule, with_rules_ticked
from engine.mapping.mapping import Cause, Field, RowRule
from engine.mapping.rows import caught_by
from engine.reports.mapping import cause_name, doubt_text
from gui.widgets.controls import Chooser, button, column, label, named, row, show_lines
from gui.widgets.ticked_list import TickedList
from gui.wizard.step import Step
from gui.wizard.survey.draft import SurveyDraft


class RowsStep(Step):
    def __init__(self, draft: SurveyDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Rows"), draft
        # A rule that Heed asks about has a line of its own.
        self._asked = {rule.column for rule in draft.mapping.rules if draft.mapping.fields[rule.column].doubt}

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
        self._hint, self._doubts = label(look="muted"), label(look="notice")
        self.setLayout(
            column(
                self._hint,
                self._doubts,
                (self.rules, 1),
                row((named(self.column), 3), (named(self.value), 2), self.add_button),
            )
        )

    def refresh(self) -> None:
        rules = self._draft.mapping.rules
        # A platform may mark one cause in several columns. The user sees it once.
        groups: dict[object, list[int]] = {}
        for index, rule in enumerate(rules):
            apart = rule.cause == Cause.CHOSEN or rule.column in self._asked
            groups.setdefault(index if apart else rule.cause, []).append(index)
        self.rules.offer(
            (group, self._describe([rules[index] for index in group]), any(rules[index].enabled for index in group))
            for group in groups.values()
        )
        some = _("Ticked rows are not scored. They stay in the export of everyone, marked with the cause.")
        self._hint.setText(
            some if rules else _("Nothing in this file marks previews, spam or dropouts, so every row is scored.")
        )
        show_lines(
            self._doubts, [f"{shortened(field.name)}: {doubt_text(field.doubt)}" for field in self._doubted()], "⚠ "
        )
        self._list_values()

    def doubtful(self) -> bool:
        return bool(self._doubted())

    def _doubted(self) -> list[Field]:
        fields = self._draft.mapping.fields
        return [fields[position] for position in sorted(self._asked) if fields[position].doubt]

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
        self.edit(lambda old: with_rules_ticked(old, ticked))

    def _add(self) -> None:
        self.edit(lambda old: replace(old, rules=with_rule(old.rules, self.column.value, self.value.value)))
