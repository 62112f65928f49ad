"""The user guide, from the docs that ship with Heed."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from engine.base.language import _, current_language
from gui.widgets.controls import STRETCH, button, called, column, row
from resources import DOCS

_PICTURE_WIDTH = 760


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Heed user guide"))
        self.browser = called(_("Heed user guide"), QTextBrowser(openLinks=False))
        self.browser.anchorClicked.connect(self._follow)
        home = button(_("User guide"), lambda: self.open_at("guide.md"))
        self.setLayout(layout := column(self.browser, row(home, STRETCH, button(_("Close"), self.close))))
        layout.setContentsMargins(10, 10, 10, 10)
        self.resize(_PICTURE_WIDTH + 90, 660)

    def open_at(self, page: str, heading: str = "") -> None:
        """In the user's language, where the page has been translated."""
        document, translated = self.browser.document(), (DOCS / page).with_suffix(f".{current_language()}.md")
        self.browser.setMarkdown((translated if translated.is_file() else DOCS / page).read_text("utf-8"))
        document.setDocumentMargin(18)
        for path in (DOCS / "images").glob("*.png"):
            pixels = round(_PICTURE_WIDTH * self.devicePixelRatio())
            image = QImage(str(path)).scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(self.devicePixelRatio())
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"images/{path.name}"), image)
        document.markContentsDirty(0, document.characterCount())
        self.show()
        self.raise_()
        block = document.begin()
        while block.isValid() and not (block.blockFormat().headingLevel() and block.text().lower() == heading.lower()):
            block = block.next()
        if block.isValid():
            self.browser.setTextCursor(QTextCursor(block))
            self.browser.verticalScrollBar().setValue(round(document.documentLayout().blockBoundingRect(block).top()))

    def _follow(self, link: QUrl) -> None:
        """Only to another page of the guide: Heed opens nothing on the web."""
        if link.isRelative() and link.path().endswith(".md") and (DOCS / link.path()).is_file():
            self.open_at(link.path(), link.fragment().replace("-", " "))
