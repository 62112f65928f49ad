"""A walk through every screen: the window's part of the self-test."""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QTabWidget

from engine.base.language import current_language, languages, set_language
from engine.base.worker import in_worker_if
from engine.cli.job_checks import require
from engine.reports.document import Report
from gui.base import dialogs, idle_queue
from gui.base.application import application
from gui.base.storage import Storage
from gui.shell.main_window import MainWindow
from gui.shell.places import Place
from gui.widgets.report_printer import print_report
from resources import EXAMPLE_SURVEY, EXAMPLE_TEST


def settle(window: MainWindow) -> None:
    """Let every task, and whatever it sets off, finish."""
    for _round in range(3):
        QApplication.processEvents()
        while window.tasks.busy() or idle_queue.waiting:
            time.sleep(0.002)
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def screens(window: MainWindow, survey: Path = EXAMPLE_SURVEY, test: Path = EXAMPLE_TEST) -> Iterator[str]:
    """Walk through every screen as a user would, yielding a name at each."""

    def visit(place: Place, name: str) -> Iterator[str]:
        settle(window)
        require(window.navigator.place == place, f"{name} did not open")
        outer = window.navigator.page(place).findChild(QTabWidget)
        for number in range(outer.count() if outer else 1):
            inner = None
            if outer:
                if not (outer.isTabEnabled(number) and outer.isTabVisible(number)):
                    continue
                outer.setCurrentIndex(number)
                inner = outer.currentWidget().findChild(QTabWidget)
            for below in range(inner.count() if inner else 1):
                if inner:
                    inner.setCurrentIndex(below)
                settle(window)
                yield f"{name}-{number + 1}" + (f"-{below + 1}" if inner else "")

    def through_wizard(path: Path, place: Place, name: str) -> Iterator[str]:
        window.navigator.go(place)
        window.workspace.open([path])
        yield from visit(Place.IMPORT, name)
        window.navigator.page(Place.IMPORT).wizard.finish_button.click()
        settle(window)

    yield from visit(Place.START, "start")
    yield from through_wizard(survey, Place.START, "import")
    for place in window.workspace.surveys.places:
        window.navigator.go(place)
        yield from visit(place, place.value)
    yield from through_wizard(survey, Place.MODELS, "import-training")
    window.navigator.page(Place.MODELS).surveys.train_button.click()
    yield from visit(Place.MODELS, "models")
    yield from through_wizard(test, Place.TIMED, "import-test")
    yield from visit(Place.TIMED, "timed")
    window.navigator.go(Place.SIMULATION)
    simulation = window.navigator.page(Place.SIMULATION)
    simulation.study.choose(2)
    simulation.numbers["replications"].setValue(1)
    simulation.numbers["people"].setValue(500)
    simulation.run_button.click()
    yield from visit(Place.SIMULATION, "simulation")
    require(simulation.simulation, "the simulation gave nothing")


def tour(folder: Path) -> str:
    """In the user's language every screen, and in each other one the screens of a survey."""
    application(headless=True)
    own = current_language()
    drawn = _tour(folder / "window", screens)
    try:
        for language in sorted(set(languages()) - {own}):
            set_language(language)
            drawn += _tour(folder / f"window-{language}", _survey_screens)
    finally:
        set_language(own)
    # The window leaves its reports to a worker process, which a packaged app starts in a way of its own.
    pdf = in_worker_if(True, print_report, Report("Heed", "", []), ".pdf", lambda _share: None)
    require(pdf.startswith(b"%PDF"), "the worker process printed nothing")
    return str(drawn)


def _survey_screens(window: MainWindow) -> Iterator[str]:
    return takewhile(lambda name: not name.startswith("import-training"), screens(window))


def _tour(folder: Path, walk: Callable[[MainWindow], Iterator[str]]) -> int:
    window = MainWindow(Storage(folder))
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    errors: list[BaseException] = []
    show_error, hook = dialogs.show_error, sys.excepthook
    # An error would otherwise wait in a box that nobody can see.
    dialogs.show_error, sys.excepthook = (
        (lambda parent, error: errors.append(error)),
        (lambda _kind, error, _trace: errors.append(error)),
    )
    try:
        window.show()
        drawn = sum(not window.grab().isNull() for _name in walk(window))
        window.menus.show_guide("guide.md", Place.RESULTS.guide_heading)
        require(window.menus.guide and "Heed" in window.menus.guide.browser.toPlainText(), "the guide is missing")
    finally:
        window.close()
        dialogs.show_error, sys.excepthook = show_error, hook
        if errors:
            raise errors[0]
    return drawn
