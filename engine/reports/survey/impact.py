"""The scales before and after the removals."""

import numpy as np

from engine.base.language import _, figure, listed, ngettext, shortened
from engine.reports.figures import Figures
from engine.study.impact import NOTABLE_SHIFT, Impact

_MOST_SHIFTS = 3


def scale_table(impact: Impact) -> Figures:
    before, after = impact.before, impact.after
    rows = [
        [
            name,
            str(len(impact.scales.items[number])),
            _change(before.alpha[number], after.alpha[number]),
            _change(before.mean[number], after.mean[number]),
            _change(before.sd[number], after.sd[number]),
            figure(impact.shifts[number]),
        ]
        for number, name in enumerate(impact.scales.names)
    ]
    return Figures([_("Scale"), _("Items"), _("Reliability (alpha)"), _("Mean"), _("SD"), _("Shift (SD)")], rows)


def how_answers_count() -> str:
    return _("Unless a scale's answers are all evenly spaced numbers, they count as 1, 2, 3… from the lowest.")


def correlation_table(impact: Impact, most: int) -> Figures:
    """The pairs of scales whose correlation changes most."""
    names = impact.scales.names
    first, second = np.triu_indices(len(names), 1)
    was, now = impact.before.correlations[first, second], impact.after.correlations[first, second]
    rows = [
        [names[first[pair]], names[second[pair]], _change(was[pair], now[pair]), figure(now[pair] - was[pair], 3)]
        for pair in np.argsort(-np.nan_to_num(np.abs(now - was), nan=-1), kind="stable")[:most]
    ]
    return Figures([_("Scale"), _("With scale"), _("Correlation"), _("Change")], rows, text_columns=2)


def shifted_means(impact: Impact) -> list[str]:
    """A sentence for each of the scales whose mean moves most, if it moves notably."""
    sizes, names = np.nan_to_num(np.abs(impact.shifts)), impact.scales.names
    notable = [scale for scale in np.argsort(-sizes, kind="stable").tolist() if sizes[scale] > NOTABLE_SHIFT]
    text = _("The removals move the mean of “{scale}” from {before} to {after}, which is {shift} SD.")
    found = [
        text.format(
            scale=shortened(names[scale]),
            before=figure(impact.before.mean[scale]),
            after=figure(impact.after.mean[scale]),
            shift=figure(sizes[scale]),
        )
        for scale in notable[:_MOST_SHIFTS]
    ]
    if rest := [names[scale] for scale in notable[_MOST_SHIFTS:]]:
        text = ngettext(
            "The mean of {scales} also moves by over {limit} SD.",
            "The means of {scales} also move by over {limit} SD.",
            len(rest),
        )
        found.append(text.format(scales=listed(rest), limit=figure(NOTABLE_SHIFT, 1)))
    return found


def _change(before: float, after: float) -> str:
    return f"{figure(before)} → {figure(after)}"
