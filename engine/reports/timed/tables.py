"""A timed test's tables, for the window and the report."""

import numpy as np

from engine import __version__
from engine.base.arrays import Floats
from engine.base.language import _, figure, listed, percent, pgettext, whole
from engine.reports.figures import Figures
from engine.reports.timed.findings import backward_items, misfitting_items
from engine.reports.timed.names import item_model_name, model_name, response_name, rule_text, unscored_text
from engine.reports.timed.reading import filters_text, options_text, time_codes_text, unit_text
from engine.timed.analysis import Analysis
from engine.timed.answer_cells import Response
from engine.timed.editing import columns_of
from engine.timed.groups import Groups
from engine.timed.models import ModelKind
from engine.timed.settings import ReportingScale, Settings

_THETA = ReportingScale(0, 1)


def scale_of(settings: Settings) -> tuple[ReportingScale, int]:
    """The scale on which scores are shown, and the decimals that give a hundredth of a unit of ability."""
    scale = settings.scale or _THETA
    return scale, max(0, 2 - int(np.floor(np.log10(scale.sd))))


def with_error(value: float, error: float, digits: int = 2) -> str:
    return figure(value, digits) + ("" if np.isnan(error) else f" ± {figure(error, digits)}")


def model_table(analysis: Analysis) -> Figures:
    rows = []
    for kind, fit in analysis.fits.items():
        theta = analysis.links[kind].abilities(fit.theta)
        known = ~np.isnan(theta)
        summary = [np.nan] * 3
        if known.any():
            spread, error = theta[known].var(), ((analysis.links[kind].slope * fit.se_theta[known]) ** 2).mean()
            summary = [theta[known].mean(), np.sqrt(error), spread / (spread + error)]
        rows.append(
            [
                model_name(kind, analysis.item_model),
                _("yes") if fit.converged else _("NO"),
                *map(figure, summary, (3, 3, 2)),
                figure(fit.loglik, 1),
                figure(fit.effort.correlation if fit.effort else np.nan),
            ]
        )
    headings = [_("Mean ability"), _("Typical error"), _("Reliability"), _("Log-likelihood"), _("Effort with ability")]
    return Figures([_("Model"), _("Converged"), *headings], rows, text_columns=2)


def model_note() -> str:
    return _(
        "Here all three are linked to the effort-moderated scale; in exports, each is on its own. Each model "
        "estimates its own items, so their means differ by more or less than the shift that guesses alone cause. "
        "Their log-likelihoods cover different data, and "
        "cannot be compared."
    )


def own_scales_note() -> str:
    return _(
        "Each model's ability is on a scale of its own, so the gap between two of them is not the effect of guessing."
    )


def score_columns_note(analysis: Analysis, settings: Settings) -> str:
    """Which of an export's columns to use."""
    text = _("Use “{column}”, the {model} model's score. The columns {others} are for comparing the models.")
    advice = text.format(
        column="scale_score" if settings.scale else "theta",
        model=model_name(analysis.score_model(settings), settings.item_model),
        others=listed([f"theta_{kind}" for kind in ModelKind]),
    )
    return f"{advice} {own_scales_note()}"


def validity_table(analysis: Analysis, name: str, other: dict[ModelKind, Floats]) -> Figures:
    """Each model's abilities against another measure of the same people, on those whom all three score."""
    known = ~np.isnan(sum(fit.theta + other[kind] for kind, fit in analysis.fits.items()))
    rows = []
    for kind, fit in analysis.fits.items():
        usable = known.sum() > 2 and np.ptp(other[kind][known]) > 0
        correlation = np.corrcoef(fit.theta[known], other[kind][known])[0, 1] if usable else np.nan
        rows.append([model_name(kind, analysis.item_model), whole(known.sum()), figure(correlation, 3)])
    return Figures([_("Model"), _("People"), _("Correlation with {name}").format(name=name)], rows)


def item_notes(analysis: Analysis, settings: Settings) -> list[str]:
    marks = {
        _("fixed"): analysis.anchored,
        _("poor fit"): misfitting_items(analysis, settings),
        _("backwards"): backward_items(analysis),
    }
    return [", ".join(note for note, items in marks.items() if items[item]) for item in range(len(analysis.rtf))]


def item_kinds(analysis: Analysis) -> list[str]:
    """Each item's options, or its scores."""
    return [
        "/".join(f"{point:g}" for point in item.points) if item.steps > 1 else str(options or "–")
        for item, options in zip(analysis.responses.layout.items, analysis.responses.options, strict=True)
    ]


def item_table(analysis: Analysis, settings: Settings) -> Figures:
    """Under the model whose scores are given."""
    fit, kinds, notes = analysis.score_fit(settings), item_kinds(analysis), item_notes(analysis, settings)
    assert fit.errors is not None
    rows = []
    for item, name in enumerate(analysis.responses.names):
        steps = fit.items.step_difficulties[item][fit.items.has_step[item]]
        difficulty = with_error(steps[0], fit.errors.b[item]) if len(steps) == 1 else " / ".join(map(figure, steps))
        slope = with_error(fit.items.a[item], fit.errors.a[item])
        fits = [figure(values[item]) for values in (fit.items.c, fit.item_fit.rmsd, fit.item_fit.infit)]
        rows.append([name, notes[item], kinds[item], slope, difficulty, *fits])
    return Figures([_("Item"), _("Note"), _("Options or scores"), "a", "b", "c", "RMSD", _("Infit")], rows, 2)


def item_key() -> str:
    return _(
        "a is how well an item tells people apart, b how hard it or each of its steps is, and c how often the "
        "least able get it right. An item that follows its curve has an RMSD near 0 and an infit near 1."
    )


