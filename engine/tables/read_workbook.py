"""xlsx, xls and ods."""

import zipfile
from dataclasses import replace
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from engine.base.errors import UnreadableFile
from engine.base.language import _, listed
from engine.base.progress import Progress
from engine.tables import limits
from engine.tables.stray_cells import refuse_stray_cells
from engine.tables.table import Column, Format, Origin, Reading, Sheet


def read_workbook(path: Path, reading: Reading, progress: Progress) -> Sheet:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                limits.check_unpacked(path, sum(member.file_size for member in archive.infolist()))
                refuse_stray_cells(path, archive, reading.sheet)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = tuple(about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet)
            sheet = _chosen_sheet(path, book, names, reading.sheet, progress)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except PasswordError as error:
        message = _("“{file}” is protected by a password. Save a copy without it, and open that.")
        raise UnreadableFile(message.format(file=path.name)) from error
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):
            raise limits.too_many_cells(path, limits.MAX_WORKBOOK_CELLS) from error
        message = _("“{file}” is not a workbook, or it is damaged. If it is a zip archive, unpack it first.")
        raise UnreadableFile(message.format(file=path.name)) from error
    columns = []
    for cells in zip(*rows, strict=True):
        if CellError in set(map(type, cells)):
            cells = tuple(cell.value if isinstance(cell, CellError) else cell for cell in cells)
        columns.append(Column.of_cells(cells))
        progress(0.5 + 0.5 * len(columns) / len(rows[0]))
    return Sheet(
        columns, replace(reading, sheet=sheet.name, encoding=None, separator=None), Origin(Format.WORKBOOK), names
    )


def _chosen_sheet(
    path: Path, book: CalamineWorkbook, names: tuple[str, ...], wanted: str | None, progress: Progress
) -> CalamineSheet:
    """The sheet asked for, or else the first visible one that is not dwarfed by another: notes often come first."""
    if wanted is not None and wanted not in names:
        message = _("“{file}” has no sheet named “{sheet}”. It has {sheets}.")
        raise UnreadableFile(message.format(file=path.name, sheet=wanted, sheets=listed(list(names))))
    visible = {about.name for about in book.sheets_metadata if about.visible == Visibility.Visible}
    candidates = [wanted] if wanted is not None else [name for name in names if name in visible]
    best, best_cells = None, 0
    for done, name in enumerate(candidates):
        progress(0.5 * done / len(candidates))
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > 1.5 * best_cells:
            best, best_cells = sheet, sheet.height * sheet.width
    if best is None or best.end is None:
        raise limits.empty_file(path)
    limits.check_shape(path, best.end[0] + 1, best.end[1] + 1, limits.MAX_WORKBOOK_CELLS)
    return best
