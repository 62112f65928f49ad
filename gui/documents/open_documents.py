"""The documents that are open: at most one of each kind."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QObject, Signal

from gui.documents.document import Document
from gui.documents.recovery import Recovery


class OpenDocuments(QObject):
    changed = Signal()
    replaced = Signal(str)
    """The document with this suffix is another one, or holds other data."""

    def __init__(self, recovery: Recovery) -> None:
        super().__init__(recovery)
        self.recovery = recovery
        self._by_suffix: dict[str, Document] = {}

    def __iter__(self) -> Iterator[Document]:
        return iter(list(self._by_suffix.values()))

    def get(self, suffix: str) -> Any:
        """The open document that saves under this suffix, or None."""
        return self._by_suffix.get(suffix)

    def put(self, document: Document) -> None:
        """In place of the one of its kind, whose unsaved work is lost."""
        suffix = document.suffix
        if old := self.get(suffix):
            old.stop_tasks()
            old.deleteLater()
        self._by_suffix[suffix] = document
        document.changed.connect(self.changed)
        document.undo.indexChanged.connect(self.changed)
        document.replaced.connect(lambda: self.replaced.emit(suffix))
        self.recovery.watch(document)
        self.replaced.emit(suffix)
