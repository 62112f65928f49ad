"""Carrying a study over to a newer export. Earlier verdicts stand, and decisions follow their people."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from engine.base.arrays import Flags
from engine.base.errors import SourceChanged, SourceMissing, UnreadableFile
from engine.base.progress import Progress, part, unwatched
from engine.detector.model import Model
from engine.mapping.fingerprints import basis_of, fingerprints
from engine.mapping.identity import person_keys
from engine.mapping.mapping import Mapping, Role
from engine.mapping.matching import headings_of, matched_columns
from engine.mapping.recognition import Prints, Recognition, recognise, row_numbers
from engine.mapping.released_readings import as_it_was_read
from engine.mapping.reuse import Change, ChangeKey, apply_mapping, shaped_for
from engine.plan.defaults import NO_ANSWERS
from engine.plan.plan import Plan
from engine.plan.verdicts import Verdict
from engine.study.decisions import Decisions
from engine.study.history import NONE, Choice, Entries, Export, History, SavedChoice, today
from engine.study.screening import Screening, refuse_missing_columns, screen
from engine.study.study_file import STUDY_FILE, Study, Work, restore, study_of
from engine.tables.data_file import read_data_file
from engine.tables.table import Table

_STILL_ANSWERING = ("unfinished", NO_ANSWERS)
_SAME_SURVEY = 0.8
"""The share of a study's columns that a later export of it has, at the least."""
_SAME_PEOPLE = 0.1
"""Likewise of its people. Fewer may agree by chance, as straight-liners do."""
_NEIGHBOURS = 10
_SAME_SCORES = 0.9
"""Neighbouring rows' scores correlate above this with the saved ones only if they are the same people."""


@dataclass(frozen=True, eq=False)
class Earlier:
    study: Study
    path: Path
    table: Table | None = None
    """Its data file, if that is in memory."""

    @staticmethod
    def of(work: Work, progress: Progress = unwatched) -> "Earlier":
        table = work.screening.table
        return Earlier(study_of(work, table.path, progress), table.path, table)

    def original(self, progress: Progress) -> Table | None:
        """Its data file, if that is still where it was and as it was."""
        try:
            return self.table or _data_of(self.study, self.path, None, False, progress)
        except (SourceMissing, SourceChanged, UnreadableFile):
            return None


def open_study(
    path: Path, relinked: Path | None = None, accept_changed: bool = False, progress: Progress = unwatched
) -> Work:
    """As it was saved or, if its data file is another and the user accepts that, updated."""
    study = STUDY_FILE.load(path)
    table = _data_of(study, path, relinked, accept_changed, part(progress, 0, 0.4))
    if table.checksum == study.source.checksum:
        return restore(study, table, part(progress, 0.4, 1))
    return update(Earlier(study, path), table, progress=part(progress, 0.4, 1))


def _data_of(study: Study, path: Path, relinked: Path | None, accept_changed: bool, progress: Progress) -> Table:
    table = read_data_file(study.source, path, study.mapping.reading, relinked, accept_changed, progress)
    return shaped_for(study.mapping, as_it_was_read(study.mapping, table, progress))


def is_later_export(study: Study, table: Table) -> bool:
    """Whether it has the study's columns and, where the study can tell, some of its people."""
    moved = matched_columns(study.mapping.headings, headings_of(table))
    if table.checksum == study.source.checksum or len(moved) < _SAME_SURVEY * len(study.mapping.fields):
        return False
    if not study.people:
        return True
    known = _recognised(study, None, table, moved, unwatched)[0].earlier >= 0
    return bool(known.sum() >= _SAME_PEOPLE * min(len(table), len(study.entries)))


