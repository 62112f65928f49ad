"""A survey in the field: its progress against the targets, its updates, and what was sent to the vendor."""

import numpy as np

from engine.base.language import _, ngettext, percent, shortened, whole
from engine.reports.charts import Chart, Series, Shape, Tone
from engine.reports.figures import Figures
from engine.reports.survey.groups import group_name
from engine.study.groups import Group, Groups, Removals
from engine.study.outcome import Outcome
from engine.study.vendor import sent_but_kept, unsent

_MOST_TICKS = 7


def target_key(group: Group) -> str:
    """What a group's target is saved under, in any language and however its cells are spelled."""
    return " ".join(filter(None, (group.kind.name, group.first, group.last))).casefold()


def progress_headline(outcome: Outcome) -> str:
    kept, target = int(outcome.verdicts.kept.sum()), outcome.decisions.targets.get("", {}).get("")
    if not target:
        return ngettext("{n:,} good complete", "{n:,} good completes", kept).format(n=kept)
    if kept >= target:
        return _("{n:,} good completes: the target of {target:,} is met").format(n=kept, target=target)
    return _("{n:,} of {target:,} good completes, {left:,} to go").format(n=kept, target=target, left=target - kept)


def progress_table(outcome: Outcome, groups: Groups) -> Figures:
    removals, targets = Removals.of(groups, outcome.verdicts), outcome.decisions.targets.get(groups.heading, {})
    rows = []
    for group, worse, people, removed, share in zip(
        groups.groups, removals.against_the_rest() > 0, removals.people, removals.removed, removals.shares, strict=True
    ):
        kept, target = people - removed, targets.get(target_key(group))
        wanted = [whole(target), whole(target - kept) if target > kept else _("met")] if target else ["", ""]
        rows.append(
            [group_name(group), _("▲ higher") if worse else "", whole(kept), *wanted, whole(removed), percent(share)]
        )
    headings = [
        groups.heading,
        _("Removals against the rest"),
        _("Good completes"),
        _("Target"),
        _("To go"),
        _("Removed"),
        _("Share"),
    ]
    return Figures(headings, rows, text_columns=2)


def progress_chart(outcome: Outcome, groups: Groups) -> Chart:
    kept, removed = groups.count(outcome.verdicts.kept), groups.count(outcome.verdicts.removed)
    places, step = np.arange(len(kept)), -(-len(kept) // _MOST_TICKS)
    return Chart(
        _("Progress by “{column}”").format(column=shortened(groups.heading)),
        "",
        _("People"),
        (
            Series(_("Good completes"), Shape.BARS, places, kept),
            Series(_("Removed"), Shape.BARS, places, removed, Tone.ALERT, base=kept),
        ),
        x_range=(-0.6, len(kept) - 0.4),
        y_range=(0, 1.1 * max((kept + removed).max(), 1)),
        x_ticks=tuple((place, shortened(group_name(groups.groups[place]), 14)) for place in range(0, len(kept), step)),
    )


def worse_groups(outcome: Outcome, groups: Groups) -> list[str]:
    """A sentence for each day or source that loses clearly more people than the rest."""
    removals = Removals.of(groups, outcome.verdicts)
    text = _(
        "{group} ({column}) is clearly worse than the rest: "
        "{share} of its {n:,} were removed, against {others} elsewhere."
    )
    return [
        text.format(
            group=group_name(groups.groups[place]),
            column=shortened(groups.heading, 30),
            share=percent(removals.shares[place], 0),
            n=removals.people[place],
            others=percent(
                (removals.removed.sum() - removals.removed[place]) / (removals.people.sum() - removals.people[place]), 0
            ),
        )
        for place in np.flatnonzero(removals.against_the_rest() > 0)
    ]


def update_lines(outcome: Outcome) -> list[str]:
    """What the last update did."""
    exports = outcome.decisions.history.exports
    if not exports:
        return []
    last = exports[-1]
    if last.only_choices:
        return [
            _(
                "The earlier study knows most people only by their row, and its data file is not at hand. "
                "Only your choices and notes were carried over, and everyone was judged again."
            )
        ]
    text = _("Updated with “{file}”. Records judged as new: {new:,}. Earlier verdicts that stand: {standing:,}.")
    lines = [text.format(file=last.file, new=last.judged, standing=last.records - last.judged)]
    if last.gone:
        text = ngettext(
            "{n:,} earlier record was not found in it.", "{n:,} earlier records were not found in it.", last.gone
        )
        lines.append(text.format(n=last.gone))
    if last.unsure:
        text = ngettext(
            "Heed cannot be sure whether {n:,} record is an earlier person, so it moved no verdict or choice to it.",
            "Heed cannot be sure whether {n:,} records are earlier people, so it moved no verdict or choice to them.",
            last.unsure,
        )
        lines.append(text.format(n=last.unsure))
    return lines


def vendor_line(outcome: Outcome) -> str:
    waiting, kept = int(unsent(outcome).sum()), int(sent_but_kept(outcome).sum())
    text = ngettext(
        "{n:,} removed person is on no list for the vendor yet.",
        "{n:,} removed people are on no list for the vendor yet.",
        waiting,
    )
    lines = [text.format(n=waiting) if waiting else _("Nobody is waiting to be sent to the vendor.")]
    if kept:
        text = ngettext("{n:,} who was on a list is now kept.", "{n:,} who were on a list are now kept.", kept)
        lines.append(text.format(n=kept))
    return " ".join(lines)


def export_table(outcome: Outcome) -> Figures:
    exports, rows = outcome.decisions.history.exports, []
    for export in exports:
        now = (outcome.verdicts.removed.sum(), outcome.verdicts.kept.sum())
        counts = (
            export.records,
            export.judged,
            export.gone,
            *(now if export is exports[-1] else (export.removed, export.kept)),
        )
        # A version 1 study without its data file gives no counts.
        rows.append(
            [
                export.file,
                export.date or "–",
                export.judged_again,
                *(whole(n) if export.records else "–" for n in counts),
            ]
        )
    headings = [
        _("Export"),
        _("Updated on"),
        _("Everyone judged again"),
        _("Records"),
        _("Judged as new"),
        _("Not found"),
        _("Removed"),
        _("Kept"),
    ]
    return Figures(headings, rows, text_columns=3)


def sending_table(outcome: Outcome) -> Figures:
    rows = [
        [str(number), sent.date, whole(sent.people)]
        for number, sent in enumerate(outcome.decisions.history.sendings, 1)
    ]
    return Figures([_("List for the vendor"), _("Saved on"), _("People new to it")], rows, text_columns=2)
