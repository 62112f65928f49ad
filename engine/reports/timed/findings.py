"""What a timed test's analysis means, as sentences, tables and charts."""

import datetime as dt

import numpy as np

from engine import __version__
from engine.base.arrays import Floats
from engine.base.language import _, figure, listed, percent
from engine.reports.charts import PERCENT_TICKS, Chart, Mark, Series, Shape, Tone
from engine.reports.document import Paragraph, Report, Section
from engine.reports.figures import Figures
from engine.reports.timed.names import TONES, model_name, rule_text, unscored_text
from engine.timed.analysis import Analysis, Settings
from engine.timed.models import ModelKind

_TIME_BINS = 40
_MOST_POINTS = 3_000
_LIU = (
    "Liu, Y., Li, Z., Liu, H., & Luo, F. (2019). Modeling test-taking non-effort in MIRT models. "
    "Frontiers in Psychology, 10."
)


def headline(analysis: Analysis) -> str:
    rapid = int(analysis.rapid.answers.sum())
    if not rapid:
        return _("No answer was a rapid guess")
    share = percent(analysis.rapid_share, 1 if analysis.rapid_share >= 0.001 else 2)
    return _("{share} of answers were rapid guesses ({n:,})").format(share=share, n=rapid)


def findings(analysis: Analysis, settings: Settings) -> list[str]:
    untrusted = _("{n:,} of {people:,} people gave effort on under {least} of their items. Do not trust their scores.")
    count = int(analysis.untrusted(settings).sum())
    nobody = _("Everyone gave effort on at least {least} of their items.")
    lines = [
        (untrusted if count else nobody).format(
            n=count, people=len(analysis.rte), least=percent(settings.least_effort, 0)
        )
    ]
    if analysis.rapid_share:
        shift = _("Leaving out the guesses moves the group's mean ability by {shift:+.3f} standard deviations.")
        lines += [shift.format(shift=analysis.mean_shift), _chance_check(analysis)]
    return [*lines, _recommendation(analysis), *warnings(analysis)]


def warnings(analysis: Analysis) -> list[str]:
    names, fits = analysis.responses.names, analysis.fits
    lines = [
        _("The {model} model did not converge. Do not rely on its figures.").format(model=model_name(kind))
        for kind, fit in fits.items()
        if not fit.converged
    ]
    if without := int(np.isnan(analysis.thresholds).sum()):
        lines.append(
            _("The rule finds no threshold for {n} of {items} items, so none of their answers is flagged.").format(
                n=without, items=len(names)
            )
        )
    if backwards := [
        name for name, slope in zip(names, fits[ModelKind.MODERATED].items.a, strict=True) if slope < -0.3
    ]:
        lines.append(_("Abler people do worse on {items}. Check the key.").format(items=listed(backwards)))
    return lines


def _chance_check(analysis: Analysis) -> str:
    rapid, count = analysis.rapid, analysis.rapid.answers.sum()
    accuracy, chance = rapid.right.sum() / count, rapid.answers @ analysis.responses.chance / count
    figures = {"rapid": percent(accuracy, 0), "chance": percent(chance, 0)}
    if accuracy - chance > 0.05 + 2 * np.sqrt(max(chance * (1 - chance), 0.05) / count):
        return _(
            "Rapid answers were right {rapid} of the time, well above chance ({chance}). The thresholds may be "
            "too high, or the number of options wrong."
        ).format(**figures)
    return _(
        "Rapid answers were right {rapid} of the time and chance is {chance}, so they do look like guesses."
    ).format(**figures)


def _recommendation(analysis: Analysis) -> str:
    kind, effort = analysis.recommended(), analysis.fits[ModelKind.MIRT].effort
    if kind == ModelKind.THREE_PL:
        return _("Use the 3PL scores: there is too little guessing for the other models to add anything.")
    if kind == ModelKind.MIRT and effort:
        text = _(
            "Use the MIRT scores: effort goes with ability here (correlation {r}), and only that model allows for it."
        )
        return text.format(r=figure(effort.correlation))
    return _("Use the effort-moderated scores: they leave out the guesses, and effort shows no clear tie to ability.")


def model_table(analysis: Analysis) -> Figures:
    rows = []
    for kind, fit in analysis.fits.items():
        theta = analysis.links[kind].abilities(fit.theta)
        known = ~np.isnan(theta)
        spread, error = theta[known].var(), ((analysis.links[kind].slope * fit.se_theta[known]) ** 2).mean()
        numbers = [
            figure(theta[known].mean(), 3),
            figure(np.sqrt(error), 3),
            figure(spread / (spread + error)),
            figure(fit.loglik, 1),
        ]
        rows.append(
            [
                model_name(kind),
                _("yes") if fit.converged else _("NO"),
                *numbers,
                figure(fit.effort.correlation) if fit.effort else "–",
            ]
        )
    headings = [
        _("Model"),
        _("Converged"),
        _("Mean ability"),
        _("Typical error"),
        _("Reliability"),
        _("Log-likelihood"),
        _("Effort with ability"),
    ]
    return Figures(headings, rows, text_columns=2)


