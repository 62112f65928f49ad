"""The user's own models, as files in one folder."""

import contextlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from engine.base import suffixes
from engine.base.errors import HeedError, UnwritableFile
from engine.base.files import make_folder
from engine.base.language import _
from engine.detector.model import MODEL_FILE, Method, Model, bundled_model


@dataclass(frozen=True)
class Library:
    """A model's key is "default", "paper", or the stem of its file."""

    folder: Path

    def models(self) -> tuple[dict[str, Model], list[str]]:
        """Every model that opens, and the message for each that does not."""
        found, problems = {method.value: bundled_model(method) for method in Method}, []
        for path in sorted(self.folder.glob(f"model-*{suffixes.MODEL}")):
            try:
                found[path.stem] = MODEL_FILE.load(path)
            except HeedError as error:
                problems.append(str(error))
        return found, problems

    def names(self) -> dict[str, str]:
        """Each model's name by its key, without the cost of opening the bundled ones."""
        names = dict.fromkeys(map(str, Method), "")
        for path in sorted(self.folder.glob(f"model-*{suffixes.MODEL}")):
            with contextlib.suppress(HeedError, OSError):
                names[path.stem] = _name_in(path, path.stat().st_mtime_ns)
        return names

    def key_of(self, model: Model) -> str:
        bundled = model.name == model.method and model.parts == bundled_model(model.method).parts
        return model.name if bundled else f"model-{model.fingerprint()}"

    def load(self, key: str) -> Model:
        """A model that has been deleted gives way to the default one."""
        if key not in list(Method) and self._path(key).is_file():
            return MODEL_FILE.load(self._path(key))
        return bundled_model(Method(key) if key in list(Method) else Method.DEFAULT)

    def add(self, model: Model) -> str:
        """Files are named by content, never by what a user or a stranger called the model."""
        if (key := self.key_of(model)) not in list(Method):
            make_folder(self.folder)
            MODEL_FILE.save(model, self._path(key))
        return key

    def rename(self, key: str, name: str) -> None:
        MODEL_FILE.save(replace(self.load(key), name=name), self._path(key))

    def delete(self, key: str) -> None:
        try:
            self._path(key).unlink(missing_ok=True)
        except OSError as error:
            raise UnwritableFile(_("The model could not be deleted ({cause}).").format(cause=error.strerror)) from error

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}{suffixes.MODEL}"


@cache
def _name_in(path: Path, _modified: int) -> str:
    return MODEL_FILE.load(path).name
