"""Opening, saving and recovering the study files of every kind of document, with the questions that this needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from engine.base.errors import HeedError, SourceChanged, SourceMissing
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import OPENING, Tasks
from gui.documents.document import Document
from gui.documents.open_documents import OpenDocuments
from gui.shell.places import Place
from gui.widgets.saver import Saver


class Commands(Protocol):
    """What every kind of document offers."""

    def open_data(self, path: Path, /) -> None: ...
    def read_study(self, path: Path, relinked: Path | None, accept_changed: bool, progress: Progress, /) -> Any: ...
    def document_of(self, opened: Any, /) -> Document: ...
    def remap(self, document: Any, /) -> None: ...
    def export(self, document: Any, /) -> Any: ...
    def report(self, document: Any, /) -> Any: ...


@dataclass(frozen=True)
class DocumentKind:
    suffix: str
    places: tuple[Place, ...]
    """Those that show it. It opens at the first."""
    commands: Callable[[], Commands]


class Studies:
    def __init__(self, parent: QWidget, tasks: Tasks, storage: Storage, saver: Saver, documents: OpenDocuments) -> None:
        self._parent, self._tasks, self._storage, self._saver = parent, tasks, storage, saver
        self._documents = documents

    def open(self, kind: DocumentKind, path: Path, relinked: Path | None = None, accept_changed: bool = False) -> None:
        recovered, commands = path.parent == self._storage.recovery, kind.commands()

        def done(opened: Any) -> None:
            document = commands.document_of(opened)
            document.path = None if recovered else path
            document.edits = int(recovered or relinked is not None or accept_changed)
            if not self.adopt(document):
                return
            if recovered:
                path.replace(self._documents.recovery.path_for(document))
            else:
                self._storage.remember_study(path)

        def failed(error: Exception) -> None:
            if not isinstance(error, SourceMissing | SourceChanged):
                dialogs.show_error(self._parent, error)
                return
            find = _("Find the file…")
            answers = [_("Update the study"), find] if isinstance(error, SourceChanged) else [find]
            if (answer := dialogs.ask(self._parent, str(error), answers)) is None:
                return
            if answers[answer] != find:
                self.open(kind, path, relinked, accept_changed=True)
                return
            for found in dialogs.choose_files(self._parent, _("Find the study's data file"), dialogs.data_files()):
                self.open(kind, path, found)

        work = partial(commands.read_study, path, relinked, accept_changed)
        self._tasks.run(_("Opening “{file}”…").format(file=path.name), work, done, OPENING, failed)

    def adopt(self, document: Document) -> bool:
        """Make a new document the open one of its kind, unless the user would rather keep the old."""
        old = self._documents.get(document.suffix)
        if old and not self.may_close([old]):
            document.deleteLater()
            return False
        self._documents.put(document)
        return True

    def save(self, document: Document, rename: bool = False) -> None:
        if path := self._target(document, rename):
            self._saver.save_file(
                path, partial(document.saver(), path), partial(self._saved, document, path, document.edits)
            )

    def may_close(self, documents: list[Document]) -> bool:
        """Asks about unsaved work. False if the user wants to go back to it, or it could not be saved."""
        question = _(
            "Save your work on “{file}”? Otherwise your latest settings, choices and notes are lost, "
            "and so is the record of any list made for the vendor since."
        )
        for document in [document for document in documents if document.unsaved]:
            answer = dialogs.ask(self._parent, question.format(file=document.name), [_("Save"), _("Don't save")])
            if answer == 1:
                continue
            if answer is None or (path := self._target(document, rename=False)) is None:
                return False
            try:
                document.saver()(path, unwatched)
            except HeedError as error:
                dialogs.show_error(self._parent, error)
                return False
            self._saved(document, path, document.edits)
        return True

    def wanted_recovery(self) -> Path | None:
        """A file that a crash left, if the user wants it back."""
        question = _("Heed did not close properly last time, and has your unsaved work.")
        for path in self._documents.recovery.abandoned():
            answer = dialogs.ask(self._parent, question, [_("Recover it"), _("Discard it")])
            if answer != 1:
                return path if answer == 0 else None
            path.unlink(missing_ok=True)
        return None

    def _target(self, document: Document, rename: bool) -> Path | None:
        if document.path and not rename and document.path.parent.is_dir():
            return document.path
        suggestion = document.path or document.beside_data(document.suffix)
        return dialogs.choose_target(self._parent, _("Save study"), suggestion, _("Heed study"))

    def _saved(self, document: Document, path: Path, edits: int) -> None:
        self._storage.remember_study(path)
        if document in self._documents:
            document.saved(path, edits)
