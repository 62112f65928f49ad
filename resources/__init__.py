"""Data that ships with Heed: models, platform profiles, word lists and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
