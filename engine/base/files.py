"""Reading and writing files so that a failure loses nothing and says why."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.base.errors import UnreadableFile, UnwritableFile
from engine.base.language import _


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the system's refusals to read `path` into plain messages."""
    if path.is_dir():
        raise UnreadableFile(_("“{file}” is a folder. Choose a file inside it.").format(file=path.name))
    try:
        yield
    except FileNotFoundError as error:
        message = _("“{file}” was not found. It may have been moved, renamed or deleted.")
        raise UnreadableFile(message.format(file=path)) from error
    except OSError as error:
        message = _("“{file}” could not be opened ({cause}). Close it in other programs and try again.")
        raise UnreadableFile(message.format(file=path.name, cause=error.strerror or error)) from error


@contextmanager
def replacing(target: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a path to write to, which replaces `target` only once it is whole.

    It lies in a private folder beside the target, which writers may use for scratch files too,
    so answers never reach the system's temporary folder.
    """
    try:
        refuse_unwritable(target, inputs)
        real = target.resolve()
        with tempfile.TemporaryDirectory(prefix=".heed-", dir=real.parent) as folder:
            # Not made in the folder itself: on Windows a file keeps that folder's private permissions when moved.
            draft = Path(folder + target.suffix)
            try:
                yield draft
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                if real.exists():
                    shutil.copymode(real, draft)
                draft.replace(real)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _not_saved(target, _advice(error)) from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _not_saved(folder, _advice(error)) from error


def scratch_folder(draft: Path) -> Path:
    """The private folder that goes with a path from `replacing`."""
    return draft.with_suffix("")


def refuse_unwritable(target: Path, inputs: Iterable[Path] = ()) -> None:
    """Fail before any work is done if saving to `target` cannot succeed or would destroy an input."""
    try:
        exists, has_folder = target.exists(), target.parent.is_dir()
    except OSError as error:
        raise _not_saved(target, _advice(error)) from error
    if not has_folder:
        raise _not_saved(target, _("The folder “{folder}” does not exist.").format(folder=target.parent))
    if not exists:
        return
    if not target.is_file():
        raise _not_saved(target, _("That name belongs to a folder or a device. Choose another name."))
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise _not_saved(target, _("Heed never writes over a file that it reads from. Choose another name."))
    if not os.access(target, os.W_OK):
        raise _not_saved(target, _("The file is read-only. Choose another name."))


def _not_saved(target: Path, advice: str) -> UnwritableFile:
    return UnwritableFile(_("“{file}” was not saved. {advice}").format(file=target.name, advice=advice))


def _advice(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return _("The disk is full. Free some space or choose another drive.")
    if isinstance(error, PermissionError):
        return _("It may be open in Excel, or the folder may be protected. Close it, or choose another folder.")
    return _("The system said: {cause}. Choose another name or folder.").format(cause=error.strerror or error)
