"""What a user waits for in the window, by size. Run it on a Linux screen, or under xvfb-run."""

import multiprocessing
import os
import re
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabWidget

from engine.detector.model import Method, bundled_model
from engine.plan.plan import Action
from gui.base import dialogs
from gui.base.application import application
from gui.base.storage import Storage
from gui.base.tasks import Task
from gui.shell.app import preload
from gui.shell.main_window import MainWindow
from gui.shell.places import Place
from gui.shell.tour import settle
from tests.benchmarks.inputs import SIZES, folder, grown_file, opened_files, size_name, suits, survey_file, timed_test
from tests.benchmarks.measuring import seconds, show, show_by_size, time_and_memory

TYPICAL = (1_500, 120)


@dataclass
class Measured:
    seconds: float
    megabytes: float
    stall: float
    """The longest gap between the ticks of a fast timer: how long the window did not answer."""
    cancel: float
    """The longest that a task on show went without looking for Cancel."""


class Gaps:
    def __init__(self):
        self.longest, self.last = 0.0, time.perf_counter()

    def tick(self):
        now = time.perf_counter()
        self.longest, self.last = max(self.longest, now - self.last), now


def measure(window, start):
    looks, run_task, look = {}, Task.run, Task._progress

    def watched_run(task):
        looks[task] = Gaps()
        run_task(task)
        looks[task].tick()

    def watched_look(task, share):
        looks[task].tick()
        look(task, share)

    Path("/proc/self/clear_refs").write_text("5")  # Starts the peak afresh.
    stalls, timer = Gaps(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(stalls.tick)
    timer.start()
    with mock.patch.multiple(Task, run=watched_run, _progress=watched_look):
        elapsed = seconds(lambda: (start(), settle(window)))
    stalls.tick()
    timer.stop()
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    return Measured(elapsed, peak, stalls.longest, max((g.longest for t, g in looks.items() if t.label), default=0))


def jobs(window, size, files, grown, checked, test, out):
    """Each job's name and what starts it, in an order in which a user could do them."""
    workspace = window.workspace

    def command(kind, name):
        return lambda: getattr(kind.commands(), name)(workspace.documents.get(kind.suffix))

    def finish():
        window.workspace.wizards.wizard.finish_button.click()

    def through_wizard(path, place):
        window.navigator.go(place)
        settle(window)
        workspace.open([path])
        settle(window)
        finish()

    def every_tab(place):
        window.navigator.go(place)
        for tabs in reversed(window.navigator.page(place).findChildren(QTabWidget)):
            for number in filter(tabs.isTabVisible, range(tabs.count())):
                settle(window)
                tabs.setCurrentIndex(number)

    def save(offer, suffix, *extras):
        (target := out.with_suffix(suffix)).unlink(missing_ok=True)
        dialog = offer()
        settle(window)
        dialog.format.show_value(suffix)
        for extra in extras:
            dialog.extras[extra].setChecked(True)
        dialog.save_button.click()
        while not target.exists():
            settle(window)

    def train(method):
        window.navigator.page(Place.MODELS).surveys.method.choose(method)
        window.navigator.page(Place.MODELS).surveys.train_button.click()

    def simulate():
        page = window.navigator.page(Place.SIMULATION)
        page.study.choose(2)
        for name, value in zip(("people", "items", "replications"), (*size, 1), strict=True):
            page.numbers[name].setValue(value)
        page.lists["correlations"].setText("0.5")
        page.lists["difficulties"].setText("0")
        page.run_button.click()

    yield "Drop to results", partial(through_wizard, files["CSV"], Place.START)
    for name, path in files.items():
        yield f"Open {name}", partial(workspace.open, [path], workspace.surveys)
    yield "Every wizard step", partial(every_tab, Place.IMPORT)
    yield "Score, default", finish
    yield "Every results tab", partial(every_tab, Place.RESULTS)
    yield "Respondent", partial(window.navigator.go, Place.RESPONDENT)
    yield "Impact", partial(every_tab, Place.IMPACT)
    for kind in ("csv", "xlsx", "sav", "dta"):
        if suits(kind, *size):
            yield f"Export {kind}", partial(save, command(workspace.surveys, "export"), f".{kind}")
    yield "Export csv with indices", partial(save, command(workspace.surveys, "export"), ".csv", "indices")
    for kind in ("pdf", "docx", "html"):
        yield f"Report {kind}", partial(save, command(workspace.surveys, "report"), f".{kind}")
    if suits("named-report", *size):
        yield "Report pdf, listing people", partial(save, command(workspace.surveys, "report"), ".pdf", "identify")
    yield "Save study", lambda: (workspace.current().choose([0], True), workspace.save())
    yield "Open study", partial(workspace.open, [out.with_suffix(".heedstudy")])
    updater = workspace.surveys.commands().updater
    yield "Update", lambda: updater.update(workspace.current(), grown)
    yield "Fieldwork", partial(every_tab, Place.FIELDWORK)
    yield "Score, paper", lambda: workspace.current().use_model(partial(bundled_model, Method.PAPER))
    yield "Add to training", partial(through_wizard, checked, Place.MODELS)
    yield "Train, default", partial(train, Method.DEFAULT)
    if suits("train-paper", *size):
        yield "Train, paper", partial(train, Method.PAPER)
    yield "Every models tab", lambda: every_tab(Place.MODELS)
    if test:
        yield "Open a timed test", partial(workspace.open, [test], workspace.tests)
        yield "Fit its models", finish
        yield "Every timed tab", partial(every_tab, Place.TIMED)
        yield "Its report", partial(save, command(workspace.tests, "report"), ".pdf")
        yield "Simulate, one replication", lambda: (window.navigator.go(Place.SIMULATION), settle(window), simulate())


def fail(_parent, error):
    raise SystemExit(repr(error))


def session(size, files, grown, checked, test, out):
    """One user's sitting: every job's figures, and the median times of a slider step and a change of action."""
    app = application()
    dialogs.ask, dialogs.show_error = lambda *_: 1, fail
    dialogs.choose_target = lambda _parent, _title, name, _kind: out.with_suffix(name.suffix)
    window = MainWindow(Storage(out.with_name(f"heed-{os.getpid()}")))
    window.show()
    preload(window)
    settle(window)
    found = {}
    for name, start in jobs(window, size, files, grown, checked, test, out):
        found[name] = measure(window, start)
        if name == "Score, default":
            results = window.navigator.page(Place.RESULTS)
            results.tabs.setCurrentIndex(0)
            results.plan.flow.choose("inattentive")
            settle(window)
            slider = results.rule.detector.levels.slider
            moves = [seconds(lambda n=n, s=slider: (s.setValue(n), app.processEvents())) for n in range(200, 600, 5)]
            results.rule.detector.levels.buttons["moderate"].click()
            action = results.rule.action
            changes = [
                seconds(lambda a=chosen, box=action: (box.choose(a), app.processEvents()))
                for chosen in [Action.OFF, Action.REMOVE] * 10
            ]
    window.close()
    return found, [float(np.median(times)) for times in (moves, changes)]


def run(sizes=(SIZES[0], TYPICAL, *SIZES[1:])):
    sessions = {}
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As main.py does.
    for size in sizes:
        test = timed_test(*size)[0] if suits("test", *size) else None
        given = (size, opened_files(*size), grown_file(*size), survey_file(*size, "checked"), test, folder() / "out")
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            sessions[size_name(size)] = fresh.submit(session, *given).result()
    tables = {
        "seconds (peak MB)": lambda job: time_and_memory(job.seconds, job.megabytes),
        "longest stall / longest wait for Cancel, ms": lambda job: f"{1000 * job.stall:.0f} / {1000 * job.cancel:.0f}",
    }
    for title, cell in tables.items():
        columns = {size: {name: cell(job) for name, job in found.items()} for size, (found, _) in sessions.items()}
        show_by_size(f"The window: {title}", "Job", columns)
    rows = [
        [change, *(f"{1000 * medians[place]:.0f}" for _, medians in sessions.values())]
        for place, change in enumerate(("A step of the slider", "A rule's action"))
    ]
    show("A change to the plan, until it shows: median ms", ["", *sessions], rows)
