"""The frame: the navigation rail, the page in view, and the status bar."""

from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from engine.base.language import _
from gui.base import dialogs, theme
from gui.base.application import application, use_language
from gui.base.icons import recolour_buttons
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.shell.layout_memory import LayoutMemory
from gui.shell.menus import Menus
from gui.shell.places import Place
from gui.shell.rail import Rail
from gui.shell.workspace import Workspace
from gui.widgets.controls import label, panel, row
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
        self.rail = Rail(self.navigator)
        layout = row(self.rail, (self.navigator, 1))
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.task_bar, self.status = TaskBar(self.tasks), label(look="muted", wrap=False)
        self.status.setMinimumWidth(1)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.task_bar)
        self.statusBar().setMinimumHeight(self.fontMetrics().height() + 10)
        self.statusBar().setContentsMargins(8, 0, 0, 0)
        self.menus = Menus(self, self.workspace, self.choose_language)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - QSize(40, 60)).boundedTo(QSize(1320, 860)))
        self._layout_memory = LayoutMemory(self, storage)
        self.navigator.built.connect(self._layout_memory.follow)
        self._rewording = QTimer(self, singleShot=True, interval=100)
        self._rewording.timeout.connect(self._reword)
        theme.notifier().changed.connect(self._recolour)
        self.workspace.documents.changed.connect(self.refresh)
        self.navigator.moved.connect(self.refresh)
        self.navigator.go(Place.START)

    def say(self, message: str) -> None:
        self.status.setText(message)

    def choose_language(self, code: str) -> None:
        """An empty `code` follows the system."""
        self.workspace.storage.set("language", code)
        self._rewording.start()

    def _reword(self) -> None:
        """Everything that shows words is built again. Work under way reports to its page, so it may finish first."""
        if self.tasks.busy() or QApplication.activeModalWidget():
            self._rewording.start()
            return
        use_language(application(), self.workspace.storage.get("language"))
        self.say("")
        self.menus.build()
        self.workspace.wizards.rebuild()
        self.navigator.rebuild()

    def _recolour(self) -> None:
        self.rail.refresh()
        recolour_buttons(self)

    def _failed(self, error: Exception) -> None:
        self._closing.stop()  # The user will want to save again.
        self.say("")  # An earlier "Saved" must not stand beside this.
        dialogs.show_error(self, error)

    def refresh(self) -> None:
        self.rail.refresh()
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
        self._layout_memory.save()
        self.tasks.close()
        workspace.documents.recovery.close()
        event.accept()
