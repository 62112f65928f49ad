"""From a file to a wizard. The engine is first imported on the worker, so the window never waits for it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.base.errors import WrongEncoding
from engine.base.language import _
from engine.base.progress import Progress
from gui.base import dialogs
from gui.shell.places import Place

if TYPE_CHECKING:
    from engine.tables.table import Reading
    from gui.shell.main_window import MainWindow
    from gui.wizard.frame import Wizard


def open_in_wizard(
    window: MainWindow,
    path: Path,
    reading: Reading | None,
    read: Callable[[Reading | None, Progress], Any],
    build: Callable[[Any], Wizard],
) -> None:
    def failed(error: Exception) -> None:
        from engine.tables.read_text import ENCODINGS
        from engine.tables.table import Reading

        if not isinstance(error, WrongEncoding) or reading is not None:
            dialogs.show_error(window, error)
        elif dialogs.ask(window, str(error), [_("Choose an encoding…")]) == 0 and (
            name := dialogs.choose_from(window, _("Encoding"), list(ENCODINGS))
        ):
            open_in_wizard(window, path, Reading(encoding=name), read, build)
        if window.available(Place.IMPORT):
            window.page(Place.IMPORT).refresh()

    window.say("")
    name = _("Opening “{file}”…").format(file=path.name)
    window.tasks.run(
        name, lambda progress: read(reading, progress), lambda draft: window.begin_wizard(build(draft)), "open", failed
    )


def open_survey_file(window: MainWindow, path: Path) -> None:
    def read(reading: Reading | None, progress: Progress) -> Any:
        import gui.pages.results.page  # noqa: F401
        from gui.wizard.survey_wizard import SurveyDraft

        return SurveyDraft.read(path, None, reading, progress)

    def build(draft: Any) -> Wizard:
        from gui.documents.survey import start_survey
        from gui.wizard.survey_wizard import SurveyWizard

        return SurveyWizard(window, draft, start_survey)

    open_in_wizard(window, path, None, read, build)


def open_test_file(window: MainWindow, path: Path) -> None:
    def read(reading: Reading | None, progress: Progress) -> Any:
        from gui.wizard.timed_wizard import TimedDraft

        return TimedDraft.read(path, reading, progress)

    def build(draft: Any) -> Wizard:
        from gui.documents.timed import start_test
        from gui.wizard.timed_wizard import TimedWizard

        return TimedWizard(window, draft, start_test)

    open_in_wizard(window, path, None, read, build)
