"""What levels, models and learners are called, and why an index may be missing."""

from engine.base.language import _
from engine.detector.library import Library
from engine.detector.model import Level, Method
from engine.training.fitting import Learner


def level_name(level: Level) -> str:
    return {Level.MINIMAL: _("Minimal"), Level.MODERATE: _("Moderate"), Level.EXTENSIVE: _("Extensive")}[level]


def learner_name(learner: str) -> str:
    """A model from another version of Heed may name a learner that this one lacks."""
    names: dict[str, str] = {
        Learner.ADDITIVE: _("Heed's method"),
        Learner.FOREST: _("Random forest"),
        Learner.BOOSTING: _("Boosting"),
    }
    return names.get(learner, learner)


def feature_name(feature: str) -> str:
    """The paper's predictors keep the paper's names."""
    return {
        "misfit": _("Poor fit"),
        "drifting": _("Lapses"),
        "repetition": _("Long runs"),
        "contradiction": _("Contradictions"),
        "likeness": _("Like other doubtful people"),
        "haste": _("Quicker than others"),
        "speed": _("Too quick to read"),
        "unevenness": _("Uneven pace"),
    }.get(feature, feature)


def model_title(key: str, name: str) -> str:
    bundled: dict[str, str] = {Method.DEFAULT: _("Heed's default"), Method.PAPER: _("Ozaki (2024)")}
    return bundled.get(key, name)


def model_titles(library: Library) -> dict[str, str]:
    return {key: model_title(key, name) for key, name in library.names().items()}


def why_missing(index: str) -> str:
    """For the classic indices that a survey cannot have."""
    return {
        "even_odd": _("The even-odd index compares two or more scales, and this survey has only one."),
        "synonyms": _("The synonyms index needs three pairs of items that correlate above 0.6."),
        "antonyms": _("The antonyms index needs three pairs of items that correlate below -0.6."),
        "seconds_per_item": _("The speed index needs a response time."),
    }[index]
