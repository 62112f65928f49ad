import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QTextDocument

from engine.reports.document import report_html
from engine.reports.survey.report import screening_report
from gui.widgets.report_printer import keep_headings_with_their_text, picture_png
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
