"""Heed. With no arguments or a file it opens the window; with a subcommand it is the command line."""

import os
import sys
from pathlib import Path
from typing import Any

from engine.base.language import environment_language, set_language
from engine.cli import commands


def main() -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    # Heed spreads its own work over the cores. BLAS's threads only add waiting, most of all on a busy computer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("ARROW_TRACING_BACKEND", None)  # Set for another program, it could have Arrow send timings out.
    arguments = sys.argv[1:]
    if commands.is_command_line(arguments):
        set_language(environment_language())
        return commands.run(arguments, commands.WindowServices(_print_report, _window_self_test))
    from gui.shell.app import run_window

    return run_window(Path(arguments[0]) if arguments else None)


def _print_report(*job: Any) -> bytes:
    from gui.widgets.report_printer import print_report

    return print_report(*job)


def _window_self_test(folder: Path) -> str:
    from gui.shell.tour import tour

    return tour(folder)


if __name__ == "__main__":
    sys.exit(main())
