"""The user's file with Heed's columns added."""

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
from engine.mapping.mapping import Role
from engine.mapping.rows import INCLUDED
from engine.reports.detector.names import level_name, why_missing
from engine.reports.mapping import cause_name
from engine.study.decisions import Outcome
from engine.study.impact import reversed_items
from engine.tables.output import Output, extended, number_column
from engine.tables.table import Column
from engine.tables.write import write_table

_CHUNK_PEOPLE = 100_000


class Selection(StrEnum):
    EVERYONE = "everyone"
    KEPT = "kept"
    REMOVED = "removed"
    VENDOR = "vendor"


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
    """Kept and removed together are everyone. A real respondent with too few answers to judge is kept."""
    screening = outcome.screening
    removed = screening.records[outcome.removed]
    if selection == Selection.VENDOR:
        return removed
    kept = screening.causes == INCLUDED
    kept[removed] = False
    return np.flatnonzero(
        {Selection.EVERYONE: np.ones_like(kept), Selection.KEPT: kept, Selection.REMOVED: ~kept}[selection]
    )


def output_of(outcome: Outcome, options: ExportOptions, progress: Progress = unwatched) -> Output:
    screening, table = outcome.screening, outcome.screening.table
    records = selected_records(outcome, options.selection)

    def numbers(values: Floats, share: float = 0.4) -> Column:
        progress(share)
        return number_column(values, screening.records, len(table))

    people = np.arange(len(screening))
    reasons = np.array([""], object).repeat(len(table))
    for some in slices(len(people), _CHUNK_PEOPLE):
        progress(0.4 * some.start / len(people))
        reasons[screening.records[some]] = outcome.explanations(people[some])
    if options.selection == Selection.VENDOR:
        return _vendor_list(outcome, reasons)

    def texts(cells: np.ndarray) -> Column:
        progress(0.45)
        return Column.of_cells(cells)

    added = {
        "heed_probability": (_("Probability of inattention"), numbers(screening.probability)),
        "heed_flag": (_("1 if removed, 0 if kept"), numbers(outcome.removed.astype(float))),
        "heed_reasons": (_("Reasons"), texts(reasons)),
        "heed_status": (_("Whether scored, and who decided"), texts(_statuses(outcome))),
    }
    notes = {line: choice.note for line, choice in outcome.decisions.choices.items() if choice.note}
    if notes:
        added["heed_note"] = (
            _("Reviewer's note"),
            Column.of_cells(notes.get(line, "") for line in table.lines.tolist()),
        )
    settings = settings_of(outcome)
    if options.indices:
        indices, missing = classic_indices(
            screening.survey, reversed_items(screening, outcome.decisions), part(progress, 0.5, 1)
        )
        added |= {
            f"heed_{name}": (name.replace("_", " "), numbers(np.round(values, 6), 1))
            for name, values in indices.items()
        }
        settings += [(f"heed_{name}", why_missing(name)) for name in missing]
    return extended(table, added, records, settings, options.platform_layout)


def _statuses(outcome: Outcome) -> np.ndarray:
    screening = outcome.screening
    statuses = np.array([_("scored")], object).repeat(len(screening.table))
    for cause, records in screening.unscored.items():
        statuses[records] = _("not scored: {cause}").format(cause=cause_name(cause))
    statuses[screening.records[outcome.by_hand & outcome.removed]] = _("removed by hand")
    statuses[screening.records[outcome.by_hand & ~outcome.removed]] = _("kept by hand")
    return statuses


def _vendor_list(outcome: Outcome, reasons: np.ndarray) -> Output:
    """It leaves the organisation, so it has no answers and none of the reviewer's notes."""
    screening, table = outcome.screening, outcome.screening.table
    records = screening.records[outcome.removed]
    position = screening.mapping.column(Role.ID)
    name, ids = (
        (_("Row"), number_column(table.lines.astype(float)))
        if position is None
        else (table.names[position], table.columns[position])
    )
    texts = np.where(reasons[records] == "", _("removed after review"), reasons[records])
    return Output([name, "heed_reasons"], ["", _("Reasons")], [ids.take(records), Column.of_cells(texts)])


def settings_of(outcome: Outcome) -> list[tuple[str, str]]:
    """Everything needed to say how the flags came about."""
    screening, cut = outcome.screening, outcome.decisions.cut
    model, names, window = screening.scores.model, screening.item_names, screening.scores.inputs.window
    timing = [
        screening.table.names[p]
        for role in (Role.DURATION, Role.START, Role.END)
        for p in screening.mapping.columns(role)
    ]
    settings = [
        (_("File"), screening.table.path.name),
        (_("Heed version"), __version__),
        (_("Model"), f"{model.name} ({model.fingerprint()})"),
        (_("Level"), level_name(cut) if isinstance(cut, Level) else _("Own threshold")),
        (_("Threshold"), f"{outcome.threshold:g}"),
        (_("Rating items"), str(len(names))),
        (_("Time taken from"), ", ".join(timing) or _("none")),
        (_("Failing a check removes"), _("yes") if outcome.decisions.remove_failers else _("no")),
        (_("People scored"), str(len(screening))),
        (_("People removed"), str(outcome.removed.sum())),
        (_("Decided by hand"), str(outcome.by_hand.sum())),
    ]
    if window is not None:
        settings.insert(6, (_("Window"), _("{first} to {last}").format(first=names[window[0]], last=names[window[-1]])))
    return settings
