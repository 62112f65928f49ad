"""A survey on its way through the wizard."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from engine.base.progress import Progress, part
from engine.mapping.guess import sampled_columns
from engine.mapping.long_format import unique_headings
from engine.mapping.mapping import MAPPING_FILE, Mapping, PerAnswer
from engine.mapping.reuse import Change, guess_survey, open_survey
from engine.mapping.rows import included_rows
from engine.reports.mapping import change_text, shape_lines
from engine.tables.read import read_table
from engine.tables.table import Column, Reading, Table
from gui.wizard.draft import Draft


@dataclass(eq=False)
class SurveyDraft(Draft):
    mapping_file = MAPPING_FILE

    mapping: Mapping
    sample: list[Column]
    """The included rows, or some of them, so that the steps stay quick on a huge file."""
    changes: tuple[Change, ...] = ()

    @classmethod
    def of(cls, table: Table, mapping: Mapping, changes: list[Change], edited: bool = False) -> Self:
        notices = [*shape_lines(mapping), *map(change_text, changes)]
        return cls(
            table, mapping, notices, edited, sampled_columns(table, included_rows(table, mapping.rules)), tuple(changes)
        )

    @classmethod
    def reshaped(cls, path: Path, shape: PerAnswer | None, reading: Reading | None, progress: Progress) -> Self:
        source = read_table(path, reading, part(progress, 0, 0.7))
        return cls.of(*guess_survey(source, shape, reading or Reading(), part(progress, 0.7, 1)), [], edited=True)

    @property
    def file_headings(self) -> list[str]:
        """Those of the file itself, where the table was made from a row per answer."""
        return list(self.mapping.per_answer.headings) if self.mapping.per_answer else unique_headings(self.table.names)

    @classmethod
    def read(cls, path: Path, reading: Reading | None, progress: Progress, saved: Mapping | None = None) -> Self:
        return cls.of(*open_survey(path, saved, reading, progress))
