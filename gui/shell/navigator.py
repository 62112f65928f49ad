"""The page in view. Each is built on the first visit, so that the first window is quick."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.base import interpreter
from gui.shell.places import Place

_SWEEP_MS = 300
"""Long enough for Qt to have deleted a closed page."""


@runtime_checkable
class HoldsResults(Protocol):
    """A page whose results are in no document, and so would go with it."""

    def take_over(self, earlier: Any) -> None: ...


class Navigator(QStackedWidget):
    moved = Signal()
    built = Signal(QWidget)

    def __init__(self, build: Callable[[Place], QWidget], available: Callable[[Place], bool]) -> None:
        super().__init__()
        self._build, self.available = build, available
        self._pages: dict[Place, QWidget] = {}
        self.place = self._before_wizard = Place.START
        self._sweep = QTimer(self, singleShot=True, interval=_SWEEP_MS)
        self._sweep.timeout.connect(interpreter.free_closed_files)
        self.addWidget(QWidget())  # Shown for a moment when the page in view is discarded.
        self.setContentsMargins(16, 10, 16, 2)

    def page(self, place: Place) -> Any:
        if place not in self._pages:
            self._pages[place] = self._build(place)
            self.addWidget(self._pages[place])
            self.built.emit(self._pages[place])
        return self._pages[place]

    def go(self, place: Place) -> None:
        if self.available(place):
            if self.place != Place.IMPORT:
                self._before_wizard = self.place
            self.place = place
            self.setCurrentWidget(self.page(place))
        self.moved.emit()

    def leave_wizard(self) -> None:
        self._sweep.start()
        self.go(self._before_wizard if self.place == Place.IMPORT else self.place)

    def rebuild(self) -> None:
        """The wizard's host stays, and rebuilds its own wizard."""
        old = {place: page for place, page in self._pages.items() if place != Place.IMPORT}
        self.discard(*old)
        for place, page in old.items():
            if isinstance(page, HoldsResults):
                self.page(place).take_over(page)
        self.go(self.place)

    def discard(self, *places: Place) -> None:
        for place in places:
            if page := self._pages.pop(place, None):
                if page is self.currentWidget():  # Or Qt would show another page, and set it to work.
                    self.setCurrentIndex(0)
                self.removeWidget(page)
                page.deleteLater()
                self._sweep.start()
