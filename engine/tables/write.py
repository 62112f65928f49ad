"""Save columns in the format that a file name asks for."""

from collections.abc import Callable, Iterable
from pathlib import Path

from engine.base import suffixes
from engine.base.errors import UnwritableFile
from engine.base.files import refuse_unwritable, replacing
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from engine.base.worker import in_worker_if
from engine.tables.output import Output

_LARGE_CELLS = 400_000


def write_table(output: Output, path: Path, inputs: Iterable[Path] = (), progress: Progress = unwatched) -> None:
    inputs = list(inputs)
    check_target(path, inputs)
    with replacing(path, inputs) as draft:
        large = path.suffix.lower() != ".csv" and len(output) * len(output.columns) > _LARGE_CELLS
        in_worker_if(large, _writer(path.suffix.lower()), output, draft, progress)
        progress(1)


def check_target(path: Path, inputs: Iterable[Path]) -> None:
    refuse_unwritable(path, inputs)
    if path.suffix.lower() not in suffixes.WRITABLE:
        message = _("“{file}” was not saved. End its name with one of {endings}.")
        raise UnwritableFile(message.format(file=path.name, endings=", ".join(suffixes.WRITABLE)))


def _writer(suffix: str) -> Callable[[Output, Path, Progress], None]:
    """Each writer's library loads only when needed."""
    if suffix == ".csv":
        from engine.tables.write_text import write_csv

        return write_csv
    if suffix == ".xlsx":
        from engine.tables.write_workbook import write_xlsx

        return write_xlsx
    from engine.tables.write_statistics import write_spss, write_stata

    return write_spss if suffix == ".sav" else write_stata
