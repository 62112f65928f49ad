"""Reading and writing files so that a failure loses nothing and says why."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from engine.base.errors import UnreadableFile, UnwritableFile
from engine.base.language import _

T = TypeVar("T")

# A second and a half in all.
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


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

    It lies beside the target, so answers never reach the system's temporary folder.
    """
    try:
        refuse_unwritable(target, inputs)
        real = target.resolve()
        # Not by `tempfile`, which on Windows tries two billion names in a protected folder (python/cpython#66305).
        draft = real.with_name(f".heed-{os.urandom(6).hex()}{target.suffix}")
        draft.touch(exist_ok=False)
    except OSError as error:
        raise _not_saved(target, _advice(error)) from error
    try:
        yield draft
        with _patiently(lambda: draft.open("r+b")) as written:
            os.fsync(written.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        _patiently(lambda: draft.replace(real))
    except OSError as error:
        raise _not_saved(target, _advice_for_a_file(error)) from error
    finally:
        with suppress(OSError):  # What went wrong before this matters more.
            _patiently(lambda: draft.unlink(missing_ok=True))


def _patiently(act: Callable[[], T]) -> T:
    """On Windows a virus scanner holds each new file for a moment, and nobody else may move or delete it then."""
    for seconds in _PAUSES:
        try:
            return act()
        except PermissionError:
            time.sleep(seconds)
    return act()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _not_saved(folder, _advice(error)) from error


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
    if any(source.exists() and _is_same_file(target, source) for source in inputs):
        raise _not_saved(target, _("Heed never writes over a file that it reads from. Choose another name."))
    if not os.access(target, os.W_OK):
        raise _not_saved(target, _("The file is read-only. Choose another name."))
    try:
        # Excel lets others read a file that it has open, but not write to it.
        _patiently(lambda: target.open("r+b")).close()
    except OSError as error:
        raise _not_saved(target, _advice_for_a_file(error)) from error


def _is_same_file(one: Path, other: Path) -> bool:
    """WebDAV drives give every file the number 0, so `samefile` is true of any two there (python/cpython#78116)."""
    first, second = one.stat(), other.stat()
    if first.st_ino and second.st_ino:
        return os.path.samestat(first, second)
    # One file may be reached by a drive letter and by a server's name, so the folders are not compared.
    same_name = one.resolve().name.casefold() == other.resolve().name.casefold()
    return same_name and (first.st_size, first.st_mtime_ns) == (second.st_size, second.st_mtime_ns)


def _not_saved(target: Path, advice: str) -> UnwritableFile:
    return UnwritableFile(_("“{file}” was not saved. {advice}").format(file=target.name, advice=advice))


def _advice_for_a_file(error: OSError) -> str:
    """For a file that the user may write to. Windows refuses it all the same while another program holds it."""
    if isinstance(error, PermissionError):
        return _("It is open in Excel or another program. Close it there, or choose another name.")
    return _advice(error)


def _advice(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return _("The disk is full. Free some space or choose another drive.")
    if isinstance(error, PermissionError):
        return _("You do not have permission to save in that folder. Choose another folder.")
    return _("The system said: {cause}. Choose another name or folder.").format(cause=error.strerror or error)
