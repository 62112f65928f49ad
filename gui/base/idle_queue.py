"""Slow steps that only the window's thread can take, one at a time, so that it answers the user in between."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

_PAUSE_MS = 3

waiting: deque[tuple[QObject, Callable[[], None]]] = deque()


def when_idle(owner: QObject, step: Callable[[], None]) -> None:
    """The step is dropped if `owner` has been deleted by then."""
    if not waiting:
        QTimer.singleShot(_PAUSE_MS, _take_next)
    waiting.append((owner, step))


def _take_next() -> None:
    owner, step = waiting[0]
    try:
        if isValid(owner):
            step()
    finally:
        waiting.popleft()
        if waiting:
            QTimer.singleShot(_PAUSE_MS, _take_next)
