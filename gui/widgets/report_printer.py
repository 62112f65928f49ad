"""Drawing a report's charts and printing its PDF."""

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)

from engine.base.progress import Progress, part
from engine.reports.charts import FlowChart
from engine.reports.document import CHART_SIZE, Picture, Report, report_html
from gui.base.application import application
from gui.widgets.flow_chart import flow_image
from gui.widgets.pdf_text import with_kanji
from gui.widgets.plot import chart_image, png_of

_FOOTER = 24
_ROOM_UNDER_HEADING = 170


def print_report(report: Report, suffix: str, progress: Progress) -> bytes:
    """A `Printer`. It needs the main thread, so the window has a worker process call it."""
    application(headless=True)
    if suffix == ".docx":
        from engine.reports.word import report_docx

        return report_docx(report, picture_png, progress)
    html = report_html(report, picture_png, web=suffix == ".html")
    return html.encode() if suffix == ".html" else _pdf(html, report.title, part(progress, 0.3, 1))


def picture_png(picture: Picture) -> bytes:
    if isinstance(picture, FlowChart):
        return png_of(flow_image(picture, CHART_SIZE[0]))
    return png_of(chart_image(picture, CHART_SIZE))


def _pdf(html: str, title: str, progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Heed")
    writer.setResolution(96)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(QPageSize.PageSizeId.A4),
            QPageLayout.Orientation.Portrait,
            QMarginsF(16, 16, 16, 12),
            QPageLayout.Unit.Millimeter,
        )
    )
    width, height = writer.width(), writer.height() - _FOOTER
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    font = document.defaultFont()
    font.setFeature(QFont.Tag("liga"), 0)  # Or "fi" is copied as one letter, which no search finds.
    document.setDefaultFont(font)
    document.setHtml(html.replace(" ± ", "&nbsp;±&nbsp;"))
    _lay_out(document, QSizeF(width, height))
    keep_headings_with_their_text(document, height)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(document.pageCount()):
            progress(page / document.pageCount())
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.restore()
            place = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(QRectF(0, height, width, _FOOTER), place, f"{page + 1} / {document.pageCount()}")
    return with_kanji(bytes(buffer.data().data()), document)


def _lay_out(document: QTextDocument, page: QSizeF) -> None:
    """Words are kept whole if the page has room. Free to break them, Qt cuts the last letter off a table's ids."""
    for wrapping in (QTextOption.WrapMode.WordWrap, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere):
        option = document.defaultTextOption()
        option.setWrapMode(wrapping)
        document.setDefaultTextOption(option)
        document.setPageSize(page)
        if document.size().width() <= page.width() + 1:
            return


def keep_headings_with_their_text(document: QTextDocument, height: int) -> None:
    def top(block: QTextBlock) -> float:
        return document.documentLayout().blockBoundingRect(block).top()

    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel() == 2 or block.text().endswith((":", "：")):
            needed = CHART_SIZE[1] + 50 if block.next().text() == "\ufffc" else _ROOM_UNDER_HEADING
            if top(block) % height > height - needed:
                style = block.blockFormat()
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                cursor = QTextCursor(block)
                cursor.beginEditBlock()
                cursor.setBlockFormat(style)
                # Left to itself, Qt lays out only part of what follows, and the rest is never drawn.
                document.markContentsDirty(0, document.characterCount())
                cursor.endEditBlock()
                document.pageCount()
        block = block.next()
