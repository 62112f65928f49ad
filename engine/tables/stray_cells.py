"""A cell typed far from the rest of an xlsx sheet, found before calamine fills the gap with empty cells."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.tables import limits

# A smaller sheet is read within a second, however empty it is.
_HARMLESS_CELLS = 2_000_000
# How many times larger a sheet must be than its rows and columns in use.
_STRAY_FACTOR = 10
_HEAD_BYTES = 2_000
_DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')
_RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def refuse_stray_cells(path: Path, archive: zipfile.ZipFile, wanted: str | None) -> None:
    for name, member in _sheets_to_read(archive, wanted).items():
        if cell := _stray_cell(archive, member):
            message = _(
                "Cell {cell} on the sheet “{sheet}” of “{file}” lies far from the rest of the table. "
                "Delete it in Excel, and open the file again."
            )
            raise UnreadableFile(message.format(cell=cell, sheet=name, file=path.name))


def _sheets_to_read(archive: zipfile.ZipFile, wanted: str | None) -> dict[str, str]:
    """Each one's name and its member of the archive. Whether the rest is a sound workbook is for calamine to say."""
    try:
        book, relations = (
            ElementTree.fromstring(archive.read(name)) for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        )
    except (KeyError, ElementTree.ParseError):
        return {}
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    members = {
        sheet.get("name", ""): "xl/" + targets.get(sheet.get(_RELATION_ID), "").removeprefix("/xl/")
        for sheet in book.iterfind(".//{*}sheet")
        if (sheet.get("name") == wanted if wanted else sheet.get("state", "visible") == "visible")
    }
    return {name: member for name, member in members.items() if member in archive.namelist()}


def _stray_cell(archive: zipfile.ZipFile, member: str) -> str | None:
    with archive.open(member) as file:
        stated = _DIMENSION.search(file.read(_HEAD_BYTES))
    # Only a sheet that claims more cells than it has bytes is worth looking through.
    if not stated or _column_number(stated[1]) * int(stated[2]) < archive.getinfo(member).file_size:
        return None
    # The stated size also counts cells that are only coloured, which do no harm.
    cells = [(letters, int(row)) for letters, row in _FILLED_CELL.findall(archive.read(member))]
    if not cells:
        return None
    lowest = max(cells, key=lambda cell: cell[1])
    rightmost = max(cells, key=lambda cell: _column_number(cell[0]))
    height, width = lowest[1], _column_number(rightmost[0])
    too_high = height / len({row for _letters, row in cells})
    too_wide = width / len({letters for letters, _row in cells})
    if too_high * too_wide < _STRAY_FACTOR or (height * width < _HARMLESS_CELLS and width <= limits.MAX_COLUMNS):
        return None
    letters, row = lowest if too_high > too_wide else rightmost
    return f"{letters.decode()}{row}"


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
