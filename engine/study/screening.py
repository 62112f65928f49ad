"""A file with its scores, record by record."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.detector.model import Model
from engine.detector.scoring import Scores, score
from engine.mapping.identity import person_keys
from engine.mapping.mapping import Grid, Mapping, Role
from engine.mapping.rows import CAUSES, INCLUDED, left_out
from engine.mapping.stems import own_wording
from engine.mapping.survey import Survey, survey_of
from engine.reports.detector.reasons import Reason, reasons
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Screening:
    """A "person" is someone who was scored, numbered from 0; a "record" is any data row of the table."""

    table: Table
    mapping: Mapping
    scores: Scores
    records: Ints
    """Each person's record."""
    causes: Ints
    """For each record, as `rows.left_out` gives it."""
    _keys: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.records)

    @property
    def survey(self) -> Survey:
        return self.scores.inputs.survey

    @property
    def probability(self) -> Floats:
        return self.scores.probability

    @cached_property
    def lines(self) -> Ints:
        return self.table.lines[self.records]

    @cached_property
    def item_columns(self) -> list[int]:
        return self.mapping.columns(Role.ITEM)

    @cached_property
    def item_names(self) -> list[str]:
        return [self.table.names[position] for position in self.item_columns]

    def grid_of(self, item: int) -> Grid:
        return self.mapping.grid_of(self.item_columns[item])

    def wording(self, item: int) -> str:
        """The item's name and its own words, without the question above its grid."""
        name, label = self.item_names[item], self.table.labels[self.item_columns[item]]
        return f"{name}: {own_wording(label)}" if label else own_wording(name) if len(name) > 40 else name

    def cell(self, person: int, item: int) -> str:
        return self.table.columns[self.item_columns[item]].text(self.records[person])

    @cached_property
    def failed_checks(self) -> Ints:
        return self.survey.checks_failed.sum(1)

    @cached_property
    def saw_checks(self) -> Flags:
        return self.survey.checks_answered.sum(1) > 0

    @cached_property
    def _id_column(self) -> int | None:
        return self.mapping.column(Role.ID)

    def name(self, person: int) -> str:
        """The person's id or, without one, their row."""
        record = int(self.records[person])
        given = "" if self._id_column is None else self.table.columns[self._id_column].text(record)
        return given if given.strip() else _("Row {n}").format(n=self.table.lines[record])

    def keys(self, progress: Progress) -> list[str]:
        """What each record is known by in a file that has changed. They are kept, since recovery saves often."""
        if not self._keys:
            telling = [position for role in (Role.ITEM, Role.DURATION) for position in self.mapping.columns(role)]
            self._keys[:] = person_keys(self.table, self._id_column, telling, progress)
        return self._keys

    def reasons(self, people: Ints) -> list[list[Reason]]:
        return reasons(self.scores, people, self.item_names)

    @cached_property
    def unscored(self) -> dict[str, Ints]:
        """The records without a score, by cause."""
        found = {cause.value: np.flatnonzero(self.causes == index) for index, cause in enumerate(CAUSES)}
        unjudged = self.causes == INCLUDED
        unjudged[self.records] = False
        found["too_few_answers"] = np.flatnonzero(unjudged)
        return {cause: records for cause, records in found.items() if len(records)}


def screen(table: Table, mapping: Mapping, model: Model, progress: Progress = unwatched) -> Screening:
    if not len(table):
        message = _("“{file}” has headings, but no rows under them. Download the export again.")
        raise TooLittleData(message.format(file=table.path.name))
    survey, rows = survey_of(table, mapping, part(progress, 0, 0.15))
    try:
        scores = score(survey, model, part(progress, 0.15, 1))
    except TooLittleData as error:
        raise TooLittleData(
            _("“{file}” cannot be screened. {cause}").format(file=table.path.name, cause=error)
        ) from error
    return Screening(table, mapping, scores, rows[scores.inputs.people], left_out(table, mapping.rules))
