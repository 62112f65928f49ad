"""A survey on its way through the wizard."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from engine.base.progress import Progress
from engine.mapping.guess import sampled_columns
from engine.mapping.mapping import MAPPING_FILE, Mapping
from engine.mapping.reuse import Change, open_survey
from engine.mapping.rows import included_rows
from engine.reports.mapping import change_text
from engine.tables.table import Column, Reading, Table
from gui.wizard.draft import Draft


@dataclass(eq=False)
class SurveyDraft(Draft):
    mapping_file = MAPPING_FILE

    mapping: Mapping
    sample: list[Column]
    """The included rows, or some of them, so that the steps stay quick on a huge file."""

    @classmethod
    def of(cls, table: Table, mapping: Mapping, changes: list[Change], edited: bool = False) -> Self:
        notices = [change_text(change) for change in changes]
        return cls(table, mapping, notices, edited, sampled_columns(table, included_rows(table, mapping.rules)))

    @classmethod
    def read(cls, path: Path, reading: Reading | None, progress: Progress, saved: Mapping | None = None) -> Self:
        return cls.of(*open_survey(path, saved, reading, progress))
