"""The one way in which the window exports data and writes reports."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton

from engine.base.language import _, ngettext
from engine.base.progress import Progress, part
from engine.base.worker import Worker
from engine.reports.document import Report, save_report
from engine.tables.output import Output
from engine.tables.write import write_table
from gui.base import dialogs
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, row, tick_box
from gui.widgets.report_printer import print_report

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow

_WORKBOOK_CELLS = 5_000_000


def table_formats() -> dict[str, str]:
    return {".xlsx": _("Excel workbook"), ".csv": "CSV", ".sav": "SPSS", ".dta": "Stata"}


def likely_format(source: Path, cells: int) -> str:
    """A workbook, since Excel mangles ids such as 00123 when it opens a CSV, unless that would be slow."""
    if source.suffix.lower() in (".sav", ".dta"):
        return source.suffix.lower()
    return ".xlsx" if cells <= _WORKBOOK_CELLS else ".csv"


class SaveDialog(QDialog):
    """What to save, in which format, with which extras; then where."""

    def __init__(
        self,
        window: MainWindow,
        title: str,
        contents: dict[Any, tuple[str, Path]],
        formats: dict[str, str],
        extras: dict[str, str],
        save: Callable[[Any, set[str], Path], None],
    ) -> None:
        """`contents` gives each choice its text and its file's name, less the suffix."""
        super().__init__(window)
        self.setWindowTitle(title)
        self._contents, self._save = contents, save
        self.choices = {key: QRadioButton(text) for key, (text, _path) in contents.items()}
        group = QButtonGroup(self)
        for choice in self.choices.values():
            group.addButton(choice)
        group.buttons()[0].setChecked(True)
        self.format = Chooser(_("Format"), formats.items())
        self.extras = {key: tick_box(text) for key, text in extras.items()}
        self.save_button = button(_("Save…"), self._choose_target, "primary")
        self.save_button.setDefault(True)
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.save_button)
        offered = self.choices.values() if len(contents) > 1 else [label(group.buttons()[0].text())]
        layout = column(label(title, "heading"), *offered, form(self.format), *self.extras.values(), buttons)
        self.setLayout(layout)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(12)
        self.setMinimumWidth(440)
        self.finished.connect(self.deleteLater)

    def _choose_target(self) -> None:
        key = next(key for key, choice in self.choices.items() if choice.isChecked())
        stem = self._contents[key][1]
        if path := dialogs.choose_target(
            self, self.windowTitle(), stem.with_name(stem.name + self.format.value), self.format.currentText()
        ):
            self._save(key, {key for key, box in self.extras.items() if box.isChecked()}, path)
            self.accept()


def export_table(window: MainWindow, path: Path, build: Callable[[Progress], Output], inputs: list[Path]) -> None:
    def work(progress: Progress) -> int:
        output = build(part(progress, 0, 0.2))
        write_table(output, path, inputs, part(progress, 0.2, 1))
        return len(output)

    def done(rows: int) -> None:
        window.say(
            ngettext("Saved {n:,} row to “{file}”.", "Saved {n:,} rows to “{file}”.", rows).format(n=rows, file=path)
        )

    window.tasks.run(_("Saving “{file}”…").format(file=path.name), work, done, None)


def save_file(
    window: MainWindow, path: Path, work: Callable[[Progress], None], always: Callable[[], None] | None = None
) -> None:
    label, saved = _("Saving “{file}”…").format(file=path.name), _("Saved “{file}”.").format(file=path)
    window.tasks.run(label, work, lambda _none: window.say(saved), None, always=always)


def offer_report(
    window: MainWindow,
    stem: Path,
    build: Callable[[set[str], Progress], Report],
    inputs: list[Path],
    extras: dict[str, str] | None = None,
) -> SaveDialog:
    worker = Worker(print_report.__module__)

    def save(_content: object, chosen: set[str], path: Path) -> None:
        def work(progress: Progress) -> None:
            report = build(chosen, part(progress, 0, 0.3))
            save_report(report, path, partial(worker.run, print_report), inputs, part(progress, 0.3, 1))

        save_file(window, path, work, worker.close)

    contents = {None: (_("The whole report, with charts and settings"), stem)}
    dialog = SaveDialog(window, _("Report"), contents, {".pdf": "PDF", ".html": _("Web page")}, extras or {}, save)
    dialog.rejected.connect(worker.close)
    dialog.open()
    return dialog


def save_in_folder(window: MainWindow, first_file: str, save: Callable[[Path], None]) -> None:
    """For results that are several files. `first_file` shows whether the folder has an earlier set."""
    if (folder := dialogs.choose_folder(window, _("Save the tables in"))) is None:
        return
    if (folder / first_file).exists() and dialogs.ask(
        window, _("This folder holds earlier results."), [_("Replace them")]
    ) is None:
        return
    window.tasks.run(
        _("Saving…"),
        lambda _progress: save(folder),
        lambda _none: window.say(_("Saved in “{folder}”.").format(folder=folder)),
        None,
    )
