"""A report as a Word file, with real headings and tables, so that it can be edited and pasted from."""

import io
from collections.abc import Callable

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.shared import Cm, Emu, Pt

from engine.base.progress import Progress, part
from engine.reports.document import Paragraph, Picture, Report
from engine.reports.figures import Figures

_A4, _MARGIN = (Cm(21), Cm(29.7)), Cm(2.5)
_TEXT_WIDTH = Emu(_A4[0] - 2 * _MARGIN)
_SHORTEST_COLUMN, _LONGEST_COLUMN = 12, 38
"""In letters, when the width is shared out. Longer cells wrap."""
_ROWS_KEPT_TOGETHER = 12
_SMALL = Pt(9)
_NOT_IN_XML = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


def report_docx(report: Report, png: Callable[[Picture], bytes], progress: Progress) -> bytes:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = _A4
    page.left_margin = page.right_margin = _MARGIN
    about = document.core_properties
    about.title, about.author, about.comments = _legal(report.title), "Heed", ""
    document.add_heading(_legal(report.title), 0)
    document.add_paragraph(_legal(report.subtitle))
    for done, section in enumerate(report.sections):
        step = part(progress, done / len(report.sections), (done + 1) / len(report.sections))
        document.add_heading(_legal(section.title), 1)
        for block in section.blocks:
            step(0)
            if isinstance(block, Paragraph):
                document.add_paragraph().add_run(_legal(block.text)).font.size = _SMALL if block.minor else None
            elif isinstance(block, Figures):
                _add_table(document, block, step)
            else:
                document.add_picture(io.BytesIO(png(block)), width=_TEXT_WIDTH)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _add_table(document: Document, figures: Figures, progress: Progress) -> None:
    table = document.add_table(0, len(figures.headings), "Table Grid")
    headed = any(figures.headings)
    rows = [figures.headings, *figures.rows] if headed else figures.rows
    table.autofit = False
    for column, width in zip(table.columns, _column_widths(rows), strict=False):
        column.width = width
    for number, texts in enumerate(rows):
        progress(number / len(rows))
        row = table.add_row()
        if headed and number == 0:  # Repeated on each page. python-docx has no name for it.
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        for position, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            if number + 1 < len(rows) <= _ROWS_KEPT_TOGETHER:
                paragraph.paragraph_format.keep_with_next = True
            run = paragraph.add_run(_legal(text))
            run.font.size, run.bold = _SMALL, headed and number == 0
            if position >= figures.text_columns:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    document.add_paragraph()


def _column_widths(rows: list[list[str]]) -> list[Emu]:
    """In proportion to their longest cells."""
    longest = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    letters = [min(max(length + 6, _SHORTEST_COLUMN), _LONGEST_COLUMN) for length in longest]
    return [Emu(_TEXT_WIDTH * length // sum(letters)) for length in letters]


def _legal(text: str) -> str:
    return text.translate(_NOT_IN_XML)