def update(
    earlier: Earlier,
    table: Table,
    mapping: Mapping | None = None,
    model: Model | None = None,
    plan: Plan | None = None,
    progress: Progress = unwatched,
) -> Work:
    """The study's own mapping, model and plan serve unless others are given."""
    study, moved = earlier.study, matched_columns(earlier.study.mapping.headings, headings_of(table))
    mapping, changes = (mapping, []) if mapping else apply_mapping(study.mapping, table)
    refuse_missing_columns(plan or study.plan, table, mapping)
    needs_original = not study.people or len(moved) < len(study.mapping.fields)
    original = earlier.original(part(progress, 0, 0.15)) if needs_original else None
    if original and not study.people:
        study = study_of(restore(study, original, part(progress, 0.15, 0.3)), earlier.path)
    history, choices = _carried(study, original, table, moved, part(progress, 0.3, 0.5))
    keying = {moved[position]: turned for position, turned in study.keying.items() if position in moved}
    decisions = replace(study.decisions, plan=plan or study.plan, choices=choices, keying=keying, history=history)
    screening = screen(table, mapping, model or study.model, decisions, part(progress, 0.5, 1))
    if any(saved.absent == NONE for saved in history.unplaced):
        decisions = _with_version_1_choices(study, screening, decisions)
    if lost := len(decisions.history.unplaced):
        changes.append(Change(ChangeKey.PEOPLE_GONE, count=lost))
    return Work(screening, decisions, tuple(changes), updated=True)


def _recognised(
    study: Study, original: Table | None, table: Table, moved: dict[int, int], progress: Progress
) -> tuple[Recognition, Prints, Prints]:
    """With the old and the new fingerprints.

    A part that has lost a column can be compared only if the old file is at hand, to take its digest again without it.
    """
    basis, entries = basis_of(study.mapping), study.entries
    old, present = entries["print"].copy(), entries["line"] > 0
    shared = {name: [position for position in positions if position in moved] for name, positions in basis.items()}
    for name in [name for name in basis if shared[name] != basis[name]]:
        old[name] = 0
        if original and len(original) == present.sum():
            old[name][present] = fingerprints(original, {name: shared[name]})[name]
        else:
            shared[name] = []
    new = fingerprints(table, {name: [moved[p] for p in positions] for name, positions in shared.items()}, progress)
    numbers = row_numbers(table.columns[moved[shared["id"][0]]]) if shared["id"] else None
    chosen, kinds = _choices_by_entry(study), np.zeros(len(entries), int)
    numbered = {choice: number for number, choice in enumerate(set(chosen.values()), 1)}
    kinds[list(chosen)] = [numbered[choice] for choice in chosen.values()]
    return recognise(old, new, numbers, kinds, entries["verdict"]), old, new


def _choices_by_entry(study: Study) -> dict[int, Choice]:
    lines = study.entries["line"]
    present = int(np.count_nonzero(lines))
    places = {line: place for place, line in enumerate(lines[:present].tolist())}
    found = {places[saved.line]: saved.choice for saved in study.choices if saved.line in places}
    return found | {present + s.absent: s.choice for s in study.choices if 0 <= s.absent < len(lines) - present}


def _carried(
    study: Study, original: Table | None, table: Table, moved: dict[int, int], progress: Progress
) -> tuple[History, dict[int, Choice]]:
    before, chosen = study.entries.copy(), _choices_by_entry(study)
    before["was_removed"] = before["verdict"] == Verdict.REMOVED
    for place, choice in chosen.items():
        if choice.remove is not None:
            before["was_removed"][place] = choice.remove
    exports = _closed_exports(study, before, chosen)
    recognition, old, new = _recognised(study, original, table, moved, progress)
    known = np.flatnonzero(recognition.earlier >= 0)
    places = recognition.earlier[known]

    entries = History().of(table)
    entries[known] = before[places]
    entries["line"] = table.lines
    answering = np.isin(before["rule"][places], [n for n, key in enumerate(study.rules) if key in _STILL_ANSWERING])
    entries["stands"][known] = _same_response(old[places], new[known], answering)
    entries["arrival"][~entries["stands"]] = len(exports)

    gone = np.setdiff1d(np.arange(len(before)), places)
    absent, place_among_absent = before[gone], {place: number for number, place in enumerate(gone.tolist())}
    unplaced = [
        SavedChoice("", 0, choice, place_among_absent[p]) for p, choice in chosen.items() if p in place_among_absent
    ]
    unplaced += [saved for saved in study.choices if saved.absent == NONE and not (study.people and saved.line)]
    export = Export(
        file=table.path.name,
        date=today(),
        records=len(table),
        judged=int(np.count_nonzero(~entries["stands"])),
        gone=int(np.count_nonzero(absent["line"])),
        unsure=int(recognition.unsure.sum()),
        only_choices=not study.people,
    )
    absent["line"] = 0
    history = History(entries, absent, study.rules, tuple(unplaced), (*exports, export), study.sendings)
    lines = table.lines[known].tolist()
    return history, {line: chosen[place] for line, place in zip(lines, places.tolist(), strict=True) if place in chosen}


