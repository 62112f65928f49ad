"""The study file: everything about a screening but the answers, which stay in the data file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.stored import StoredFormat
from engine.detector.model import Level, Model
from engine.mapping.mapping import Mapping
from engine.mapping.matching import headings_of, matched_columns
from engine.mapping.per_answer import one_row_each
from engine.mapping.reuse import Change, ChangeKey, apply_mapping
from engine.plan.defaults import DETECTOR_PLAN, NO_ANSWERS, removing_failers, with_cut, with_row_rules
from engine.plan.plan import Action, Plan
from engine.study.decisions import Choice, Decisions
from engine.study.screening import Screening, screen
from engine.tables.data_file import DataFile, data_file_of, read_data_file


@dataclass(frozen=True)
class SavedChoice:
    person: str
    line: int
    """Used only while the data file is unchanged; 0 for someone who is not in it."""
    choice: Choice


@dataclass(frozen=True)
class Study:
    source: DataFile
    mapping: Mapping
    model: Model
    """The whole model, so that the study outlives an update or a cleared library."""
    probabilities: tuple[float, ...]
    plan: Plan
    choices: tuple[SavedChoice, ...]
    keying: dict[int, bool]
    premises: dict[str, bool] = field(default_factory=dict)


def _with_plan(study: dict[str, Any]) -> dict[str, Any]:
    """Version 1 left out what the mapping marked, and removed by a threshold and, if asked, by any failed check."""
    cut, mapping = study.pop("cut"), msgspec.convert(study["mapping"], Mapping)
    plan = with_cut(DETECTOR_PLAN, Level(cut) if isinstance(cut, str) else cut).acting(NO_ANSWERS, Action.OFF)
    if study.pop("remove_failers") and mapping.checks_confirmed:
        plan = removing_failers(plan)
    return study | {"plan": with_row_rules(plan, mapping)}


STUDY_FILE = StoredFormat(
    "heed-study", lambda: _("study"), 2, Study, max_bytes=512 * 1024**2, compressed=True, migrations={1: _with_plan}
)


@dataclass(frozen=True, eq=False)
class Work:
    screening: Screening
    decisions: Decisions
    unplaced: tuple[SavedChoice, ...] = ()
    """Choices about people who are not in the present source. They are kept in case a later one has them."""


def save_study(work: Work, path: Path, progress: Progress = unwatched) -> None:
    screening, decisions = work.screening, work.decisions
    table = screening.table
    records = np.flatnonzero(np.isin(table.lines, list(decisions.choices))).tolist()
    keys = {int(table.lines[record]): screening.keys(part(progress, 0, 0.6))[record] for record in records}
    progress(0.6)
    study = Study(
        data_file_of(table, path),
        screening.mapping,
        screening.model,
        tuple(screening.scores.probability.tolist()) if screening.scores else (),
        decisions.plan,
        (
            *(SavedChoice(keys.get(line, ""), line, choice) for line, choice in decisions.choices.items()),
            *work.unplaced,
        ),
        decisions.keying,
        decisions.premises,
    )
    STUDY_FILE.save(study, path, [table.path], part(progress, 0.6, 1))


def open_study(
    path: Path, relinked: Path | None = None, accept_changed: bool = False, progress: Progress = unwatched
) -> tuple[Work, list[Change]]:
    """The work as it was saved, and what the user should be told."""
    study = STUDY_FILE.load(path)
    table = read_data_file(study.source, path, study.mapping.reading, relinked, accept_changed, part(progress, 0, 0.5))
    table = one_row_each(table, study.mapping.per_answer)
    decisions = Decisions(study.plan, study.premises)
    if table.checksum == study.source.checksum:
        if len(table.columns) != len(study.mapping.fields):
            raise UnreadableFile(
                _("“{file}” does not match its own data file, so it is damaged.").format(file=path.name)
            )
        screening = screen(table, study.mapping, study.model, decisions, part(progress, 0.5, 1), study.probabilities)
        choices = {saved.line: saved.choice for saved in study.choices if saved.line}
        unplaced = tuple(saved for saved in study.choices if not saved.line)
        return Work(screening, replace(decisions, choices=choices, keying=study.keying), unplaced), []

    mapping, notices = apply_mapping(study.mapping, table)
    screening = screen(table, mapping, study.model, decisions, part(progress, 0.5, 0.9))
    keys = screening.keys(part(progress, 0.9, 1))
    lines = {key: line for key, line in zip(keys, table.lines.tolist(), strict=True) if key}
    choices = {lines[saved.person]: saved.choice for saved in study.choices if saved.person in lines}
    unplaced = tuple(replace(saved, line=0) for saved in study.choices if saved.person not in lines)
    if unplaced:
        notices.append(Change(ChangeKey.PEOPLE_GONE, count=len(unplaced)))
    moved = matched_columns(study.mapping.headings, headings_of(table))
    keying = {moved[position]: turned for position, turned in study.keying.items() if position in moved}
    return Work(screening, replace(decisions, choices=choices, keying=keying), unplaced), notices
