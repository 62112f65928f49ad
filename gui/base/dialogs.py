"""Every question that the window asks, and every error that it shows."""

import platform
import traceback
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox, QWidget

from engine import __version__
from engine.base.errors import HeedError
from engine.base.language import _
from engine.base.suffixes import READABLE
from resources import FOLDER

_Location = QStandardPaths.StandardLocation
_last_folder: list[Path | None] = [None]


def kinds(name: str, *suffixes: str) -> str:
    return f"{name} ({' '.join('*' + suffix for suffix in suffixes)})"


def data_files() -> str:
    return kinds(_("Data files"), *READABLE)


def choose_files(parent: QWidget, title: str, offered: str, several: bool = False) -> list[Path]:
    offered += ";;" + _("All files") + " (*)"
    start = str(_last_folder[0] or _usual_folder(_Location.DownloadLocation))
    if several:
        names = QFileDialog.getOpenFileNames(parent, title, start, offered)[0]
    else:
        names = [QFileDialog.getOpenFileName(parent, title, start, offered)[0]]
    if paths := [Path(name) for name in names if name]:
        _last_folder[0] = paths[0].parent
    return paths


def choose_folder(parent: QWidget, title: str) -> Path | None:
    start = str(_last_folder[0] or _usual_folder(_Location.DocumentsLocation))
    return Path(name) if (name := QFileDialog.getExistingDirectory(parent, title, start)) else None


def _usual_folder(location: _Location) -> Path:
    folder = Path(QStandardPaths.writableLocation(location))
    return folder if folder.is_dir() else Path.home()


def choose_target(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """The name always ends in the suggestion's suffix. A file that this would replace is asked about."""
    if FOLDER in suggestion.parents or not suggestion.is_absolute():
        suggestion = _usual_folder(_Location.DocumentsLocation) / suggestion.name
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds(kind, suggestion.suffix))[0]
    if not name or name.lower().endswith(suggestion.suffix):
        return Path(name) if name else None
    path = Path(name + suggestion.suffix)
    question = _("“{file}” already exists.").format(file=path.name)
    return path if not path.exists() or ask(parent, question, [_("Replace it")]) == 0 else None


def choose_from(parent: QWidget, question: str, options: list[str]) -> str | None:
    choice, accepted = QInputDialog.getItem(parent, "Heed", question, options, 0, False)
    return choice if accepted else None


def ask_text(parent: QWidget, question: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, "Heed", question, text=text)
    return answer.strip() if accepted else None


def ask(parent: QWidget, question: str, answers: list[str]) -> int | None:
    """Which answer was chosen; None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(buttons[0])
    box.exec()
    return next((index for index, button in enumerate(buttons) if button is box.clickedButton()), None)


def tell(parent: QWidget, message: str) -> None:
    _box(parent, QMessageBox.Icon.Information, message).exec()


def show_error(parent: QWidget | None, error: BaseException) -> None:
    if isinstance(error, HeedError):
        _box(parent, QMessageBox.Icon.Warning, str(error)).exec()
    elif isinstance(error, MemoryError):
        _box(
            parent,
            QMessageBox.Icon.Warning,
            _("This computer ran out of memory. Close other programs, or use a smaller file."),
        ).exec()
    else:
        message = _(
            "Heed met a problem that it did not expect, and stopped that step. Your files and your work are unchanged. "
            "The details hold no answers, so you can pass them to whoever looks after Heed for you."
        )
        box = _box(parent, QMessageBox.Icon.Warning, message)
        box.setDetailedText(error_details(error))
        copy = box.addButton(_("Copy details"), QMessageBox.ButtonRole.ActionRole)
        box.addButton(QMessageBox.StandardButton.Ok)
        box.exec()
        if box.clickedButton() is copy:
            QApplication.clipboard().setText(box.detailedText())


def error_details(error: BaseException) -> str:
    """Where it happened, but not its message, which may quote a cell, nor full paths, which may name the user."""
    frames = [
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
        for frame in (*traceback.extract_tb(error.__traceback__), *getattr(error, "worker_frames", ()))
    ]
    return "\n".join(
        [f"Heed {__version__}, Python {platform.python_version()}, {platform.system()}", type(error).__name__, *frames]
    )


def _box(parent: QWidget | None, icon: QMessageBox.Icon, message: str) -> QMessageBox:
    box = QMessageBox(icon, "Heed", message, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
