"""Opening and saving: the window has at most one survey and one timed test open."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from engine.base import suffixes
from engine.base.errors import HeedError, SourceChanged, SourceMissing
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from gui.base import dialogs
from gui.documents.document import Session
from gui.documents.recovery import Recovery
from gui.shell.places import SURVEY_PLACES, Place

if TYPE_CHECKING:
    from gui.documents.survey import SurveySession
    from gui.documents.timed import TimedSession
    from gui.shell.main_window import MainWindow


def data_files() -> str:
    return dialogs.kinds(_("Data files"), *suffixes.READABLE)


class Documents(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.survey: SurveySession | None = None
        self.test: TimedSession | None = None
        self.undo = QUndoStack(self)
        self.recovery = Recovery(window.storage.recovery, window.tasks)

    def sessions(self) -> list[Session]:
        return [session for session in (self.survey, self.test) if session]

    def current(self) -> Session | None:
        """The one that the menus act on."""
        return self.test if self._window.place == Place.TIMED else self.survey

    def choose_survey(self) -> None:
        offered = dialogs.kinds(_("Data files and studies"), *suffixes.READABLE, suffixes.STUDY, suffixes.TIMED_STUDY)
        self.open_files(dialogs.choose_files(self._window, _("Open a survey or study"), offered), Place.START)

    def choose_test(self) -> None:
        offered = dialogs.kinds(_("Data files and studies"), *suffixes.READABLE, suffixes.TIMED_STUDY)
        self.open_files(dialogs.choose_files(self._window, _("Open a timed test"), offered), Place.TIMED)

    def open_files(self, paths: list[Path], place: Place | None = None) -> None:
        """What a data file is taken for depends on the place where it was dropped."""
        window, place = self._window, place or self._window.place
        if not paths:
            return
        suffix = paths[0].suffix.lower()
        if suffix in (suffixes.STUDY, suffixes.TIMED_STUDY):
            self.open_study(paths[0])
        elif suffix == suffixes.MODEL:
            window.go(Place.MODELS)
            window.page(Place.MODELS).import_model(paths[0])
        elif place == Place.MODELS:
            window.page(Place.MODELS).surveys.add_files(paths)
        elif len(paths) > 1 or paths[0].is_dir():
            self.open_batch(paths)
        else:
            from gui.wizard.opening import open_survey_file, open_test_file

            (open_test_file if place == Place.TIMED else open_survey_file)(window, paths[0])

    def open_batch(self, paths: list[Path]) -> None:
        from gui.pages.batch.dialog import BatchDialog

        BatchDialog(self._window, paths).show()

    def open_study(self, path: Path, relinked: Path | None = None, accept_changed: bool = False) -> None:
        window, timed = self._window, path.suffix.lower() == suffixes.TIMED_STUDY
        recovered = path.parent == window.storage.recovery

        def work(progress: Progress) -> Any:
            from engine.reports.mapping import change_text
            from engine.study.study_file import open_study
            from engine.timed.study_file import open_timed_study

            if timed:
                return open_timed_study(path, relinked, accept_changed, progress)
            saved, changes = open_study(path, relinked, accept_changed, progress)
            return saved, [change_text(change) for change in changes]

        def done(opened: Any) -> None:
            from gui.documents.survey import SurveySession
            from gui.documents.timed import TimedSession

            session = TimedSession(window, *opened) if timed else SurveySession(window, *opened)
            session.path = None if recovered else path
            session.edits = int(recovered or relinked is not None or accept_changed)
            if self.adopt(session):
                if recovered:
                    path.replace(self.recovery.path_for(session))
                else:
                    window.storage.remember_study(path)

        def failed(error: Exception) -> None:
            if not isinstance(error, SourceMissing | SourceChanged):
                dialogs.show_error(window, error)
                return
            answers = [_("Score it again")] * isinstance(error, SourceChanged) + [_("Find the file…")]
            answer = dialogs.ask(window, str(error), answers)
            if answer == len(answers) - 1:
                for found in dialogs.choose_files(window, _("Find the study's data file"), data_files()):
                    self.open_study(path, found)
            elif answer is not None:
                self.open_study(path, relinked, accept_changed=True)

        window.tasks.run(_("Opening “{file}”…").format(file=path.name), work, done, "open", failed)

    def adopt(self, session: Any) -> bool:
        """Make a new session the open one of its kind, unless the user would rather keep the old."""
        timed = session.suffix == suffixes.TIMED_STUDY
        old = self.test if timed else self.survey
        if old and not self.settle([old]):
            session.deleteLater()
            return False
        for lane in ("refit",) if timed else ("rescore", "impact"):
            self._window.tasks.cancel(lane)
        self._window.discard(*((Place.TIMED,) if timed else SURVEY_PLACES))
        if old:
            old.deleteLater()
        if timed:
            self.test = session
        else:
            self.survey = session
            self.undo.clear()
        session.changed.connect(self.changed)
        self.recovery.watch(session)
        self._window.say("")
        self._window.end_wizard(Place.TIMED if timed else Place.RESULTS)
        return True

    def save(self, rename: bool = False) -> None:
        if (session := self.current()) and (path := self._target(session, rename)):
            save, done = session.saver(), partial(self._saved, session, path, session.edits)
            self._window.tasks.run(
                _("Saving “{file}”…").format(file=path.name), partial(save, path), lambda _none: done(), None
            )

    def settle(self, sessions: list[Session]) -> bool:
        """Ask about unsaved work. False if the user wants to go back to it, or it could not be saved."""
        for session in [session for session in sessions if session.unsaved]:
            question = _("Save your work on “{file}” as a study? Otherwise your settings, choices and notes are lost.")
            answer = dialogs.ask(self._window, question.format(file=session.name), [_("Save"), _("Don't save")])
            if answer == 1:
                continue
            if answer is None or (path := self._target(session, rename=False)) is None:
                return False
            try:
                session.saver()(path, unwatched)
            except HeedError as error:
                dialogs.show_error(self._window, error)
                return False
            self._saved(session, path, session.edits)
        return True

    def offer_recovery(self) -> None:
        for path in self.recovery.abandoned():
            answer = dialogs.ask(
                self._window,
                _("Heed did not close properly last time, and has your unsaved work."),
                [_("Recover it"), _("Discard it")],
            )
            if answer == 1:
                path.unlink(missing_ok=True)
                continue
            if answer == 0:
                self.open_study(path)
            return

    def _target(self, session: Session, rename: bool) -> Path | None:
        if session.path and not rename and session.path.parent.is_dir():
            return session.path
        return dialogs.choose_target(
            self._window, _("Save study"), session.path or session.beside_source(session.suffix), _("Heed study")
        )

    def _saved(self, session: Session, path: Path, edits: int) -> None:
        self._window.storage.remember_study(path)
        self._window.say(_("Saved “{file}”.").format(file=path))
        if session in self.sessions():
            session.path, session.saved_edits = path, edits
            session.changed.emit()
