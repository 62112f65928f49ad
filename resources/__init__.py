"""Data that ships with Heed: models, platform profiles, word lists and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
EXAMPLE_SURVEY = FOLDER / "examples" / "simulated-survey.csv"
EXAMPLE_TEST = FOLDER / "examples" / "simulated-test.csv"
ICON = FOLDER / "icons" / "heed.svg"
# A wheel and a frozen app carry the docs inside this folder; in a checkout they lie beside it.
DOCS = FOLDER / "docs" if (FOLDER / "docs").is_dir() else FOLDER.parent / "docs"
