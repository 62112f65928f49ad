"""Surveys in which it is known who was inattentive, and the user's saved collection of them."""

from dataclasses import dataclass
from pathlib import Path

from engine.base.arrays import Flags
from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.stored import StoredFormat
from engine.mapping.checks import check_results
from engine.mapping.mapping import MAPPING_FILE, Mapping, Role
from engine.mapping.reuse import open_survey
from engine.mapping.survey import Survey, survey_of
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class LabelledSurvey:
    name: str
    group: str
    survey: Survey
    failed: Flags
    known: Flags
    """Who has a label. Someone who saw no check helps to describe the survey, but is not learnt from."""


@dataclass(frozen=True)
class Entry:
    """Where a survey is and how to read it. Its answers stay in its own file."""

    name: str
    path: str
    mapping: Mapping
    people: int
    failers: int


COLLECTION_FILE = StoredFormat(
    "heed-collection", lambda: _("collection"), 2, tuple[Entry, ...], max_bytes=256 * 1024**2
)


def label_survey(name: str, table: Table, mapping: Mapping) -> LabelledSurvey:
    """A ready-made label column, if the mapping has one, outranks the checks."""
    survey, rows = survey_of(table, mapping)
    if (position := mapping.column(Role.LABEL)) is not None:
        known, failed = check_results(table.columns[position].take(rows), mapping.fields[position].right)
    else:
        known, failed = survey.checks_answered.sum(1) > 0, survey.checks_failed.sum(1) >= mapping.fail_at_least
    if not known.any():
        message = _(
            "“{file}” cannot be learnt from: it needs an attention check with its right answer, "
            "or a column that says who was inattentive. Mark one under Columns in the window."
        )
        raise UnusableMapping(message.format(file=table.path.name))
    return LabelledSurvey(name, mapping.group or name, survey, failed, known)


def entry_of(name: str, table: Table, mapping: Mapping) -> Entry:
    labelled = label_survey(name, table, mapping)
    return Entry(name, str(table.path.resolve()), mapping, int(labelled.known.sum()), int(labelled.failed.sum()))


def load_surveys(
    sources: list[tuple[str, Path, Mapping | None]], progress: Progress = unwatched
) -> list[LabelledSurvey]:
    """From names, files and mappings. Copies of one file are put in one group, or each would vouch for the other."""
    surveys: list[LabelledSurvey] = []
    groups: dict[str, str] = {}
    for done, (name, path, saved) in enumerate(sources):
        table, mapping, _changes = open_survey(
            path, saved, progress=part(progress, done / len(sources), (done + 1) / len(sources))
        )
        found = label_survey(name, table, mapping)
        surveys.append(
            LabelledSurvey(
                name, groups.setdefault(table.checksum, found.group), found.survey, found.failed, found.known
            )
        )
    return surveys


def mapping_beside(path: Path) -> Path:
    return path.with_name(path.name + ".mapping.json")


def saved_mapping(path: Path) -> Mapping | None:
    return MAPPING_FILE.load(mapping_beside(path)) if mapping_beside(path).is_file() else None


def survey_name(path: Path, taken: list[str]) -> str:
    """The file's name or, where that says nothing or is taken, its folder's."""
    folder = path.resolve().parent.name
    options = [folder, f"{folder} {path.name}"]
    if path.stem.lower() not in ("data", "export", "results"):
        options.insert(0, path.stem)
    return next(
        name for name in (*options, *(f"{path.stem} ({n})" for n in range(2, len(taken) + 3))) if name not in taken
    )
