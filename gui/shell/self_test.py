"""The window's part of the self-test, and running the whole of it from the Help menu."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QTabWidget

from engine.base.language import _, current_language
from engine.base.progress import Progress
from engine.base.worker import in_worker_if
from engine.cli.job_checks import require
from engine.reports.document import Report
from gui.base import dialogs, idle_queue
from gui.base.storage import Storage
from gui.shell.app import application
from gui.shell.main_window import MainWindow
from gui.shell.places import SURVEY_PLACES, Place
from gui.widgets.report_printer import print_report
from resources import EXAMPLE_SURVEY, EXAMPLE_TEST, FOLDER

_EXPECTED_SECONDS = 30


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
        require(window.place == place, f"{name} did not open")
        outer = window.page(place).findChild(QTabWidget)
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
        window.go(place)
        window.documents.open_files([path])
        yield from visit(Place.IMPORT, name)
        window.page(Place.IMPORT).finish_button.click()
        settle(window)

    yield from visit(Place.START, "start")
    yield from through_wizard(survey, Place.START, "import")
    for place in SURVEY_PLACES:
        window.go(place)
        yield from visit(place, place.value)
    yield from through_wizard(survey, Place.MODELS, "import-training")
    window.page(Place.MODELS).surveys.train_button.click()
    yield from visit(Place.MODELS, "models")
    yield from through_wizard(test, Place.TIMED, "import-test")
    yield from visit(Place.TIMED, "timed")
    window.go(Place.SIMULATION)
    simulation = window.page(Place.SIMULATION)
    simulation.study.choose(2)
    simulation.numbers["replications"].setValue(1)
    simulation.numbers["people"].setValue(500)
    simulation.run_button.click()
    yield from visit(Place.SIMULATION, "simulation")
    require(simulation.simulation, "the simulation gave nothing")


def tour(folder: Path) -> str:
    application(headless=True)
    window = MainWindow(Storage(folder / "window"))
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
        drawn = sum(not window.grab().isNull() for _name in screens(window))
        # The window leaves its reports to a worker process, which a packaged app starts in a way of its own.
        pdf = in_worker_if(True, print_report, Report("Heed", "", []), False, lambda _share: None)
        require(pdf.startswith(b"%PDF"), "the worker process printed nothing")
        window.menus.show_guide("guide.md", "Results")
        require(window.menus.guide and "threshold" in window.menus.guide.browser.toPlainText(), "the guide is missing")
    finally:
        window.close()
        dialogs.show_error, sys.excepthook = show_error, hook
        if errors:
            raise errors[0]
    return str(drawn)


def run_in_background(window: MainWindow) -> None:
    """In a process of its own, so that it tests a fresh start and cannot touch the user's work."""
    if getattr(sys, "frozen", False):
        command = [str(Path(sys.executable).with_name("heed.exe")) if sys.platform == "win32" else sys.executable]
    else:
        command = [sys.executable, str(FOLDER.parent / "main.py")]

    def work(progress: Progress) -> str:
        environment = os.environ | {"HEED_LANGUAGE": current_language()}
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            [*command, "self-test"], env=environment, creationflags=flags, encoding="utf-8", errors="replace", **streams
        ) as process:  # type: ignore[call-overload]
            began = time.monotonic()
            try:
                while True:
                    progress(1 - 0.5 ** (3 * (time.monotonic() - began) / _EXPECTED_SECONDS))
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        return str(process.communicate(timeout=0.1)[0])
            finally:
                process.kill()

    window.tasks.run(_("Testing Heed…"), work, lambda report: dialogs.tell(window, report), "self-test")
