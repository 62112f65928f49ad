from pathlib import Path

import pytest

from engine.tables.write import write_table
from tests.tables.outputs import whole_file


@pytest.fixture
def cases():
    """Small made-up files, each of which shows one way to misread or lose something."""
    return Path(__file__).with_name("cases")


@pytest.fixture
def saved(tmp_path):
    """Saves an `Output`, or all of a file, in the format of a suffix."""

    def save(source, suffix):
        write_table(whole_file(source) if isinstance(source, Path) else source, path := tmp_path / f"out{suffix}")
        return path

    return save
