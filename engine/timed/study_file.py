"""A timed test's study file: its mapping and settings. The models are fitted again on opening, which is quick."""

from dataclasses import dataclass
from pathlib import Path

from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.stored import StoredFormat
from engine.tables.data_file import DataFile, data_file_of, read_data_file
from engine.timed.analysis import Analysis, Settings, analyse
from engine.timed.layout import TimedLayout
from engine.timed.responses import responses_of


@dataclass(frozen=True)
class TimedStudy:
    source: DataFile
    layout: TimedLayout
    settings: Settings


TIMED_STUDY_FILE = StoredFormat(
    "heed-test-study", lambda: _("test study"), 1, TimedStudy, max_bytes=64 * 1024**2, compressed=True
)


def save_timed_study(analysis: Analysis, settings: Settings, path: Path, progress: Progress = unwatched) -> None:
    table = analysis.responses.table
    TIMED_STUDY_FILE.save(
        TimedStudy(data_file_of(table, path), analysis.responses.layout, settings), path, [table.path], progress
    )


def open_timed_study(
    path: Path, relinked: Path | None = None, accept_changed: bool = False, progress: Progress = unwatched
) -> tuple[Analysis, Settings]:
    study = TIMED_STUDY_FILE.load(path)
    table = read_data_file(study.source, path, study.layout.reading, relinked, accept_changed, part(progress, 0, 0.3))
    return analyse(responses_of(table, study.layout), study.settings, part(progress, 0.3, 1)), study.settings
