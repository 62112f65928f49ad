"""A timed test's charts."""

import numpy as np

from engine.base.language import _, figure
from engine.reports.charts import PERCENT_TICKS, Chart, Mark, Series, Shape, Tone
from engine.reports.timed.names import TONES, model_name
from engine.timed.analysis import Analysis
from engine.timed.models import ModelKind
from engine.timed.parameters import FURTHEST_DIFFICULTY
from engine.timed.thresholds import loggable

_TIME_BINS = 40
"""Enough to show two humps in a few hundred people."""
_MOST_POINTS = 3_000
"""More would only hide each other, and be slow to draw."""
_SECOND_TICKS = tuple((float(np.log10(s)), f"{s:g}") for s in (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000))


def comparison_charts(analysis: Analysis) -> list[Chart]:
    """The paper's Figure 3: each model against the moderated one, on that model's scale."""
    linked = {
        kind: (link.items(analysis.fits[kind].items), link.abilities(analysis.fits[kind].theta))
        for kind, link in analysis.links.items()
    }
    step = 1 + len(analysis.rte) // _MOST_POINTS
    quantities = {
        _("Discrimination (a)"): {kind: items.a for kind, (items, _theta) in linked.items()},
        _("Difficulty (b)"): {
            kind: np.clip(items.b, -FURTHEST_DIFFICULTY, FURTHEST_DIFFICULTY)
            for kind, (items, _theta) in linked.items()
        },
        _("Ability"): {kind: theta[::step] for kind, (_items, theta) in linked.items()},
    }
    charts = []
    for title, values in quantities.items():
        known = ~np.isnan(values[ModelKind.MODERATED])
        x = values[ModelKind.MODERATED][known]
        ends = np.array([x.min(initial=0), x.max(initial=0)])
        points = (
            Series(model_name(kind, analysis.item_model), Shape.POINTS, x, values[kind][known], TONES[kind])
            for kind in (ModelKind.THREE_PL, ModelKind.MIRT)
        )
        charts.append(
            Chart(
                title,
                model_name(ModelKind.MODERATED),
                _("Other model"),
                (Series("", Shape.LINE, ends, ends, Tone.FAINT), *points),
            )
        )
    return charts


def time_charts(analysis: Analysis, item: int) -> tuple[Chart, Chart]:
    """An item's times, and its accuracy by time. The x axis is log10 of seconds."""
    responses, threshold = analysis.responses, analysis.thresholds[item]
    timed = analysis.flags[:, item] >= 0
    logs, rapid = np.log10(loggable(responses.seconds[timed, item])), analysis.flags[timed, item] == 0
    cut = float(np.log10(threshold)) if threshold > 0 else None
    span = (min(logs.min(initial=0), cut or 0) - 0.1, max(logs.max(initial=1), cut or 0) + 0.1)
    edges = np.linspace(*span, _TIME_BINS + 1)
    centres, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
    quick, slow = (np.histogram(logs[rows], edges)[0] for rows in (rapid, ~rapid))
    people, right = (
        np.histogram(logs, edges[::2], weights=weights)[0]
        for weights in (None, np.maximum(responses.scores[timed, item], 0) / responses.steps[item])
    )
    enough = people >= 3
    marks = (
        (Mark(span[0] + 0.02, _("No threshold")),)
        if cut is None
        else (Mark(cut, _("{seconds} s").format(seconds=figure(threshold, 1))),)
    )
    bars = (
        Series(_("Effortful"), Shape.BARS, centres, slow, Tone.PLAIN, width, quick),
        Series(_("Rapid"), Shape.BARS, centres, quick, Tone.ALERT, width),
    )
    accuracy = (
        Series(_("Chance"), Shape.LINE, np.array(span), np.full(2, responses.chance[item]), Tone.FAINT),
        *(
            Series("", shape, edges[1::2][enough], right[enough] / people[enough])
            for shape in (Shape.LINE, Shape.POINTS)
        ),
    )
    return (
        Chart(
            _("Time on “{item}”").format(item=responses.names[item]),
            _("Seconds"),
            _("People"),
            bars,
            marks,
            span,
            (0, 1.15 * max((quick + slow).max(), 1)),
            _SECOND_TICKS,
        ),
        Chart(
            _("Accuracy by time"),
            _("Seconds"),
            _("Right"),
            accuracy,
            marks,
            span,
            (0, 1.05),
            _SECOND_TICKS,
            PERCENT_TICKS,
        ),
    )


def person_chart(analysis: Analysis, person: int) -> Chart:
    """One test taker's times, in the order of the items. The y axis is log10 of seconds."""
    timed = np.flatnonzero(analysis.flags[person] >= 0)
    logs, rapid = np.log10(loggable(analysis.responses.seconds[person, timed])), analysis.flags[person, timed] == 0
    cut = timed[analysis.thresholds[timed] > 0]
    cuts = np.log10(analysis.thresholds[cut])
    series = (
        Series(_("Threshold"), Shape.LINE, cut + 1, cuts, Tone.FAINT),
        Series(_("Effortful"), Shape.POINTS, timed[~rapid] + 1, logs[~rapid]),
        Series(_("Rapid"), Shape.POINTS, timed[rapid] + 1, logs[rapid], Tone.ALERT),
    )
    everything = np.concatenate([logs, cuts])
    return Chart(
        _("Time on each item"),
        _("Item"),
        _("Seconds"),
        series,
        x_range=(timed[0], timed[-1] + 2),
        y_range=(everything.min() - 0.2, everything.max() + 0.4),
        y_ticks=_SECOND_TICKS,
    )
