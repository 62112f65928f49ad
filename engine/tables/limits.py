"""The largest files that Heed opens."""

from pathlib import Path

from engine.base.errors import UnreadableFile
from engine.base.language import _

MAX_ROWS = 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 500_000_000
MAX_WORKBOOK_CELLS = 50_000_000
MAX_FILE_BYTES = 4 * 1024**3
MAX_UNPACKED_BYTES = 1024**3

# Title and header rows do not count against the limit.
_SPARE_ROWS = 50


def check_shape(path: Path, rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        message = _("“{file}” has more than {n:,} columns, which is Heed's limit. Export fewer questions.")
        raise UnreadableFile(message.format(file=path.name, n=MAX_COLUMNS))
    if rows > MAX_ROWS + _SPARE_ROWS:
        message = _("“{file}” has more than {n:,} rows, which is Heed's limit. Split it into smaller files.")
        raise UnreadableFile(message.format(file=path.name, n=MAX_ROWS))
    if rows * columns > max_cells:
        raise too_many_cells(path, max_cells)


def too_many_cells(path: Path, limit: int) -> UnreadableFile:
    message = _("“{file}” spans more than {n:,} cells, which is Heed's limit for this format. Split it up.")
    return UnreadableFile(message.format(file=path.name, n=limit))


def check_size(path: Path) -> None:
    size = path.stat().st_size
    if not size:
        raise empty_file(path)
    if size > MAX_FILE_BYTES:
        message = _("“{file}” is larger than {n} GB, which is Heed's limit. Split it into smaller files.")
        raise UnreadableFile(message.format(file=path.name, n=MAX_FILE_BYTES // 1024**3))


def check_unpacked(path: Path, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        message = _("“{file}” unpacks to more than {n} GB, which is Heed's limit for a workbook. Export it as CSV.")
        raise UnreadableFile(message.format(file=path.name, n=MAX_UNPACKED_BYTES // 1024**3))


def empty_file(path: Path) -> UnreadableFile:
    return UnreadableFile(_("“{file}” is empty. Download the export again.").format(file=path.name))
