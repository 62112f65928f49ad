"""The user's file with Heed's columns added, and the vendor's list."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from engine import __version__
from engine.base.arrays import Floats, Ints
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices
from engine.detector.model import Level
from engine.features.classic import classic_indices
from engine.mapping.mapping import Cause, Role
from engine.mapping.rows import CAUSES, left_out
from engine.plan.defaults import NO_ANSWERS, cut_of
from engine.plan.plan import Action
from engine.plan.verdicts import Verdict
from engine.reports.detector.names import level_name, why_missing
from engine.reports.survey.people import reason_lines
from engine.reports.survey.rules import action_name, rule_title, setting_text, sign_wordings
from engine.study.impact import reversed_items
from engine.study.outcome import Outcome
from engine.study.vendor import newly_removed, unsent, vendor_id_column
from engine.tables.output import Output, extended, number_column
from engine.tables.table import Column, code_type
from engine.tables.write import write_table

_CHUNK_PEOPLE = 50_000
_UNSCORED_CAUSES = {
    Cause.PREVIEW: "preview",
    Cause.TEST: "test response",
    Cause.SPAM: "spam",
    Cause.SCREENED_OUT: "screened out",
    Cause.NO_CONSENT: "did not consent",
    Cause.UNFINISHED: "did not finish",
    Cause.TOTALS: "row of totals",
    Cause.CHOSEN: "left out by your rule",
}
"""Scripts test heed_status, so its values are these in every language."""


class Selection(StrEnum):
    EVERYONE = "everyone"
    KEPT = "kept"
    REMOVED = "removed"
    """With those left out, so that it and the kept are everyone."""
    VENDOR = "vendor"
    NEW_REMOVALS = "new-removals"
    UNSENT = "unsent"


VENDOR_LISTS = (Selection.VENDOR, Selection.NEW_REMOVALS, Selection.UNSENT)


@dataclass(frozen=True)
class ExportOptions:
    selection: Selection = Selection.EVERYONE
    indices: bool = False
    platform_layout: bool = False
    """Write the file's own title and header rows in place of one row of names."""


def export(outcome: Outcome, path: Path, options: ExportOptions, progress: Progress = unwatched) -> int:
    """Returns the number of records written."""
    output = output_of(outcome, options, part(progress, 0, 0.2))
    write_table(output, path, [outcome.screening.table.path], part(progress, 0.2, 1))
    return len(output)


def selected_records(outcome: Outcome, selection: Selection) -> Ints:
    verdicts = outcome.verdicts
    chosen = {
        Selection.EVERYONE: np.ones_like(verdicts.kept),
        Selection.KEPT: verdicts.kept,
        Selection.REMOVED: ~verdicts.kept,
        Selection.VENDOR: verdicts.removed,
        Selection.NEW_REMOVALS: newly_removed(outcome),
        Selection.UNSENT: unsent(outcome),
    }
    return np.flatnonzero(chosen[selection])


def output_of(outcome: Outcome, options: ExportOptions, progress: Progress = unwatched) -> Output:
    screening, table, verdicts = outcome.screening, outcome.screening.table, outcome.verdicts
    records = selected_records(outcome, options.selection)
    reasons = np.array([""], object).repeat(len(table))
    for some in slices(len(records), _CHUNK_PEOPLE):
        progress(0.4 * some.start / max(len(records), 1))
        reasons[records[some]] = reason_lines(outcome, records[some])
    if options.selection in VENDOR_LISTS:
        return _vendor_list(outcome, records, reasons[records])
    progress(0.4)
    added = {
        "heed_probability": (_("Probability of inattention"), number_column(screening.probability)),
        "heed_flag": (
            _("1 if removed, 0 if kept"),
            number_column(np.where(verdicts.left_out, np.nan, verdicts.removed)),
        ),
        "heed_reasons": (_("Reasons"), Column.of_cells(reasons)),
        "heed_status": (_("Whether scored, and who decided"), _statuses(outcome)),
        "heed_verdict": (
            _("Kept, removed or left out"),
            _coded([verdict.key for verdict in Verdict], verdicts.verdict),
        ),
        "heed_rule": (_("The rule that decided"), _coded(list(verdicts.keys), verdicts.rule)),
        "heed_signs": (_("Every rule that the record meets"), _rules_met(outcome)),
    }
    for key, wording in sign_wordings().items():
        if wording.column and key in screening.signs:
            added[wording.column] = (wording.subject, number_column(np.round(screening.signs[key].value, 4)))
    if notes := {line: choice.note for line, choice in outcome.decisions.choices.items() if choice.note}:
        added["heed_note"] = (_("Reviewer's note"), Column.of_cells(notes.get(n, "") for n in table.lines.tolist()))
    settings = [*settings_of(outcome), *_plan_settings(outcome)]
    if options.indices and screening.scores:
        indices, missing = _indices(outcome, part(progress, 0.5, 1))
        added |= {f"heed_{name}": (name.replace("_", " "), number_column(values)) for name, values in indices.items()}
        settings += [(f"heed_{name}", why_missing(name)) for name in missing]
    return extended(table, added, records, settings, options.platform_layout)


