"""The sizes of the window and its panes, kept between runs."""

from functools import partial

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from gui.base.storage import Storage

_WINDOW = "layout/window"


class LayoutMemory:
    def __init__(self, window: QWidget, storage: Storage) -> None:
        self._window, self._storage = window, storage
        self._changed: dict[str, QByteArray] = {}
        window.restoreGeometry(self._recalled(_WINDOW))

    def follow(self, page: QWidget) -> None:
        """Its panes take the sizes that the user last gave them."""
        for splitter in page.findChildren(QSplitter):
            if name := splitter.objectName():
                splitter.restoreState(self._recalled(key := f"layout/{name}"))
                splitter.splitterMoved.connect(partial(self._moved, key, splitter))

    def save(self) -> None:
        for key, state in (self._changed | {_WINDOW: self._window.saveGeometry()}).items():
            self._storage.set(key, bytes(state.toHex().data()).decode())

    def _moved(self, key: str, splitter: QSplitter, *_where: int) -> None:
        self._changed[key] = splitter.saveState()

    def _recalled(self, key: str) -> QByteArray:
        """Qt passes over a state that is empty or damaged."""
        return self._changed.get(key) or QByteArray.fromHex(self._storage.get(key).encode())
