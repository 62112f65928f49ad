"""Running the self-test from the Help menu."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.base.language import _, current_language
from engine.base.progress import Progress
from gui.base import dialogs
from gui.base.tasks import Tasks
from resources import FOLDER

_EXPECTED_SECONDS = 30
"""The self-test reports no progress, so the bar only shows that about this much time passes."""


def run_in_background(parent: QWidget, tasks: Tasks) -> None:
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

    tasks.run(_("Testing Heed…"), work, lambda report: dialogs.tell(parent, report), "self-test")
