"""The frame: the navigation rail, the page in view, and the status bar."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QMainWindow

from engine.base.language import _
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.shell.menus import Menus
from gui.shell.places import Place
from gui.shell.workspace import Workspace
from gui.widgets.controls import called, label, panel, row
from gui.widgets.task_bar import TaskBar


class MainWindow(QMainWindow):
    def __init__(self, storage: Storage) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self.tasks.failed.connect(self._failed)
        self.workspace = Workspace(self, self.tasks, storage, self.say)
        self.navigator = self.workspace.navigator
        self._closing = QTimer(self, singleShot=True, interval=100)
        self._closing.timeout.connect(self.close)
        self.rail = called(_("Places"), QListWidget())
        self.rail.setProperty("look", "rail")
        self.rail.addItems([place.title for place in Place])
        self.rail.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rail.setFixedWidth(max(self.fontMetrics().horizontalAdvance(place.title) for place in Place) * 6 // 5 + 48)
        self.rail.currentRowChanged.connect(lambda number: self.navigator.go(list(Place)[number]))
        layout = row(self.rail, (self.navigator, 1))
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.task_bar, self.status = TaskBar(self.tasks), label(look="muted", wrap=False)
        self.status.setMinimumWidth(1)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.task_bar)
        self.statusBar().setMinimumHeight(self.fontMetrics().height() + 14)
        self.statusBar().setContentsMargins(8, 0, 0, 0)
        self.menus = Menus(self, self.workspace)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - QSize(40, 60)).boundedTo(QSize(1320, 860)))
        self.workspace.documents.changed.connect(self.refresh)
        self.navigator.moved.connect(self.refresh)
        self.navigator.go(Place.START)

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
                    if self.navigator.available(place)
                    else Qt.ItemFlag.NoItemFlags
                )
                item.setHidden(place == Place.IMPORT and not self.navigator.available(place))
            self.rail.setCurrentRow(list(Place).index(self.navigator.place))
        document = self.workspace.current()
        # Qt takes [*] as the place for its own mark of unsaved work.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Heed" if document else "Heed[*]")
        self.setWindowModified(bool(document and document.unsaved))
        self.menus.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.workspace.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        workspace = self.workspace
        if self.tasks.saving():
            self.say(_("Heed will close when it has finished saving."))
            self._closing.start()
            event.ignore()
            return
        self._closing.stop()
        if not (workspace.wizards.may_close() and workspace.studies.may_close(list(workspace.documents))):
            event.ignore()
            return
        self.tasks.close()
        workspace.documents.recovery.close()
        event.accept()