def _coded(texts: list[str], codes: Ints) -> Column:
    return Column(texts, codes.astype(code_type(len(texts))), texts)


def _indices(outcome: Outcome, progress: Progress) -> tuple[dict[str, Floats], list[str]]:
    """For those whom the detector scored."""
    screening = outcome.screening
    assert screening.scores
    reverse, places = reversed_items(screening, outcome.decisions), screening.score_places
    indices, missing = classic_indices(screening.scores.inputs.survey, reverse, progress)
    return {name: np.where(places >= 0, np.round(values, 6)[places], np.nan) for name, values in indices.items()}, list(
        missing
    )


def _rules_met(outcome: Outcome) -> Column:
    """Few records differ in which rules they meet, so each different set is written once."""
    sets, codes = [""], np.zeros(len(outcome.screening), np.intp)
    for key, met in outcome.matches.met.items():
        before, which = np.unique(codes[met], return_inverse=True)
        codes[met] = len(sets) + which
        sets += [f"{sets[code]};{key}" if code else key for code in before.tolist()]
    return _coded(sets, codes)


def _statuses(outcome: Outcome) -> Column:
    screening, verdicts = outcome.screening, outcome.verdicts
    unscored = [_UNSCORED_CAUSES[cause] for cause in CAUSES]
    unscored += ["too few answers", "too little data for the detector", "repeated row"]
    texts = [*(f"not scored: {cause}" for cause in unscored), "scored", "kept by hand", "removed by hand"]
    few_answers, little_data, repeated, scored, kept, removed = range(len(CAUSES), len(texts))
    marked = left_out(screening.table, screening.mapping.rules)
    codes = np.where(marked >= 0, marked, CAUSES.index(Cause.CHOSEN))
    codes[outcome.by_plan.decided_by("unfinished") & (marked < 0)] = CAUSES.index(Cause.UNFINISHED)
    codes[outcome.by_plan.decided_by(NO_ANSWERS)] = few_answers
    codes[screening.respondents.records] = few_answers if screening.scores else little_data
    codes[screening.respondents.records[screening.respondents.repeated]] = repeated
    codes[screening.score_places >= 0] = scored
    codes[outcome.by_hand] = np.where(verdicts.removed, removed, kept)[outcome.by_hand]
    return _coded(texts, codes)


def _vendor_list(outcome: Outcome, records: Ints, reasons: np.ndarray) -> Output:
    """It leaves the organisation, so it has no answers and none of the reviewer's notes."""
    table, position = outcome.screening.table, vendor_id_column(outcome.screening, outcome.decisions)
    name = "Row" if position is None else table.names[position]
    ids = number_column(table.lines.astype(float)) if position is None else table.columns[position]
    reviewed = np.where(outcome.by_hand[records] | (reasons == ""), _("removed after review"), "")
    texts = ["; ".join(filter(None, parts)) for parts in zip(reviewed.tolist(), reasons.tolist(), strict=True)]
    names, columns = [name, "heed_reasons"], [ids.take(records), Column.of_cells(texts)]
    # An id that is blank, or has several sittings, does not tell the vendor which response is meant.
    response = outcome.screening.mapping.column(Role.ID)
    if response is not None and response != position and (ids.counts[ids.codes[records]] > 1).any():
        names.append(table.names[response])
        columns.append(table.columns[response].take(records))
    return Output(names, ["", _("Reasons"), ""][: len(names)], columns)


def settings_of(outcome: Outcome) -> list[tuple[str, str]]:
    """With the plan, everything needed to say how the verdicts came about."""
    screening, verdicts, names = outcome.screening, outcome.verdicts, outcome.screening.item_names
    timing = [p for role in (Role.DURATION, Role.START, Role.END) for p in screening.mapping.columns(role)]
    settings = [
        (_("File"), screening.table.path.name),
        (_("Heed version"), __version__),
        (_("Rating items"), str(len(names))),
        (_("Time taken from"), ", ".join(screening.table.names[p] for p in timing) or _("none")),
    ]
    if scores := screening.scores:
        cut = cut_of(outcome.plan)
        settings += [
            (_("Model"), f"{scores.model.name} ({scores.model.fingerprint()})"),
            (_("Level"), level_name(cut) if isinstance(cut, Level) else _("Own threshold")),
            (_("Threshold"), f"{outcome.threshold:g}"),
            (_("People scored"), str(len(scores.probability))),
        ]
        if (window := scores.inputs.window) is not None:
            settings.append(
                (_("Window"), _("{first} to {last}").format(first=names[window[0]], last=names[window[-1]]))
            )
    counts = {_("Left out"): verdicts.left_out, _("Removed"): verdicts.removed, _("Kept"): verdicts.kept}
    return [
        *settings,
        *((name, str(flags.sum())) for name, flags in (counts | {_("Decided by hand"): outcome.by_hand}).items()),
    ]


def _plan_settings(outcome: Outcome) -> list[tuple[str, str]]:
    wordings = sign_wordings()
    return [
        (rule_title(rule.key), f"{action_name(rule.action)}: {setting_text(rule, outcome.plan, wordings)}")
        for rule in outcome.matches.rules
        if rule.action != Action.OFF
    ]
