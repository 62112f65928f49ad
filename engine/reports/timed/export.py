"""A timed test's results as files."""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path

import numpy as np

from engine import __version__
from engine.base.arrays import Floats
from engine.base.files import make_folder, replacing
from engine.base.progress import Progress, unwatched
from engine.reports.timed.findings import findings, settings_of
from engine.tables.output import Output, extended, number_column
from engine.tables.table import Column
from engine.tables.write import check_target, write_table
from engine.timed.analysis import Analysis, Settings
from engine.timed.models import ModelKind

FILES = ("persons.csv", "items.csv", "fit.json")
# Scripts filter on `heed_status`, so it is the same in every language.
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


def person_measures(analysis: Analysis) -> dict[str, Floats]:
    """Abilities are on each model's own scale, with mean 0 and SD 1 in the population."""
    mirt, nothing = analysis.fits[ModelKind.MIRT], np.full(len(analysis.rte), np.nan)
    return {
        "rte": analysis.rte,
        **{f"theta_{kind}": fit.theta for kind, fit in analysis.fits.items()},
        **{f"se_{kind}": fit.se_theta for kind, fit in analysis.fits.items()},
        "effort_mirt": nothing if mirt.xi is None else mirt.xi,
        "se_effort_mirt": nothing if mirt.se_xi is None else mirt.se_xi,
    }


def item_measures(analysis: Analysis) -> dict[str, Floats]:
    measures = {
        "threshold_seconds": analysis.thresholds,
        "rtf": analysis.rtf,
        "accuracy_rapid": analysis.rapid.accuracy,
        "accuracy_effortful": analysis.effortful.accuracy,
    }
    for kind, fit in analysis.fits.items():
        for term in "abc" if kind == ModelKind.THREE_PL else "ab":
            measures |= {f"{term}_{kind}": getattr(fit.items, term), f"se_{term}_{kind}": fit.errors[term]}
    mirt = analysis.fits[ModelKind.MIRT]
    difficulty, error = np.full((2, len(analysis.rtf)), np.nan)
    if mirt.effort:
        difficulty[mirt.effort_items], error[mirt.effort_items] = mirt.effort.b, mirt.errors["b_effort"]
    return measures | {"b_effort_mirt": difficulty, "se_b_effort_mirt": error}


def persons_output(
    analysis: Analysis, settings: Settings, selection: Takers = Takers.EVERYONE, platform_layout: bool = False
) -> Output:
    responses, untrusted = analysis.responses, analysis.untrusted(settings)
    table, records = responses.table, responses.records
    statuses = np.full(len(table), "scored", object)
    statuses[records[np.isnan(analysis.fits[ModelKind.MODERATED].theta)]] = (
        "no moderated score: every answer was a rapid guess"
    )
    for cause, rows in responses.unscored.items():
        statuses[rows] = "not scored: " + _UNSCORED_STATUSES.get(cause, cause.replace("_", " "))
    measures = person_measures(analysis) | {"heed_flag": untrusted.astype(float)}
    added = {name: ("", number_column(np.round(values, 5), records, len(table))) for name, values in measures.items()}
    added["heed_status"] = ("", Column.of_cells(statuses))
    everyone, kept = np.arange(len(table)), records[~untrusted]
    chosen = {Takers.EVERYONE: everyone, Takers.KEPT: kept}.get(selection, np.setdiff1d(everyone, kept))
    return extended(table, added, chosen, settings_of(analysis, settings), platform_layout)


def items_output(analysis: Analysis) -> Output:
    measures, items = item_measures(analysis), analysis.responses.layout.items
    columns = [
        Column.of_cells(item.answer for item in items),
        number_column(np.array([float(item.options) for item in items])),
    ]
    columns += [number_column(np.round(values, 6)) for values in measures.values()]
    return Output(["item", "options", *measures], [""] * len(columns), columns)


def fit_summary(analysis: Analysis, settings: Settings) -> dict[str, object]:
    models = {
        kind.value: {
            "loglik": fit.loglik,
            "converged": fit.converged,
            "link_to_moderated": {"A": analysis.links[kind].slope, "B": analysis.links[kind].shift},
            **({"correlation": fit.effort.correlation, "effort_variance": fit.effort.sd**2} if fit.effort else {}),
        }
        for kind, fit in analysis.fits.items()
    }
    return {
        "heed_version": __version__,
        "people": len(analysis.rte),
        "items": len(analysis.rtf),
        "rapid_answers": int(analysis.rapid.answers.sum()),
        "rapid_share": analysis.rapid_share,
        "mean_shift": analysis.mean_shift,
        "recommended": analysis.recommended().value,
        **models,
        "findings": findings(analysis, settings),
        "not_scored": {cause: len(rows) for cause, rows in analysis.responses.unscored.items()},
        "settings": {"file": analysis.responses.table.path.name, **asdict(settings)},
    }


def save_folder(analysis: Analysis, settings: Settings, folder: Path, progress: Progress = unwatched) -> None:
    inputs = [analysis.responses.table.path]
    make_folder(folder)
    persons, items, fit = (folder / name for name in FILES)
    check_target(items, inputs)
    write_table(persons_output(analysis, settings), persons, inputs, progress)
    write_table(items_output(analysis), items, inputs)
    with replacing(fit, inputs) as draft:
        draft.write_text(json.dumps(fit_summary(analysis, settings), indent=1), "utf-8")
