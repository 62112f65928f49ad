"""Whether rapid answers were right about as often as guesses would be, in a sentence."""

import numpy as np

from engine.base.language import _, ngettext, percent
from engine.timed.analysis import Analysis
from engine.timed.options import CANDIDATES
from engine.timed.rapid_skill import RapidSkill
from engine.timed.settings import Settings
from engine.timed.thresholds import Rule

_FEWEST_ANSWERS = 20
"""With fewer, an accuracy has a standard error of 0.1 or more."""
_CLOSE = 0.08
"""An accuracy this near to chance is near enough: guessers favour some options, and a few quick answers are real."""
_CLEAR_ERRORS = 2.5
"""Standard errors. Luck alone gives such a gap once in eighty tests."""
_HARDLY_EVER = 0.05
"""Well under the 0.125 of eight options, the most that Heed considers."""


def skill_warning(skill: RapidSkill) -> str:
    return _(
        "Many rapid answers are not guesses: they earned {abler} of the points in the abler half of the people, and "
        "{others} in the other. The thresholds may be too high, or the times may cover only the last visit to an "
        "item. Check both before you distrust anyone's score."
    ).format(abler=percent(skill.abler, 0), others=percent(skill.others, 0))


def guess_check(analysis: Analysis, settings: Settings) -> list[str]:
    """Accuracy confirms thresholds only if neither they nor the chance level were chosen by it."""
    rapid, responses = analysis.rapid, analysis.responses
    if not (count := int(rapid.answers.sum())):
        return []
    accuracy, chance = rapid.right.sum() / count, float(rapid.answers @ responses.chance / count)
    usual = float(rapid.answers @ np.nan_to_num(analysis.effortful.accuracy) / count)
    figures = {"n": count, "rapid": percent(accuracy, 0), "chance": percent(chance, 0), "usual": percent(usual, 0)}
    guessed = rapid.answers > 0
    by_rule = any(name not in settings.flagging.by_hand for name in np.array(responses.names)[guessed])
    if count < _FEWEST_ANSWERS:
        text = ngettext(
            "{n:,} rapid answer is too few to tell from its accuracy whether it was a guess.",
            "{n:,} rapid answers are too few to tell from their accuracy whether they were guesses.",
            count,
        )
    elif settings.flagging.rule == Rule.CUMP and by_rule:
        text = _(
            "Rapid answers were right {rapid} of the time. CUMP chose the thresholds by accuracy, so this is no "
            "check on them."
        )
    elif responses.judged[guessed].any():
        text = _with_judged_options(accuracy, usual, count)
    elif not chance:
        text = _("Rapid answers earned {rapid} of the points, against {usual} for other answers to the same items.")
    else:
        text = _against_chance(accuracy, chance, count)
    return [text.format(**figures)]


def _gap(accuracy: float, chance: float, count: int) -> int | None:
    """0 if close to chance, 1 or -1 if clearly above or below it, and None if neither."""
    if abs(accuracy - chance) <= min(_CLOSE, chance / 2):
        return 0
    clear = abs(accuracy - chance) > _CLEAR_ERRORS * np.sqrt(chance * (1 - chance) / count)
    return int(np.sign(accuracy - chance)) if clear else None


def _against_chance(accuracy: float, chance: float, count: int) -> str:
    return {
        0: _("Rapid answers were right {rapid} of the time and chance is {chance}, so they do look like guesses."),
        1: _(
            "Rapid answers were right {rapid} of the time, well above chance ({chance}). The thresholds may be "
            "too high, or the number of options wrong."
        ),
        -1: _(
            "Rapid answers were right {rapid} of the time, well below chance ({chance}). They may be skips that were "
            "scored wrong, or the items may be harder to guess than that."
        ),
        None: _(
            "Rapid answers were right {rapid} of the time and chance is {chance}. With {n:,} of them, the gap "
            "could be luck."
        ),
    }[_gap(accuracy, chance, count)]


def _with_judged_options(accuracy: float, usual: float, count: int) -> str:
    """Only an accuracy that no number of options would give, or that effort does not better, says anything."""
    if _gap(accuracy, 1 / 2, count) == 1:
        return _(
            "Rapid answers were right {rapid} of the time, well above chance for any number of options. The thresholds "
            "may be too high."
        )
    if usual > 1 / 2 + _CLOSE and abs(accuracy - usual) <= _CLOSE:
        return _(
            "Rapid answers were right {rapid} of the time, about as often as other answers ({usual}), so many "
            "may not be guesses. Check the thresholds, and the times' unit and missing codes."
        )
    if accuracy < _HARDLY_EVER and _gap(accuracy, 1 / CANDIDATES.max(), count) == -1:
        return _(
            "Rapid answers were right {rapid} of the time, below chance even for eight options. The items may be "
            "constructed responses, or these may be skips that were scored wrong."
        )
    return _("Rapid answers were right {rapid} of the time, against {usual} for other answers to the same items.")
