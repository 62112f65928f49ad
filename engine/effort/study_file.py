"""A timed test's study file: its mapping and settings. The models are fitted again on opening, which is quick."""

from dataclasses import dataclass
from pathlib import Path

from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.stored import StoredFormat
from engine.effort.analysis import Analysis, Settings, analyse
from engine.effort.layout import TimedLayout
from engine.effort.responses import responses_of
from engine.study.source import Source, read_source, source_of


@dataclass(frozen=True)
class TimedStudy:
    source: Source
    layout: TimedLayout
    settings: Settings


TIMED_STUDY_FILE = StoredFormat(
    "heed-test-study", _("test study"), 1, TimedStudy, max_bytes=64 * 1024**2, compressed=True
)


def save_timed_study(analysis: Analysis, settings: Settings, path: Path, progress: Progress = unwatched) -> None:
    table = analysis.responses.table
    TIMED_STUDY_FILE.save(
        TimedStudy(source_of(table, path), analysis.responses.layout, settings), path, [table.path], progress
    )


def open_timed_study(
    path: Path, relinked: Path | None = None, accept_changed: bool = False, progress: Progress = unwatched
) -> tuple[Analysis, Settings]:
    study = TIMED_STUDY_FILE.load(path)
    table = read_source(study.source, path, study.layout.reading, relinked, accept_changed, part(progress, 0, 0.3))
    return analyse(responses_of(table, study.layout), study.settings, part(progress, 0.3, 1)), study.settings
