"""A timed test's study file: its mapping and settings. The models are fitted again on opening, which is quick."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.stored import StoredFormat
from engine.tables.data_file import DataFile, data_file_of, read_data_file
from engine.timed.analysis import Analysis, analyse
from engine.timed.layout import TimedLayout
from engine.timed.responses import responses_of
from engine.timed.settings import Settings


@dataclass(frozen=True)
class TimedStudy:
    source: DataFile
    layout: TimedLayout
    settings: Settings


def _without_a_bound(study: Any) -> Any:
    """Version 1 did not bound difficulties."""
    study["settings"]["priors"]["bound"] = None
    return study


TIMED_STUDY_FILE = StoredFormat(
    "heed-test-study",
    lambda: _("test study"),
    2,
    TimedStudy,
    max_bytes=64 * 1024**2,
    compressed=True,
    migrations={1: _without_a_bound},
)


def save_timed_study(analysis: Analysis, settings: Settings, path: Path, progress: Progress = unwatched) -> None:
    table = analysis.responses.table
    TIMED_STUDY_FILE.save(
        TimedStudy(data_file_of(table, path), analysis.given.layout, settings), path, [table.path], progress
    )


def open_timed_study(
    path: Path, relinked: Path | None = None, accept_changed: bool = False, progress: Progress = unwatched
) -> tuple[Analysis, Settings]:
    study = TIMED_STUDY_FILE.load(path)
    table = read_data_file(study.source, path, study.layout.reading, relinked, accept_changed, part(progress, 0, 0.3))
    responses = responses_of(table, study.layout, check_keys=False)  # It was scored with these keys before.
    return analyse(responses, study.settings, part(progress, 0.3, 1)), study.settings
