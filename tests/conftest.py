import csv
import os
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from engine.base.language import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["HEED_LANGUAGE"] = "en"
settings.register_profile(
    "quick", max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("real data are not in this repository, and ../shared is absent")
    return SHARED


@pytest.fixture
def climate(shared):
    return shared / "exports" / "qualtrics-climate.csv"


@pytest.fixture
def write_rows(tmp_path):
    def write(rows, name="survey.csv", encoding="utf-8", **dialect):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture(autouse=True)
def nothing_leaks():
    before = threading.active_count()
    yield
    set_language("en")
    assert sum(not isinstance(thread, threading._DummyThread) for thread in threading.enumerate()) <= before
