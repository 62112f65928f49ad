"""The one folder in which Heed keeps things between runs. docs/privacy.md lists what is in it."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_RECENT = 8


def data_folder() -> Path:
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("HEED_DATA") or Path(shared) / "Heed")


class Storage:
    def __init__(self, folder: Path) -> None:
        self.models = folder / "models"
        self.recovery = folder / "recovery"
        self.collection = folder / "training-surveys.json"
        self._settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def set(self, key: str, value: str) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def recent_studies(self) -> list[Path]:
        return [Path(line) for line in self.get("recent").splitlines()]

    def remember_study(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent_studies()])
        self.set("recent", "\n".join(map(str, list(paths)[:_RECENT])))
