import re

import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QTextDocument

from engine.base.progress import unwatched
from engine.reports.document import Paragraph, Report, Section, report_html
from engine.reports.survey.report import screening_report
from gui.widgets.report_printer import keep_headings_with_their_text, picture_png, print_report
from tests.samples import outcome_of


@pytest.fixture(scope="module")
def html(qapp):
    return report_html(screening_report(outcome_of()), picture_png, web=False)


@pytest.mark.parametrize("height", range(700, 1_100, 40))
def test_wherever_pages_break_all_text_is_laid_out_and_no_heading_is_left_at_the_foot(html, height):
    document = QTextDocument()
    document.setHtml(html)
    document.setPageSize(QSizeF(673, height))
    keep_headings_with_their_text(document, height)
    document.pageCount()
    block = document.begin()
    while block.isValid():
        assert block.layout().lineCount() or not block.text(), block.text()
        if block.blockFormat().headingLevel() == 2:
            assert document.documentLayout().blockBoundingRect(block).top() % height < height - 100
        block = block.next()


def copied_letters(text):
    """Those that the PDF's tables give for its glyphs."""
    pdf = print_report(Report("", "", [Section("", [Paragraph(text)])]), ".pdf", unwatched)
    tables = b"".join(re.findall(rb"beginbfrange.*?endbfrange", pdf, re.DOTALL))
    return {chr(int(code, 16)) for code in re.findall(rb"<(\w{4})>", tables)}


def test_letters_are_copied_from_a_pdf_without_ligatures(qapp):
    assert copied_letters("final effort") >= set("finaleffort")


def test_kanji_are_copied_from_a_pdf_as_kanji_and_not_as_radicals(qapp):
    letters = copied_letters("の人日長用目")
    if "の" not in letters:
        pytest.skip("There is no Japanese font.")
    assert letters >= set("人日長用目")
