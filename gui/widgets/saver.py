"""The one way in which the window writes what the user asks for: in the background, and then says so.

The first window has a Saver, so the writers, which need NumPy, are imported only when something is saved.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from engine.base.language import _, ngettext
from engine.base.progress import Progress, part
from gui.base import dialogs
from gui.base.tasks import Tasks
from gui.widgets.save_dialog import SaveDialog

if TYPE_CHECKING:
    from engine.reports.document import Report
    from engine.tables.output import Output


class Saver:
    def __init__(self, parent: QWidget, tasks: Tasks, say: Callable[[str], None]) -> None:
        self.parent, self._tasks, self._say = parent, tasks, say

    def save_file(
        self,
        path: Path,
        work: Callable[[Progress], Any],
        then: Callable[[], object] | None = None,
        always: Callable[[], object] | None = None,
        message: Callable[[Any], str] | None = None,
    ) -> None:
        """`then` runs only if the file was saved. `message` words the result of `work`."""

        def done(result: Any) -> None:
            self._say(message(result) if message else _("Saved “{file}”.").format(file=path))
            if then:
                then()

        self._tasks.run(_("Saving “{file}”…").format(file=path.name), work, done, None, always=always)

    def export_table(
        self,
        path: Path,
        build: Callable[[Progress], Output],
        inputs: list[Path],
        then: Callable[[], object] | None = None,
    ) -> None:
        from engine.tables.write import write_table

        def work(progress: Progress) -> int:
            output = build(part(progress, 0, 0.2))
            write_table(output, path, inputs, part(progress, 0.2, 1))
            return len(output)

        def message(rows: int) -> str:
            text = ngettext("Saved {n:,} row to “{file}”.", "Saved {n:,} rows to “{file}”.", rows)
            return text.format(n=rows, file=path)

        self.save_file(path, work, then, message=message)

    def offer_report(
        self,
        stem: Path,
        build: Callable[[set[str], Progress], Report],
        inputs: list[Path],
        extras: dict[str, str] | None = None,
    ) -> SaveDialog:
        """The worker that prints it starts while the user is still choosing."""
        from engine.base.worker import Worker
        from engine.reports.document import save_report
        from gui.widgets.report_printer import print_report

        worker = Worker(print_report.__module__)

        def save(_content: object, chosen: set[str], path: Path) -> None:
            def work(progress: Progress) -> None:
                report = build(chosen, part(progress, 0, 0.3))
                save_report(report, path, partial(worker.run, print_report), inputs, part(progress, 0.3, 1))

            self.save_file(path, work, always=worker.close)

        contents = {None: (_("The whole report, with charts and settings"), stem)}
        formats = {".pdf": "PDF", ".docx": _("Word document"), ".html": _("Web page")}
        dialog = SaveDialog(self.parent, _("Report"), contents, formats, extras or {}, save)
        dialog.rejected.connect(worker.close)
        dialog.open()
        return dialog

    def save_in_folder(self, first_file: str, save: Callable[[Path], None]) -> None:
        """For results that are several files. `first_file` shows whether the folder has an earlier set."""
        if (folder := dialogs.choose_folder(self.parent, _("Save the tables in"))) is None:
            return
        question = _("This folder holds earlier results.")
        if (folder / first_file).exists() and dialogs.ask(self.parent, question, [_("Replace them")]) is None:
            return
        saved = _("Saved in “{folder}”.").format(folder=folder)
        self.save_file(folder, lambda _progress: save(folder), message=lambda _none: saved)
