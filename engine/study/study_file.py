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
from engine.mapping.reuse import Change
from engine.plan.defaults import DETECTOR_PLAN, NO_ANSWERS, removing_failers, with_cut, with_row_rules
from engine.plan.plan import Action, Plan
from engine.plan.verdicts import Verdict
from engine.study.decisions import Decisions
from engine.study.history import ENTRY, NO_HISTORY, Entries, Export, History, SavedChoice, Sending
from engine.study.outcome import Outcome, decide
from engine.study.screening import Screening, screen
from engine.tables.data_file import DataFile, data_file_of
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Work:
    screening: Screening
    decisions: Decisions
    changes: tuple[Change, ...] = ()
    """How the file differs from the one that its mapping was saved for."""
    updated: bool = False
    """Whether it has just been carried over from an earlier export."""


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
    id_column: str = ""
    targets: dict[str, dict[str, int]] = field(default_factory=dict)
    people: bytes = b""
    """A `history.ENTRY` for each record, and then for each absent person. Version 1 had none."""
    rules: tuple[str, ...] = ("",)
    """The keys that the entries' verdicts point to."""
    exports: tuple[Export, ...] = ()
    sendings: tuple[Sending, ...] = ()
    own_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        entries = self.entries
        if not (np.isin(entries["verdict"], list(Verdict)) & np.isin(entries["rule"], range(len(self.rules)))).all():
            raise ValueError("a verdict that cannot be")

    @property
    def entries(self) -> Entries:
        return np.frombuffer(self.people, ENTRY)

    @property
    def decisions(self) -> Decisions:
        entries, present = self.entries, self.entries["line"] > 0
        unplaced = tuple(saved for saved in self.choices if not saved.line)
        history = NO_HISTORY
        if self.exports or self.sendings or unplaced or entries["stands"].any():
            history = History(entries[present], entries[~present], self.rules, unplaced, self.exports, self.sendings)
        choices = {saved.line: saved.choice for saved in self.choices if saved.line}
        return Decisions(
            self.plan, self.premises, choices, self.keying, self.id_column, self.targets, history, self.own_columns
        )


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


def study_of(work: Work, path: Path, progress: Progress = unwatched) -> Study:
    """As it would be saved at `path`."""
    screening, decisions, history = work.screening, work.decisions, work.decisions.history
    by_plan, entries = decide(screening, decisions).by_plan, history.of(screening.table)
    rules = tuple(dict.fromkeys((*history.keys, *by_plan.keys)))
    entries["verdict"] = by_plan.verdict
    entries["rule"] = np.array([rules.index(key) for key in by_plan.keys])[by_plan.rule]
    entries["print"] = screening.fingerprints(progress)
    return Study(
        source=data_file_of(screening.table, path),
        mapping=screening.mapping,
        model=screening.model,
        probabilities=tuple(screening.scores.probability.tolist()) if screening.scores else (),
        plan=decisions.plan,
        choices=(*(SavedChoice("", line, choice) for line, choice in decisions.choices.items()), *history.unplaced),
        keying=decisions.keying,
        premises=decisions.premises,
        id_column=decisions.id_column,
        targets=decisions.targets,
        people=entries.tobytes() + history.absent.tobytes(),
        rules=rules,
        exports=history.exports,
        sendings=history.sendings,
        own_columns=decisions.own_columns,
    )


def save_study(work: Work, path: Path, progress: Progress = unwatched) -> None:
    study = study_of(work, path, part(progress, 0, 0.6))
    STUDY_FILE.save(study, path, [work.screening.table.path], part(progress, 0.6, 1))


def restore(study: Study, table: Table, progress: Progress = unwatched) -> Work:
    """With exactly the verdicts that it had. `table` is its own data file, unchanged."""
    if len(table.columns) != len(study.mapping.fields):
        raise UnreadableFile(
            _("The study does not match “{file}”, its own data file, so it is damaged.").format(file=table.path.name)
        )
    decisions = study.decisions
    screening = screen(table, study.mapping, study.model, decisions, progress, study.probabilities)
    if not study.people:
        return Work(screening, _without_unscored_choices(study, screening))
    return Work(screening, _with_saved_verdicts(study, decide(screening, decisions)))


def _with_saved_verdicts(study: Study, outcome: Outcome) -> Decisions:
    """Where this version of Heed would judge someone otherwise, the saved verdict stands."""
    table, history = outcome.screening.table, outcome.decisions.history
    saved = History(study.entries[study.entries["line"] > 0]).of(table)
    differs = saved["verdict"] != outcome.by_plan.verdict
    if not differs.any():
        return outcome.decisions
    saved["stands"] |= differs
    return replace(outcome.decisions, history=replace(history, entries=saved, keys=study.rules))


def _without_unscored_choices(study: Study, screening: Screening) -> Decisions:
    """In version 1, keeping or removing someone without a score did nothing. Such a choice is held, not applied."""
    decisions, unscored = study.decisions, set(screening.table.lines[screening.score_places < 0].tolist())
    idle = [saved for saved in study.choices if saved.line in unscored and saved.choice.remove is not None]
    if not idle:
        return decisions
    unplaced = (*decisions.history.unplaced, *(replace(saved, line=0) for saved in idle))
    decisions = decisions.choosing((saved.line for saved in idle), None)
    return replace(decisions, history=replace(decisions.history, unplaced=unplaced))
