"""What a user waits for in the window. Run it on a screen, or under xvfb-run."""

import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer

from engine.study.export import ExportOptions, output_of
from gui.app import application
from gui.main_window import MainWindow
from gui.places import Place
from gui.saving import export_table
from gui.self_test import settle
from gui.storage import Storage
from tests.benchmarks.measuring import seconds, show, survey_file


class Stalls:
    """The longest gap between the ticks of a fast timer: how long the window did not answer."""

    def __enter__(self):
        self.longest, self._last = 0.0, time.perf_counter()
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        return self

    def _tick(self):
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, now - self._last), now

    def __exit__(self, *_):
        self._timer.stop()


def run():
    app = application(headless=False)
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), []
        window = MainWindow(Storage(folder))
        window.show()

        def to_results(path):
            if window.documents.survey:
                window.documents.survey.edits = 0
            window.documents.open_files([path], Place.START)
            settle(window)
            window.page(Place.IMPORT).finish_button.click()
            settle(window)

        def save(suffix):
            outcome = window.documents.survey.outcome
            export_table(
                window, folder / f"out{suffix}", lambda progress: output_of(outcome, ExportOptions(), progress), []
            )

        def cancelled(start):
            start()
            time.sleep(0.4)
            window.task_bar.cancel()
            return seconds(lambda: settle(window))

        to_results(survey_file(folder, 200, 20))  # The libraries load while a user is still choosing a file.
        for people, items in ((1_500, 120), (100_000, 100), (300, 2_500)):
            path = survey_file(folder, people, items)
            with Stalls() as stalls:
                opening = seconds(lambda path=path: to_results(path))
                exporting = seconds(lambda: (save(".csv"), settle(window)))
            slider = window.page(Place.RESULTS).levels.slider
            moves = [
                seconds(lambda step=step, slider=slider: (slider.setValue(step), app.processEvents()))
                for step in range(200, 600, 5)
            ]
            settle(window)
            impact = seconds(lambda: (window.go(Place.IMPACT), settle(window)))
            cancel = max(
                cancelled(start)
                for start in (lambda: save(".xlsx"), lambda path=path: window.documents.open_files([path], Place.START))
            )
            milliseconds = (f"{1000 * value:.0f}" for value in (np.median(moves), stalls.longest, cancel))
            rows.append(
                [f"{people:,} × {items:,}", *(f"{value:.2f}" for value in (opening, exporting, impact)), *milliseconds]
            )
        window.documents.survey.edits = 0
        window.close()
    headings = [
        "People × items",
        "Drop to results, s",
        "Export CSV, s",
        "Impact, s",
        "Slider step, ms",
        "Longest stall, ms",
        "Cancel, ms",
    ]
    show("The window", headings, rows)
