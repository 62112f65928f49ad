"""The frame: the navigation rail, the page in view, and the status bar."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QMainWindow, QStackedWidget, QWidget

from engine.base.language import _
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.shell.files import Documents
from gui.shell.menus import Menus
from gui.shell.places import SURVEY_PLACES, Place
from gui.widgets.controls import called, label, panel, row
from gui.widgets.task_bar import TaskBar

if TYPE_CHECKING:
    from gui.wizard.frame import Wizard


class MainWindow(QMainWindow):
    def __init__(self, storage: Storage) -> None:
        super().__init__()
        self.storage = storage
        self.tasks = Tasks(self)
        self.tasks.failed.connect(self._failed)
        self.documents = Documents(self)
        self.place = self._before_wizard = Place.START
        self._pages: dict[Place, QWidget] = {}
        # A closed page holds its file's data in a cycle, and the collector does not know how large that is.
        self._sweep = QTimer(self, singleShot=True, interval=300)
        self._sweep.timeout.connect(gc.collect)
        self._closing = QTimer(self, singleShot=True, interval=100)
        self._closing.timeout.connect(self.close)
        self._stack = QStackedWidget()
        self._stack.addWidget(QWidget())
        self._stack.setContentsMargins(18, 14, 18, 8)
        self.rail = called(_("Places"), QListWidget())
        self.rail.setProperty("look", "rail")
        self.rail.addItems([place.title for place in Place])
        self.rail.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rail.setFixedWidth(max(self.fontMetrics().horizontalAdvance(place.title) for place in Place) * 6 // 5 + 48)
        self.rail.currentRowChanged.connect(lambda number: self.go(list(Place)[number]))
        layout = row(self.rail, (self._stack, 1))
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.task_bar, self.status = TaskBar(self.tasks), label(look="muted", wrap=False)
        self.status.setMinimumWidth(1)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.task_bar)
        self.statusBar().setMinimumHeight(self.fontMetrics().height() + 14)
        self.statusBar().setContentsMargins(8, 0, 0, 0)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - QSize(40, 60)).boundedTo(QSize(1320, 860)))
        self.documents.changed.connect(self.refresh)
        self.go(Place.START)

    def page(self, place: Place) -> Any:
        if place not in self._pages:
            self._pages[place] = place.build(self)
            self._stack.addWidget(self._pages[place])
        return self._pages[place]

    def available(self, place: Place) -> bool:
        if place == Place.IMPORT:
            return place in self._pages
        return self.documents.survey is not None or place not in SURVEY_PLACES

    def go(self, place: Place) -> None:
        if self.available(place):
            self.place = place
            self._stack.setCurrentWidget(self.page(place))
        self.refresh()

    def discard(self, *places: Place) -> None:
        for place in places:
            if page := self._pages.pop(place, None):
                if page is self._stack.currentWidget():  # Or Qt would show another page, and set it to work.
                    self._stack.setCurrentIndex(0)
                self._stack.removeWidget(page)
                page.deleteLater()
                self._sweep.start()

    def begin_wizard(self, wizard: Wizard) -> None:
        if self.place != Place.IMPORT:
            self._before_wizard = self.place
        self.discard(Place.IMPORT)
        self._pages[Place.IMPORT] = wizard
        self._stack.addWidget(wizard)
        self.go(Place.IMPORT)
        wizard.finish_button.setFocus()

    def end_wizard(self, then: Place | None = None) -> None:
        self.discard(Place.IMPORT)
        self.go(then or (self._before_wizard if self.available(self._before_wizard) else Place.START))

    def say(self, message: str) -> None:
        self.status.setText(message)

    def _failed(self, error: Exception) -> None:
        self._closing.stop()  # The user will want to save again.
        self.say("")  # An earlier "Saved" must not stand beside this.
        dialogs.show_error(self, error)

    def refresh(self) -> None:
        with QSignalBlocker(self.rail):
            for number, place in enumerate(Place):
                item = self.rail.item(number)
                item.setFlags(
                    Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled
                    if self.available(place)
                    else Qt.ItemFlag.NoItemFlags
                )
                item.setHidden(place == Place.IMPORT and not self.available(place))
            self.rail.setCurrentRow(list(Place).index(self.place))
        session = self.documents.current()
        # Qt takes [*] as the place for its own mark of unsaved work.
        self.setWindowTitle(f"{session.name.replace('[*]', '[*][*]')}[*] – Heed" if session else "Heed[*]")
        self.setWindowModified(bool(session and session.unsaved))
        self.menus.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.documents.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.tasks.saving():
            self.say(_("Heed will close when it has finished saving."))
            self._closing.start()
            event.ignore()
            return
        self._closing.stop()
        if not self.documents.settle(self.documents.sessions()):
            event.ignore()
            return
        self.tasks.close()
        self.documents.recovery.close()
        event.accept()
