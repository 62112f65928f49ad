import multiprocessing
import os
import time

import pytest

from engine.base.errors import HeedError, UnreadableFile
from engine.base.language import set_language
from engine.base.progress import Cancelled, part, unwatched
from engine.base.worker import Worker, in_worker_if
from engine.tables import read, read_statistics, write
from engine.tables.output import Output
from gui.base.dialogs import error_details
from tests.samples import plain_rows


def watched(_share):
    pass


def process_id(_progress):
    return os.getpid()


def hang(progress):
    progress(0.25)
    time.sleep(600)


def stumble(_progress):
    raise KeyError("PRIVATE")


def crash(_progress):
    os._exit(3)


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(read, "_LARGE_WORKBOOK_BYTES", 0)
    monkeypatch.setattr(read_statistics, "_LARGE_CELLS", 0)
    monkeypatch.setattr(write, "_LARGE_CELLS", 0)
    yield
    assert not multiprocessing.active_children()


@pytest.fixture
def output(write_rows):
    table = read.read_table(write_rows(plain_rows()))
    return Output(table.names, table.labels, table.columns)


def test_only_a_large_job_that_is_watched_gets_a_process():
    here = os.getpid()
    assert in_worker_if(False, process_id, watched) == in_worker_if(True, process_id, part(unwatched, 0, 1)) == here
    assert in_worker_if(True, process_id, watched) != here


def test_cancel_stops_a_call_that_never_looks_for_it():
    def cancel_once_begun(share):
        if share == 0.25:
            raise Cancelled

    with pytest.raises(Cancelled):
        in_worker_if(True, hang, cancel_once_begun)


def test_a_crash_becomes_a_message():
    with pytest.raises(HeedError, match="stopped before it was done"):
        in_worker_if(True, crash, watched)


def test_an_unexpected_error_says_where_but_not_what():
    with pytest.raises(KeyError) as caught:
        in_worker_if(True, stumble, watched)
    details = error_details(caught.value)
    assert (details.endswith(" stumble"), "PRIVATE" in details) == (True, False)


def test_a_helper_that_is_not_needed_can_be_closed_twice():
    worker = Worker("json")
    worker.close()
    worker.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("suffix", [".xlsx", ".sav", ".dta"])
def test_files_come_back_whole(output, tmp_path, suffix):
    write.write_table(output, path := tmp_path / f"out{suffix}", progress=watched)
    table = read.read_table(path, progress=watched)
    assert [column.cells() for column in table.columns] == [column.cells() for column in output.columns]


def test_a_cancelled_save_keeps_the_old_file_and_leaves_nothing(output, tmp_path):
    def cancel_once_writing(_share):
        if list(tmp_path.glob(".heed-*/*")) or list(tmp_path.glob(".heed-*.xlsx")):
            raise Cancelled

    (path := tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(Cancelled):
        write.write_table(output, path, progress=cancel_once_writing)
    assert (sorted(each.name for each in tmp_path.iterdir()), path.read_text()) == (["out.xlsx", "survey.csv"], "old")


def test_errors_arrive_in_the_users_language(tmp_path):
    set_language("ja")
    (tmp_path / "bad.xlsx").write_bytes(b"PK\x03\x04 broken")
    with pytest.raises(UnreadableFile, match="ブック"):
        read.read_table(tmp_path / "bad.xlsx", progress=watched)
