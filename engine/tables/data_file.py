"""The data file behind a study: finding it again, and noticing that it has changed."""

import os
from dataclasses import dataclass
from pathlib import Path

from engine.base.errors import SourceChanged, SourceMissing
from engine.base.language import _
from engine.base.progress import Progress
from engine.tables.read import read_table
from engine.tables.table import Reading, Table


@dataclass(frozen=True)
class DataFile:
    path: str
    relative_path: str
    """From the study file, for when both were moved together."""
    checksum: str


def data_file_of(table: Table, study_path: Path) -> DataFile:
    path = table.path.resolve()
    try:
        relative = Path(os.path.relpath(path, study_path.resolve().parent)).as_posix()
    except ValueError:  # On another drive.
        relative = path.name
    return DataFile(str(path), relative, table.checksum)


def read_data_file(
    source: DataFile,
    study_path: Path,
    reading: Reading,
    relinked: Path | None,
    accept_changed: bool,
    progress: Progress,
) -> Table:
    beside = study_path.parent / source.relative_path
    path = relinked or next(
        (p for p in (beside, Path(source.path), study_path.parent / beside.name) if p.is_file()), None
    )
    if path is None:
        message = _(
            "The study's data file, “{file}”, is no longer where it was. A study holds no answers, so it needs "
            "that file."
        )
        raise SourceMissing(message.format(file=beside.name))
    table = read_table(path, reading, progress)
    if table.checksum != source.checksum and not accept_changed:
        message = _(
            "“{file}” has changed since the study was saved. Heed can update the study with it: "
            "earlier verdicts stand, and choices and notes follow each person."
        )
        raise SourceChanged(message.format(file=path.name))
    return table
