"""Windows' refusals are mocked as its documentation gives them: Python raises PermissionError for each."""

import errno
import os
import time
from pathlib import Path
from unittest import mock

import pytest

from engine.base.errors import UnwritableFile
from engine.base.files import replacing

DENIED = PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def target(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _seconds: None)
    (path := tmp_path / "clean.csv").write_text("old")
    return path


def save(target, inputs=()):
    with replacing(target, inputs) as draft:
        draft.write_text("new")


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def refusing(method, times=10**9, when=lambda *_arguments: True):
    real, refusals = getattr(Path, method), iter(range(times))

    def act(*arguments, **options):
        if when(*arguments) and next(refusals, None) is not None:
            raise DENIED
        return real(*arguments, **options)

    return mock.patch.object(Path, method, act)


@pytest.fixture
def webdav(monkeypatch):
    """Every file there has the number 0 on the volume 0."""
    real = Path.stat

    def stat(path, **options):
        found = real(path, **options)
        return os.stat_result((found.st_mode, 0, 0, *found[3:]), {"st_mtime_ns": found.st_mtime_ns})

    monkeypatch.setattr(Path, "stat", stat)


def test_a_protected_folder_is_refused_after_one_try(target):
    with mock.patch("os.open", side_effect=DENIED) as create, pytest.raises(UnwritableFile, match="permission"):
        save(target.with_name("other.csv"))
    assert create.call_count == 1


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_saved(target):
    with refusing("replace", times=3):
        save(target)
    assert contents(target.parent) == {"clean.csv": "new"}


def test_a_finished_save_is_not_undone_by_what_cannot_be_tidied(target):
    with refusing("unlink"):
        save(target)
    assert contents(target.parent) == {"clean.csv": "new"}


def test_a_target_that_is_open_in_excel_is_refused_before_any_work(target):
    locked = refusing("open", when=lambda path, *_mode: path == target)
    with locked, pytest.raises(UnwritableFile, match="open in Excel"), replacing(target):
        pytest.fail("the work was begun")


def test_a_target_that_is_opened_meanwhile_is_named_and_kept(target):
    with refusing("replace"), pytest.raises(UnwritableFile, match="open in Excel"):
        save(target)
    assert contents(target.parent) == {"clean.csv": "old"}


def test_on_webdav_another_file_is_not_taken_for_the_input(target, webdav):
    (source := target.with_name("raw.csv")).write_text("raw")
    save(target, [source])
    assert target.read_text() == "new"


def test_on_webdav_the_input_is_still_protected(target, webdav):
    with pytest.raises(UnwritableFile, match="never writes over"):
        save(target, [target])


def test_the_input_is_protected_under_another_name(target):
    (alias := target.with_name("alias.csv")).hardlink_to(target)
    with pytest.raises(UnwritableFile, match="never writes over"):
        save(alias, [target])
