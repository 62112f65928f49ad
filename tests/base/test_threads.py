import threading
import time

import pytest

from engine.base import threads
from engine.base.progress import Cancelled, unwatched


def test_jobs_side_by_side_run_at_once_and_keep_their_order(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    both_running = threading.Barrier(2, timeout=30)

    def job(result):
        both_running.wait()
        return result

    assert threads.side_by_side(lambda _watch: job("one"), lambda _watch: job("other"), unwatched) == ("one", "other")


def test_cancel_stops_both_jobs(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    running = set()

    def endless(watch):
        running.add(threading.current_thread())
        while True:
            watch(0.5)
            time.sleep(0.001)

    def cancel_once_both_run(_share):
        if len(running) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        threads.side_by_side(endless, endless, cancel_once_both_run)
    assert not any(thread.is_alive() for thread in running)
