"""A timed test's results as files. Their headings, keys and statuses are the same in every language."""

import json
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path

import numpy as np

from engine import __version__
from engine.base.arrays import Floats
from engine.base.files import make_folder, refuse_unwritable, replacing
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.reports.timed.findings import findings
from engine.reports.timed.measures import group_measures, item_measures, person_measures
from engine.reports.timed.reading import doubt_texts
from engine.reports.timed.tables import score_columns_note, settings_of
from engine.tables.output import Output, extended, number_column
from engine.tables.table import Column
from engine.tables.write import write_table
from engine.timed.analysis import Analysis
from engine.timed.groups import Groups, groups_of
from engine.timed.models import ModelKind
from engine.timed.settings import Settings

FILES = ("persons.csv", "items.csv", "rapid.csv", "fit.json")
GROUPS_FILE = "groups.csv"
_UNSCORED_STATUSES = {
    "test": "test response",
    "unfinished": "did not finish",
    "totals": "row of totals",
    "chosen": "left out by your rule",
    "no_times": "total time is zero or missing",
}


class Takers(StrEnum):
    """Whose rows to write."""

    EVERYONE = "everyone"
    KEPT = "kept"
    REMOVED = "removed"


def persons_output(analysis: Analysis, settings: Settings, takers: Takers = Takers.EVERYONE) -> Output:
    responses, untrusted = analysis.responses, analysis.untrusted(settings)
    table, records = responses.table, responses.records
    measures = person_measures(analysis, settings) | {"heed_flag": untrusted.astype(float)}
    # The advised model's columns come twice, and are slow to turn into text.
    columns = {id(values): values for values in measures.values()}
    made = {key: number_column(np.round(values, 5), records, len(table)) for key, values in columns.items()}
    added = {name: ("", made[id(values)]) for name, values in measures.items()}
    added["heed_status"] = ("", Column.of_cells(_statuses(analysis)))
    everyone, kept = np.arange(len(table)), records[~untrusted & ~responses.too_few]
    chosen = {Takers.EVERYONE: everyone, Takers.KEPT: kept}.get(takers, np.setdiff1d(everyone, kept))
    about = [*settings_of(analysis, settings), (_("Score"), score_columns_note(analysis, settings))]
    return extended(table, added, chosen, about)


def _statuses(analysis: Analysis) -> np.ndarray:
    responses = analysis.responses
    statuses = np.array(["scored"], object).repeat(len(responses.table))
    guessed_all = np.isnan(analysis.fits[ModelKind.MODERATED].theta)
    statuses[responses.records[guessed_all]] = "no moderated score: every answer was a rapid guess"
    statuses[responses.records[responses.too_few]] = "not scored: too few answers"
    for cause, rows in responses.unscored.items():
        statuses[rows] = "not scored: " + _UNSCORED_STATUSES.get(cause, cause.replace("_", " "))
    return statuses


def _output(words: dict[str, list[str]], measures: dict[str, Floats]) -> Output:
    columns = [*map(Column.of_cells, words.values()), *(number_column(np.round(v, 6)) for v in measures.values())]
    return Output([*words, *measures], [""] * len(columns), columns)


def items_output(analysis: Analysis, settings: Settings) -> Output:
    responses = analysis.responses
    measures = {"options": responses.options.astype(float)} | item_measures(analysis, settings)
    output = _output({"item": responses.names}, measures)
    points = [";".join(f"{p:g}" for p in item.points) if item.steps > 1 else "" for item in responses.layout.items]
    return Output([*output.names, "points"], [*output.labels, ""], [*output.columns, Column.of_cells(points)])


def groups_output(groups: Groups, settings: Settings) -> Output:
    words = {"group": groups.names}
    if any(sets not in ([], [0]) for sets in groups.item_sets):
        words["item_sets"] = [";".join(str(number + 1) for number in sets) for sets in groups.item_sets]
    return _output(words, group_measures(groups, settings))


def rapid_output(analysis: Analysis) -> Output:
    """The rows of `persons.csv`, with a column for each item: 1 rapid, 0 effortful, blank without a time."""
    responses, table = analysis.responses, analysis.responses.table
    codes = np.zeros((len(responses.names), len(table)), np.uint8)
    codes[:, responses.records] = analysis.flags.T + 1
    position = responses.id_column
    name, ids = (
        ("row", number_column(table.lines.astype(float)))
        if position is None
        else (table.names[position], table.columns[position])
    )
    columns = [ids, *(Column(("", "1", "0"), item, ("", 1, 0)) for item in codes)]
    return Output([name, *responses.names], [""] * len(columns), columns)


def fit_summary(analysis: Analysis, settings: Settings) -> dict[str, object]:
    responses, layout = analysis.responses, analysis.responses.layout
    models = {
        kind.value: {
            "loglik": fit.loglik,
            "converged": fit.converged,
            "mean": fit.population.shift,
            "sd": fit.population.slope,
            "link_to_moderated": {"A": analysis.links[kind].slope, "B": analysis.links[kind].shift},
            **({"correlation": fit.effort.correlation, "effort_variance": fit.effort.sd**2} if fit.effort else {}),
        }
        for kind, fit in analysis.fits.items()
    }
    reading = ("unit", "logarithm", "missing", "missing_times", "zero_is_a_time", "omitted_is_wrong", "doubts")
    return {
        "heed_version": __version__,
        "people": len(analysis.rte),
        "items": len(analysis.rtf),
        "rapid_answers": analysis.rapid_total,
        "rapid_omissions": analysis.rapid_omissions,
        "rapid_share": analysis.rapid_share,
        "mean_shift": analysis.mean_shift,
        "recommended": analysis.advice().model.value,
        "recommended_because": analysis.advice().value,
        "item_sets": int(analysis.item_sets.max()) + 1,
        **models,
        "findings": [*findings(analysis, settings), *doubt_texts(layout)],
        "not_scored": {cause: len(rows) for cause, rows in responses.unscored.items()}
        | {"too_few_answers": int(responses.too_few.sum())},
        "reading": {name: getattr(layout, name) for name in reading},
        "settings": {
            "file": responses.table.path.name,
            **asdict(replace(settings, anchors=())),
            "anchors": np.array(responses.names)[analysis.anchored].tolist(),
        },
    }


def check_folder(folder: Path, inputs: list[Path]) -> None:
    """Before the work, and before any one file is replaced."""
    make_folder(folder)
    for name in (*FILES, GROUPS_FILE):
        refuse_unwritable(folder / name, inputs)


def save_folder(analysis: Analysis, settings: Settings, folder: Path, progress: Progress = unwatched) -> None:
    inputs = [analysis.responses.table.path]
    check_folder(folder, inputs)
    persons, items, rapid, fit = (folder / name for name in FILES)
    if groups := groups_of(analysis, settings):
        write_table(groups_output(groups, settings), folder / GROUPS_FILE, inputs)
    write_table(persons_output(analysis, settings), persons, inputs, part(progress, 0, 0.8))
    write_table(items_output(analysis, settings), items, inputs)
    write_table(rapid_output(analysis), rapid, inputs, part(progress, 0.8, 1))
    with replacing(fit, inputs) as draft:
        draft.write_text(json.dumps(fit_summary(analysis, settings), indent=1), "utf-8")
