from pathlib import Path

import pytest


@pytest.fixture
def cases():
    """Small made-up files, each of which shows one way to misread or lose something."""
    return Path(__file__).with_name("cases")