def comparison_charts(analysis: Analysis) -> list[Chart]:
    """The paper's Figure 3: each model against the moderated one, on that model's scale."""
    linked = {
        kind: (link.items(analysis.fits[kind].items), link.abilities(analysis.fits[kind].theta))
        for kind, link in analysis.links.items()
    }
    step = 1 + len(analysis.rte) // _MOST_POINTS
    quantities = {
        _("Discrimination (a)"): {kind: items.a for kind, (items, _theta) in linked.items()},
        _("Difficulty (b)"): {kind: np.clip(items.b, -6, 6) for kind, (items, _theta) in linked.items()},
        _("Ability"): {kind: theta[::step] for kind, (_items, theta) in linked.items()},
    }
    charts = []
    for title, values in quantities.items():
        known = ~np.isnan(values[ModelKind.MODERATED])
        x = values[ModelKind.MODERATED][known]
        ends = np.array([x.min(), x.max()])
        points = (
            Series(model_name(kind), Shape.POINTS, x, values[kind][known], TONES[kind])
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
    logs, rapid = np.log10(responses.seconds[timed, item]), analysis.flags[timed, item] == 0
    cut = float(np.log10(threshold)) if threshold > 0 else None
    span = (min(logs.min(initial=0), cut or 0) - 0.1, max(logs.max(initial=1), cut or 0) + 0.1)
    edges = np.linspace(*span, _TIME_BINS + 1)
    centres, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
    quick, slow = (np.histogram(logs[rows], edges)[0] for rows in (rapid, ~rapid))
    people, right = (
        np.histogram(logs, edges[::2], weights=weights)[0]
        for weights in (None, responses.scores[timed, item].astype(float))
    )
    enough = people >= 3
    ticks = tuple((float(np.log10(s)), f"{s:g}") for s in (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000))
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
            ticks,
        ),
        Chart(_("Accuracy by time"), _("Seconds"), _("Right"), accuracy, marks, span, (0, 1.05), ticks, PERCENT_TICKS),
    )


def validity_table(analysis: Analysis, name: str, other: dict[ModelKind, Floats]) -> Figures:
    """Each model's abilities against another measure of the same people, on those whom all three score."""
    known = ~np.isnan(sum(fit.theta + other[kind] for kind, fit in analysis.fits.items()))
    rows = []
    for kind, fit in analysis.fits.items():
        usable = known.sum() > 2 and np.ptp(other[kind][known]) > 0
        rows.append(
            [
                model_name(kind),
                f"{known.sum():,}",
                figure(np.corrcoef(fit.theta[known], other[kind][known])[0, 1] if usable else np.nan, 3),
            ]
        )
    return Figures([_("Model"), _("People"), _("Correlation with {name}").format(name=name)], rows)


def settings_of(analysis: Analysis, settings: Settings) -> list[tuple[str, str]]:
    responses = analysis.responses
    return [
        (_("File"), responses.table.path.name),
        (_("Heed version"), __version__),
        (_("Rapid if the time is below"), rule_text(settings.flagging)),
        (_("Flagged if RTE is below"), f"{settings.least_effort:g}"),
        (_("Options per item"), ", ".join(sorted({str(item.options or _("none")) for item in responses.layout.items}))),
        (_("Weak priors"), _("yes") if settings.priors.weak else _("no")),
        (_("People scored"), str(len(responses.records))),
        *((unscored_text(cause), str(len(records))) for cause, records in responses.unscored.items()),
    ]


def timed_report(analysis: Analysis, settings: Settings, validity: Figures | None = None) -> Report:
    methods = _(
        "We analysed {people:,} people's answers to {items} items with Heed {version}, following Liu et al. "
        "(2019). An answer "
        "counted as a rapid guess if its time was below a threshold ({rule}); {share} were. We fitted the 3PL, "
        "effort-moderated "
        "and two-dimensional MIRT models by marginal maximum likelihood{priors}, and estimated abilities by EAP."
    ).format(
        people=len(analysis.rte),
        items=len(analysis.rtf),
        version=__version__,
        rule=rule_text(settings.flagging),
        share=percent(analysis.rapid_share, 2),
        priors=_(" with weak priors") if settings.priors.weak else "",
    )
    worst = int(np.nan_to_num(analysis.rtf, nan=1).argmin())
    sections = [
        Section(_("Findings"), [Paragraph(line) for line in (headline(analysis), *findings(analysis, settings))]),
        Section(_("The item with most guessing"), list(time_charts(analysis, worst))),
        Section(
            _("The three models"),
            [model_table(analysis), Paragraph(model_note(), minor=True), *comparison_charts(analysis)],
        ),
        *([Section(_("Convergent validity"), [validity])] if validity else []),
        Section(_("Methods paragraph"), [Paragraph(methods), Paragraph(_LIU, minor=True)]),
        Section(
            _("Settings and versions"), [Figures(["", ""], [list(row) for row in settings_of(analysis, settings)], 2)]
        ),
    ]
    return Report(
        _("Timed test report"), f"{analysis.responses.table.path.name} · {dt.date.today().isoformat()}", sections
    )


def model_note() -> str:
    return _(
        "All three are linked to the effort-moderated scale. Their log-likelihoods cover different data, and "
        "cannot be compared."
    )
