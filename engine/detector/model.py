"""A trained detector as plain data, and its file."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from engine.base import suffixes
from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.base.stored import StoredFormat
from engine.detector.additive import Additive
from engine.detector.trees import Trees
from engine.features.answer_features import ANSWER_FEATURES
from engine.features.ozaki import PREDICTORS
from engine.features.pace import TIME_FEATURES
from resources import FOLDER


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"

    @property
    def features(self) -> tuple[str, ...]:
        return PREDICTORS if self == Method.PAPER else ANSWER_FEATURES + TIME_FEATURES


class Level(StrEnum):
    MINIMAL = "minimal"
    MODERATE = "moderate"
    EXTENSIVE = "extensive"

    @property
    def share(self) -> float:
        """How many of those who pass every check it flags."""
        return {"minimal": 0.01, "moderate": 0.05, "extensive": 0.15}[self.value]


@dataclass(frozen=True)
class Part:
    """The fitted model for one kind of person."""

    timed: bool
    device: str
    """"pc" or "smartphone"; empty for any."""
    features: tuple[str, ...]
    trees: Trees | None = None
    additive: Additive | None = None

    def __post_init__(self) -> None:
        fitted = self.fitted
        if fitted.width > len(self.features) if isinstance(fitted, Trees) else len(fitted.slopes) != len(self.features):
            raise ValueError("features do not match")

    @property
    def fitted(self) -> Trees | Additive:
        fitted = self.trees or self.additive
        if fitted is None:
            raise ValueError("nothing fitted")
        return fitted


@dataclass(frozen=True)
class Curve:
    """From validation: the mean share of passers and of failers flagged, at thresholds evenly spaced from 0 to 1."""

    passers: tuple[float, ...]
    failers: tuple[float, ...]
    prevalence: float

    def __post_init__(self) -> None:
        if not 1 < len(self.passers) == len(self.failers):
            raise ValueError("unequal lengths")

    def rates(self, threshold: float) -> tuple[float, float]:
        steps = np.linspace(0, 1, len(self.passers))
        return float(np.interp(threshold, steps, self.passers)), float(np.interp(threshold, steps, self.failers))

    def threshold(self, level: Level) -> float:
        last = len(self.passers) - 1
        return next((step for step, share in enumerate(self.passers) if share <= level.share), last) / last


@dataclass(frozen=True)
class TrainingSurvey:
    """One survey that a model learnt from: counts only."""

    name: str
    group: str
    people: int
    failers: int


@dataclass(frozen=True)
class Card:
    made: str
    version: str
    learner: str
    sources: tuple[TrainingSurvey, ...]
    validation: str
    """How the figures were got: "groups" held out, or "within" the surveys."""
    auc: float
    recall: float
    """The share of failers caught where 5% of passers are flagged."""


@dataclass(frozen=True)
class Model:
    name: str
    method: Method
    parts: tuple[Part, ...]
    timed_curve: Curve
    untimed_curve: Curve
    card: Card

    def __post_init__(self) -> None:
        known = set(self.method.features)
        if len(self.parts) > 6 or any(
            not 0 < len(part.features) <= len(known) or set(part.features) - known for part in self.parts
        ):
            raise ValueError("unknown features")
        if not any(not part.timed and not part.device for part in self.parts):
            raise ValueError("no part for people without time or device")

    def fingerprint(self) -> str:
        """Identifies what the model computes, whatever it is called."""
        return hashlib.sha256(msgspec.json.encode(self.parts)).hexdigest()[:16]


MODEL_FILE = StoredFormat("heed-model", lambda: _("model"), 1, Model, max_bytes=128 * 1024**2, compressed=True)


def bundled_path(method: Method) -> Path:
    return FOLDER / "models" / f"{method.value}{suffixes.MODEL}"


@cache
def bundled_model(method: Method) -> Model:
    return MODEL_FILE.load(bundled_path(method))


def open_model(name_or_path: str) -> Model:
    if name_or_path in list(Method):
        return bundled_model(Method(name_or_path))
    if not Path(name_or_path).exists():
        message = _("There is no model “{name}”. Use “default”, “paper” or the path of a model file.")
        raise UnreadableFile(message.format(name=name_or_path))
    return MODEL_FILE.load(Path(name_or_path))
