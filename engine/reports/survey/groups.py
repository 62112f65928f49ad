"""Whom the removals fall on."""

import numpy as np

from engine.base.language import _, percent, shortened, whole
from engine.reports.figures import Figures
from engine.study.groups import Group, GroupKind, Groups, Removals, condition_columns, groups_by
from engine.study.outcome import Outcome


def group_name(group: Group) -> str:
    match group.kind:
        case GroupKind.CELL:
            return group.first
        case GroupKind.BAND:
            span = _("{first} to {last}").format(first=group.first, last=group.last)
            return group.first if group.first == group.last else span
        case GroupKind.DEVICE:
            return {"pc": _("PC"), "smartphone": _("Smartphone"), "tablet": _("Tablet")}[group.first]
        case GroupKind.OTHER:
            return _("(other)")
        case GroupKind.BLANK:
            return _("(blank)")


def group_table(outcome: Outcome, groups: Groups) -> Figures:
    removals = Removals.of(groups, outcome.verdicts)
    marks = {1: _("▲ higher"), 0: "", -1: _("▼ lower")}
    rows = [
        [group_name(group), marks[differs], whole(people), whole(removed), percent(removed / people)]
        for group, differs, people, removed in zip(
            groups.groups, removals.against_the_rest(), removals.people, removals.removed, strict=True
        )
        if people
    ]
    return Figures([groups.heading, _("Against the rest"), _("People"), _("Removed"), _("Share")], rows, text_columns=2)


def uneven_conditions(outcome: Outcome) -> list[str]:
    """A sentence for each column of conditions that the removals fall on unevenly."""
    found = []
    for position in condition_columns(outcome.screening):
        groups = groups_by(outcome.screening, position)
        removals = Removals.of(groups, outcome.verdicts)
        arms = np.array([group.kind != GroupKind.BLANK for group in groups.groups])
        if removals.uneven(arms):
            shares = np.where(arms, removals.shares, np.nan)
            most, least = int(np.nanargmax(shares)), int(np.nanargmin(shares))
            text = _(
                "The removals fall unevenly on “{column}”: {most} of “{first}” against {least} of “{second}”. "
                "Report your results with and without them."
            )
            names = {"first": group_name(groups.groups[most]), "second": group_name(groups.groups[least])}
            found.append(
                text.format(
                    column=shortened(groups.heading), most=percent(shares[most]), least=percent(shares[least]), **names
                )
            )
    return found