def _closed_exports(study: Study, before: Entries, chosen: dict[int, Choice]) -> tuple[Export, ...]:
    """The earlier exports, with the counts at which the last of them ends."""
    present, kept = before["line"] > 0, before["verdict"] == Verdict.KEPT
    for place, choice in chosen.items():
        if choice.remove is not None:
            kept[place] = not choice.remove
    first = Export(Path(study.source.relative_path).name, "", int(present.sum()), int(present.sum()))
    *older, last = study.exports or (first,)
    return *older, replace(last, removed=int(before["was_removed"][present].sum()), kept=int(kept[present].sum()))


def _same_response(old: Prints, new: Prints, answering: Flags) -> Flags:
    """For pairs of records of one person. Anyone who has answered more, or again, is judged as new.

    A part that differs for most people has only been saved another way, and says nothing.
    """
    differs = {name: old[name] != new[name] for name in ("time", "ratings", "others")}
    telling = {name: flags & (2 * flags[~answering].sum() <= (~answering).sum()) for name, flags in differs.items()}
    answered_again = telling["ratings"] & (telling["time"] | (new["time"] == 0))
    return ~np.where(answering, np.any(list(differs.values()), 0), answered_again)


def _with_version_1_choices(study: Study, screening: Screening, decisions: Decisions) -> Decisions:
    """Version 1 knew a person by their id, or by a digest of their ratings and time."""
    table, mapping, history = screening.table, screening.mapping, decisions.history
    position = mapping.column(Role.ID)
    keys = person_keys(table, position, [*mapping.columns(Role.ITEM), *mapping.columns(Role.DURATION)])
    records = {key: record for record, key in enumerate(keys) if key}
    numbers = None if position is None else row_numbers(table.columns[position])
    counted = numbers is not None and bool((np.diff(numbers) == 1).all())
    choices, unplaced = dict(decisions.choices), []
    for saved in history.unplaced:
        record = records.get(saved.person)
        if record is None or (counted and not _kept_its_place(study, screening, saved, record)):
            unplaced.append(replace(saved, line=0))
            continue
        choices.setdefault(int(table.lines[record]), saved.choice)
        if saved.choice.remove and not study.people:
            history = history.setting(table, np.array([record]), "was_removed", True)
    return replace(decisions, choices=choices, history=replace(history, unplaced=tuple(unplaced)))


def _kept_its_place(study: Study, screening: Screening, saved: SavedChoice, record: int) -> bool:
    """An id that only counts the rows may now be someone else's, unless the saved scores around it are still there."""
    place = int(screening.score_places[record])
    if (
        screening.scores is None
        or screening.table.lines[record] != saved.line
        or not 0 <= place < len(study.probabilities)
    ):
        return False
    around = slice(
        max(place - _NEIGHBOURS, 0),
        min(place + _NEIGHBOURS + 1, len(study.probabilities), len(screening.scores.probability)),
    )
    was, now = np.array(study.probabilities[around]), screening.scores.probability[around]
    return bool(np.ptp(was) > 0 and np.ptp(now) > 0 and np.corrcoef(was, now)[0, 1] > _SAME_SCORES)
