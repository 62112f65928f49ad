"""Which of a platform's marks for previews, screen-outs and dropouts hold for this file."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.mapping.cells import among, key_of
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.mapping import Cause, Role, RowRule
from engine.mapping.platforms import Layout, RuleTemplate, squashed
from engine.mapping.rows import caught_by
from engine.mapping.words import means_no_answer
from engine.tables.table import Column, Table

_TOTALS_ROWS = 8
_SAMPLE_ROWS = 2_000
_CLOSING_PAGE_COLUMNS = 4
# Those who left early, or were turned away, have answered at most this share of what the others have.
_CLEARLY_LESS = 0.8


@dataclass(frozen=True)
class FoundRules:
    rules: tuple[RowRule, ...]
    doubts: dict[int, Doubts]
    """By column."""


def find_rules(layout: Layout) -> FoundRules:
    """Rules list every value the platform uses, so that they also hold for next week's export."""
    table, evidence = layout.table, _Evidence(layout)
    rules: dict[tuple[int, Cause, bool], RowRule] = {}
    doubts: dict[int, Doubts] = {}
    own_marks = layout.matching(layout.platform.own_marks)
    for template in (*layout.general.rows, *layout.platform.rows):
        if layout.matching(template.unless):
            continue
        positions = _marking_columns(layout, template)
        proposed = [
            RowRule(p, template.cause, template.keep or template.leave_out, bool(template.keep)) for p in positions
        ]
        for rule in evidence.forms_for_everyone(proposed) if template.per_form else proposed:
            caught = caught_by(table, rule)
            if caught.all():
                continue  # The column means something else.
            certain = template.certain or rule.column in own_marks
            if not certain and caught.mean() > 0.5 and not evidence.answered_less(caught):
                rule = replace(rule, enabled=False)
                cells = table.columns[rule.column].take(caught).used(3)
                doubts[rule.column] = doubt_of(DoubtKey.MOST_ROWS_MARKED, *cells)
            if earlier := rules.get(key := (rule.column, rule.cause, rule.keep)):
                values = tuple(dict.fromkeys((*earlier.values, *rule.values)))
                rule = replace(rule, values=values, enabled=earlier.enabled and rule.enabled)
            rules[key] = rule
    found = [*rules.values(), *_repeated_headings(table)]
    return FoundRules(tuple(sorted(found, key=lambda rule: list(Cause).index(rule.cause))), doubts)


def _marking_columns(layout: Layout, template: RuleTemplate) -> list[int]:
    if not template.column:
        return [0] if _only_at_the_foot(layout.table.columns[0], template.leave_out) else []
    positions = [position for position in layout.matching(template.column) if not _is_question(layout, position)]
    if template.per_form:
        return sorted(positions)
    # The platform's own columns come first, so a second "Status" is the researcher's.
    names = [squashed(layout.table.names[position]) for position in positions]
    return [position for index, position in enumerate(positions) if names[index] not in names[:index]]


def _is_question(layout: Layout, position: int) -> bool:
    label = layout.table.labels[position].strip()
    asks = label.endswith(("?", "？")) and len(label.split()) > 2 and layout.platform.name == "Qualtrics"
    return asks or bool(re.match(r"(\d+_)?QID\d", layout.import_ids[position]))


def _only_at_the_foot(column: Column, values: tuple[str, ...]) -> bool:
    """Totals stand at the foot of a sheet. Higher up, a word such as "average" is an answer."""
    return bool(
        among(column.take(slice(-_TOTALS_ROWS, None)), values).any()
        and not among(column.take(slice(-_TOTALS_ROWS)), values).any()
    )


def _repeated_headings(table: Table) -> list[RowRule]:
    """Exports pasted one under another bring their header rows with them."""
    rules = []
    for row in table.header:
        worded = [position for position, cell in enumerate(row) if any(map(str.isalpha, cell))]
        # Columns of few different cells are the quickest to search.
        probes = sorted(worded, key=lambda position: len(table.columns[position].texts))[:20]
        echoes = {position: among(table.columns[position], (row[position],)) for position in probes}
        repeats = np.sum(list(echoes.values()), 0) >= max(3, 0.9 * len(probes))
        if repeats.any() and (exact := [p for p, echo in echoes.items() if np.array_equal(echo, repeats)]):
            rules.append(RowRule(min(exact), Cause.TOTALS, (row[min(exact)],)))
    return rules


class _Evidence:
    """What the answers themselves say of a mark."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._table = layout, layout.table
        self._sample = slice(None, None, max(1, len(self._table) // _SAMPLE_ROWS))

    @cached_property
    def _cells_filled(self) -> Floats:
        filled = np.zeros(len(self._table.lines[self._sample]))
        for column in self._table.columns:
            if len(column.texts) <= _SAMPLE_ROWS:
                filled += np.array([_is_filled(text) for text in column.texts])[column.codes[self._sample]]
        return filled

    def answered_less(self, caught: Flags) -> bool:
        caught = caught[self._sample]
        if caught.all() or not caught.any():
            return False
        return bool(self._cells_filled[caught].mean() < _CLEARLY_LESS * self._cells_filled[~caught].mean())

    def forms_for_everyone(self, rules: list[RowRule]) -> list[RowRule]:
        """Of one rule per form, in order, those whose form everybody was meant to fill in.

        A form is for some people only if nobody has it at one of the study's events, if those without it went on to
        later forms, or if most people lack it and yet answered as much as the rest.
        """
        lacking = [caught_by(self._table, rule) for rule in rules]
        events = [self._table.columns[position].codes for position in self._layout.candidates(Role.OCCASION)]
        kept: list[RowRule] = []
        for index, (rule, lacks) in enumerate(zip(rules, lacking, strict=True)):
            at_every_event = all(len(np.unique(event[~lacks])) == len(np.unique(event)) for event in events)
            went_on = lacks & ~np.all(lacking[index + 1 :], 0)
            for_few = lacks.mean() > 0.5 and not self.answered_less(lacks)
            # Whoever lacks only a closing page of thanks or contact details has finished the survey.
            is_last_page = bool(kept) and rule.column - rules[index - 1].column <= _CLOSING_PAGE_COLUMNS
            if at_every_event and 2 * went_on.sum() <= lacks.sum() and not for_few and not is_last_page:
                kept.append(rule)
        return kept


def _is_filled(text: str) -> bool:
    return len(text) > 20 or not (means_no_answer(key := key_of(text)) or key in ("-66", "-77", "-99", "-9"))
