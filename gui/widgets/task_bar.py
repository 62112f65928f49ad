"""The status bar's progress and Cancel."""

import time

from PySide6.QtWidgets import QProgressBar, QWidget

from engine.base.language import _, spoken_time
from gui.base.tasks import Tasks
from gui.widgets.controls import button, called, label, row

_QUIET_SECONDS = 0.25


class TaskBar(QWidget):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self._label = label(wrap=False)
        self._bar = called(_("Progress"), QProgressBar(textVisible=False))
        self._bar.setFixedSize(220, 12)
        self.cancel_button = button(_("Cancel"), self.cancel)
        self.cancel_button.setStyleSheet("padding: 1px 12px")
        self.setLayout(row(self._label, self._bar, self.cancel_button))
        self.hide()
        tasks.changed.connect(self._refresh)

    def cancel(self) -> None:
        if task := self._tasks.shown():
            task.cancelled = True
            self._tasks.changed.emit()

    def _refresh(self) -> None:
        task = self._tasks.shown()
        self.setVisible(task is not None and time.monotonic() - task.began > _QUIET_SECONDS)
        if task is not None:
            self.cancel_button.setText(_("Cancel"))  # The bar outlasts a change of language.
            left = task.seconds_left()
            self._label.setText(
                task.label
                if left is None
                else _("{task} About {time} left.").format(task=task.label, time=spoken_time(left))
            )
            self._bar.setMaximum(100 if task.share else 0)
            self._bar.setValue(round(100 * task.share))
