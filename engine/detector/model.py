"""A trained detector as plain data, and its file."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from engine.base import suffixes
from engine.base.arrays import Floats
from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.base.stored import StoredFormat
from engine.detector.additive import Additive
from engine.detector.trees import Trees
from engine.features.answer_features import ANSWER_FEATURES
from engine.features.ozaki import PREDICTORS
from engine.features.pace import TIME_FEATURES
from engine.features.released_features import RELEASED_FEATURES
from resources import FOLDER

DIGITS = 4
"""Probabilities are rounded as they are exported, so that a flag can be checked against the file."""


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

    @property
    def standing(self) -> float:
        """Where it begins, for every calibrated model alike. On the public surveys these give the shares above."""
        return {"minimal": 2.0, "moderate": 1.0, "extensive": 0.5}[self.value]

    @property
    def most_flagged(self) -> float:
        """About the share of everyone that it flags with the default model, where some people are careless."""
        return {"minimal": 0.03, "moderate": 0.09, "extensive": 0.2}[self.value]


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
class Calibration:
    """What a model adds to a survey's own calibration."""

    usual_reach: float
    """The raw score of a usual survey's doubtful person: see `usual_reach_of`."""
    intercept: float
    slope: float
    """The log odds of failing a check are intercept + slope × standing."""

    def __post_init__(self) -> None:
        if not (self.usual_reach > 0 and self.slope > 0):
            raise ValueError("impossible values")

    def probability(self, standing: Floats | float) -> Floats:
        return np.asarray(1 / (1 + np.exp(-np.clip(self.intercept + self.slope * standing, -30, 30))))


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
class RateRange:
    """From validation on one kind of questionnaire: the rates of the surveys a tenth of the way from each end."""

    most_items: int | None
    """None for any longer questionnaire."""
    timed: bool
    low: Curve
    high: Curve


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
    calibration: Calibration | None = None
    """For the default method, unless the model is from Heed 0.1."""
    ranges: tuple[RateRange, ...] = ()
    capped_levels: bool = False
    """For a user's forest or boosting, whose thresholds carry badly to other surveys: see `Level.most_flagged`."""

    def __post_init__(self) -> None:
        known = set(self.features)
        if len(self.parts) > 6 or any(
            not 0 < len(part.features) <= len(known) or set(part.features) - known for part in self.parts
        ):
            raise ValueError("unknown features")
        if not any(not part.timed and not part.device for part in self.parts):
            raise ValueError("no part for people without time or device")
        if self.calibration and not (self.method == Method.DEFAULT and all(part.additive for part in self.parts)):
            raise ValueError("only a sum can be calibrated")

    @property
    def released(self) -> bool:
        """Whether it names the features of Heed 0.1."""
        return self.method == Method.DEFAULT and self.calibration is None

    @property
    def features(self) -> tuple[str, ...]:
        return RELEASED_FEATURES if self.released else self.method.features

    def curve(self, timed: bool) -> Curve:
        return self.timed_curve if timed else self.untimed_curve

    def threshold(self, level: Level, timed: bool = True) -> float:
        if self.calibration:
            return round(float(self.calibration.probability(level.standing)), DIGITS)
        return self.curve(timed).threshold(level)

    def fingerprint(self) -> str:
        """Identifies what the model computes, whatever it is called."""
        computing = (self.parts, self.calibration) if self.calibration else self.parts
        return hashlib.sha256(msgspec.json.encode(computing)).hexdigest()[:16]


MODEL_FILE = StoredFormat("heed-model", lambda: _("model"), 2, Model, max_bytes=128 * 1024**2, compressed=True)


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
