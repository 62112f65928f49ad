"""xlsx, xls and ods."""

import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from engine.base.errors import UnreadableFile
from engine.base.language import _, listed
from engine.base.progress import Progress
from engine.tables import limits
from engine.tables.questions_sheet import DATA_PROPERTY, QUESTIONS_PROPERTY, questions_in
from engine.tables.stray_cells import refuse_stray_cells
from engine.tables.table import Column, Format, Origin, Reading, Sheet

_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


def read_workbook(path: Path, reading: Reading, progress: Progress) -> Sheet:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                limits.check_unpacked(path, sum(member.file_size for member in archive.infolist()))
                refuse_stray_cells(path, archive, reading.sheet)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = tuple(about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet)
            own = _heeds_sheets(book, names)
            wanted = own.get(DATA_PROPERTY) if reading.sheet is None else reading.sheet
            sheet = _chosen_sheet(path, book, names, wanted, progress)
            questions = []
            if QUESTIONS_PROPERTY in own:
                described = book.get_sheet_by_name(own[QUESTIONS_PROPERTY], load_merged_cells=False)
                questions = questions_in(described.to_python(skip_empty_area=False))
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except PasswordError as error:
        message = _("“{file}” is protected by a password. Save a copy without it, and open that.")
        raise UnreadableFile(message.format(file=path.name)) from error
    except (CalamineError, *_DAMAGED_ZIP) as error:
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
    reading = replace(reading, sheet=sheet.name, encoding=None, separator=None)
    others = tuple(name for name in names if name not in (sheet.name, *own.values()))
    return Sheet(columns, reading, Origin(Format.WORKBOOK, other_sheets=others), names, questions=questions)


def _heeds_sheets(book: CalamineWorkbook, names: tuple[str, ...]) -> dict[str, str]:
    """In a workbook that Heed saved, the names of its sheets by their properties."""
    try:
        properties = book.workbook_properties.custom_properties
    except CalamineError:  # Damaged properties are no reason to refuse the answers.
        return {}
    return {key: properties[key] for key in (DATA_PROPERTY, QUESTIONS_PROPERTY) if properties.get(key) in names}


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