def threshold_table(analysis: Analysis) -> Figures:
    responses = analysis.responses
    blanks = [np.count_nonzero(responses.kinds == kind, 0) for kind in (Response.OMITTED, Response.NOT_REACHED)]
    rows = [
        [
            name,
            figure(analysis.thresholds[item], 1),
            whole(analysis.rapid.answers[item] + analysis.effortful.answers[item]),
            *(whole(counts[item]) for counts in blanks),
            percent(1 - analysis.rtf[item]),
            *(percent(counts.accuracy[item], 0) for counts in (analysis.rapid, analysis.effortful)),
        ]
        for item, name in enumerate(responses.names)
    ]
    counted = map(response_name, (Response.ANSWERED, Response.OMITTED, Response.NOT_REACHED))
    return Figures([_("Item"), _("Seconds"), *counted, _("Rapid"), _("Right if rapid"), _("Right otherwise")], rows)


def group_table(groups: Groups, settings: Settings) -> Figures:
    scale, digits = scale_of(settings)
    unlinked = any(sets not in ([], [0]) for sets in groups.item_sets)
    score, counted, left_out = map(scale.scores, (groups.theta, groups.with_guesses, groups.without_guesses))
    rows = []
    for group, name in enumerate(groups.names):
        row = [name or _("(blank)"), whole(groups.people[group]), percent(groups.rapid_share[group])]
        row += [whole(groups.flagged[group]), with_error(score[group], scale.sd * groups.se[group], digits)]
        row += [figure(value, digits) for value in (counted[group], left_out[group], left_out[group] - counted[group])]
        if unlinked:
            row.append(", ".join(str(number + 1) for number in groups.item_sets[group]))
        rows.append(row)
    headings = [settings.group or "", _("People"), _("Rapid"), _("Low effort"), _("Mean score")]
    headings += [_("With guesses"), _("Without guesses"), _("Difference")]
    return Figures([*headings, _("Set of items")] if unlinked else headings, rows)


def group_note(groups: Groups) -> str:
    note = _(
        "“With guesses” and “Without guesses” are the same people's means under the effort-moderated model's items. "
        "Each score is drawn towards the overall mean, so on a short test the gaps between groups are understated."
    )
    if len({number for sets in groups.item_sets for number in sets}) > 1:
        return note + " " + _("Groups in different sets of items cannot be compared.")
    return note


def answer_table(analysis: Analysis, person: int) -> Figures:
    """One test taker's responses to the items that they were given."""
    responses, columns = analysis.responses, columns_of(analysis.responses.table)
    rows = []
    for index in given_items(analysis, person):
        item, kind = responses.layout.items[index], Response(responses.kinds[person, index])
        score = responses.scores[person, index]
        if kind != Response.ANSWERED:
            result = response_name(kind)
        elif item.steps > 1:
            result = _("{points:g} of {most:g}").format(points=item.points[score], most=item.points[-1])
        else:
            result = pgettext("answer", "Right") if score else pgettext("answer", "Wrong")
        if item.key is not None and kind == Response.ANSWERED:
            result += f" ({columns[item.answer].text(responses.records[person]).strip()})"
        effort = "⚠ " + _("Rapid") if analysis.flags[person, index] == 0 else ""
        times = responses.seconds[person, index], analysis.thresholds[index]
        rows.append([item.answer, result, effort, *(figure(seconds, 1) for seconds in times)])
    return Figures([_("Item"), _("Answer"), _("Effort"), _("Seconds"), _("Threshold")], rows, 3)


def given_items(analysis: Analysis, person: int) -> list[int]:
    return np.flatnonzero(analysis.responses.kinds[person] != Response.NOT_GIVEN).tolist()


def settings_of(analysis: Analysis, settings: Settings) -> list[tuple[str, str]]:
    responses, layout, scale = analysis.responses, analysis.responses.layout, settings.scale
    yes_or_no = {True: _("yes"), False: _("no")}
    rows = [
        (_("File"), responses.table.path.name),
        (_("Heed version"), __version__),
        (_("Rows"), filters_text(layout)),
        (_("Times are in"), unit_text(layout)),
        (_("Codes for no answer"), ", ".join(layout.missing)),
        (_("Codes for no time"), time_codes_text(layout)),
        (_("A time of 0 is under a second"), yes_or_no[layout.zero_is_a_time]),
        (_("A quick skip is a lack of effort"), yes_or_no[layout.omissions_are_timed]),
        (_("An omitted item is wrong"), yes_or_no[layout.omitted_is_wrong]),
        (_("An item that was not reached is wrong"), yes_or_no[layout.not_reached_is_wrong]),
        (_("Rapid if the time is below"), rule_text(settings.flagging)),
        (_("Flagged if RTE is below"), f"{settings.least_effort:g}"),
        (_("Options per item"), options_text(responses.options.tolist())),
        (_("Item model"), item_model_name(settings.item_model)),
        (
            _("Items held fixed"),
            f"{analysis.anchored.sum()} ({settings.anchor_file})" if analysis.anchored.any() else "",
        ),
        (_("Weak priors"), yes_or_no[settings.priors.weak]),
        (_("Scores from"), model_name(analysis.score_model(settings), settings.item_model)),
        (_("Reporting scale"), f"{scale.mean:g} + {scale.sd:g} θ" if scale else ""),
        (_("People scored"), whole((~responses.too_few).sum())),
        (unscored_text("few"), whole(responses.too_few.sum()) if responses.too_few.any() else ""),
        *((unscored_text(cause), whole(len(records))) for cause, records in responses.unscored.items()),
    ]
    return [(name, value) for name, value in rows if value]
