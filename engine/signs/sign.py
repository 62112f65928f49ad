"""What a source of signs is given, and what it gives back.

A source is a module of this package with one or both of:

    def record_signs(table: Table, mapping: Mapping) -> list[Sign]
    def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]

The first kind comes before scoring, and decides who the respondents are. The second runs while the detector scores
them. A source leaves out any sign for which the file gives it nothing. Its words are in the module of the same name in
`engine.reports.survey.wordings`.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.mapping.mapping import Mapping
from engine.mapping.survey import Survey
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Premise:
    """Something that a sign takes for granted, and that this file puts in doubt."""

    key: str
    records: Flags
    """For these, the sign counts only once the user has said that it should."""
    ask: bool = True
    """False where the mapping shows that the user has already said no."""


@dataclass(frozen=True, eq=False)
class Sign:
    key: str
    value: Floats
    """For every record of the table: 1 or 0 for a yes or no, and NaN where nothing is known."""
    facts: dict[str, Any] = field(default_factory=dict)
    """The numbers for its sentences."""
    levels: dict[str, float] = field(default_factory=dict)
    """Values that a rule may name, and that differ from file to file."""
    premise: Premise | None = None
    shared_computer: Flags | None = None
    """Records for which it shows only that a computer was used before. Such doubts count as one."""


@dataclass(frozen=True, eq=False)
class Respondents:
    """The records that were not left out before scoring."""

    table: Table
    mapping: Mapping
    records: Ints
    survey: Survey
    """With one person for each of `records`."""
    answered: Ints
    """How many questions of any kind each of them answered."""
    arrival: Ints
    """The number of the export in which each was first seen. An earlier one is an earlier sitting."""
    originals: Ints
    """For each of them, the first whose whole row is the same as theirs: mostly themselves."""

    @property
    def repeated(self) -> Flags:
        return self.originals != np.arange(len(self.records))

    def by_record(self, values: np.ndarray) -> Floats:
        """From one value for each respondent to one for each record of the table, with NaN for the others."""
        spread = np.full(len(self.table), np.nan)
        spread[self.records] = values
        return spread
