"""A report as a Word file, with real headings and tables, so that it can be edited and pasted from."""

import io
from collections.abc import Callable

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm, Pt

from engine.base.progress import Progress, part
from engine.reports.document import Paragraph, Picture, Report
from engine.reports.figures import Figures

_TEXT_WIDTH = Cm(15.2)
"""Between the margins of python-docx's page."""
_SMALL = Pt(9)
_NOT_IN_XML = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


def report_docx(report: Report, png: Callable[[Picture], bytes], progress: Progress) -> bytes:
    document = docx.Document()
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
    for number, texts in enumerate([figures.headings, *figures.rows] if headed else figures.rows):
        progress(number / (len(figures.rows) + 1))
        for position, (cell, text) in enumerate(zip(table.add_row().cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            run = paragraph.add_run(_legal(text))
            run.font.size, run.bold = _SMALL, headed and number == 0
            if position >= figures.text_columns:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    document.add_paragraph()


def _legal(text: str) -> str:
    return text.translate(_NOT_IN_XML)
