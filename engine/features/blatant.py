"""Carelessness that the answers show beyond doubt, whatever the rest of the survey is like."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.features.careless_styles import Style
from engine.features.clearly_careless import clearly_careless, signs_of_carelessness
from engine.features.crowd import Crowd
from engine.features.measures import Measures
from engine.features.style_odds import LARGEST_LOG_RATIO, prior_odds
from engine.mapping.survey import Survey

_BARS = {
    Style.RANDOM: 2,
    Style.PATTERN: 6,
    Style.STRAIGHT: 10,
    Style.RANDOM_TAIL: 30,
    Style.STRAIGHT_TAIL: 30,
    Style.MIDDLE: 30,
}
"""The log odds from which a style is blatant. The more it can look like honest answering, the higher its bar."""
_UNBROKEN, _UNBROKEN_BAR = 0.95, 1
"""A line this flat through the whole questionnaire needs less."""
_UNEVEN_MIX = 3
"""Random clicking uses all answers alike, so its bar rises by this many times what the own mix explains better."""
_BOLD = 0.5
"""A taste for the ends spreads honest answers out too, so that bar also rises by this share of what it explains."""
_STYLELESS, _NO_STYLE = 0.3, -9
"""Below this surprise the answers are just what an honest person would give, and every style gets this log ratio."""
_FOLLOWS_THE_ITEMS = 4
"""A z of the fit that random clicking or a pattern hardly reaches. Bold honest answers can be as unexpected."""
_FEWEST_COPIES = 4
"""Two or three equal rows may be one person who sent the form again, whose first sitting is sound."""
_COPIES_BAR, _COPIED_SURPRISE = 10, 0.5
"""Chance must give such a row in under e⁻¹⁰ of surveys, and it must not be one that honest extremes lead to."""
_FEWEST_LINES = 2
_NEAR_AN_END, _COMMON_EXTREME = 0.12, 0.03
"""An end of the scale is an honest place to be if this share of the other people average within so much of it."""
_JUST_BLATANT = 0.1
_Z_BANDS = ((-2.5, 1), (2, 4), (4, np.inf))
"""The heap, the dip and the attentive. A flood in the fit pushes its own z a little below 0."""
_HEAP, _HEAP_REACH = (0.08, 0.14), (0, 2)
"""As the excess of heap over dip, less two standard errors, grows over these shares, so does its reach in z."""
_ATTENTIVE_CENTRES, _ABOVE_THE_DIP = range(5, 13), 1.2
"""Some band as wide as the dip, and beyond it, must hold this many times as many people. Else it is only a slope."""
_HEAP_ANSWERS = 24
"""With fewer, the fit may rest on one contrast between two scales, which many honest people lack."""
_FEWEST_ATTENTIVE = 0.15
"""Without this share who fit well, it is the questionnaire that shows no fit."""


@dataclass(frozen=True, eq=False)
class Blatancy:
    margin: Floats
    """By how much, in log odds, the person clears the bar for some style or for being a copy. Above 0 is blatant."""
    style: Ints
    """The likeliest careless `Style`, or -1 if attentive answering is likelier."""
    copies: Ints
    """How many people have these answers."""
    copied: Flags
    """Whether that is a flood which chance cannot explain."""
    clear: Floats
    signs: Floats
    """See `clearly_careless` and `signs_of_carelessness`."""


def blatancy(survey: Survey, crowd: Crowd, measures: Measures, typical_fit: float) -> Blatancy:
    ratios = np.minimum(np.where(measures.surprise < _STYLELESS, _NO_STYLE, measures.styles), LARGEST_LOG_RATIO)
    log_odds = np.where(_ruled_out(measures), _NO_STYLE, ratios) + np.log(
        prior_odds(ratios[:, crowd.sample], crowd.times)
    )
    style = np.where(log_odds.max(0) > 0, log_odds.argmax(0), -1)
    unbroken = crowd.flatness >= _UNBROKEN
    suspect_line = unbroken & ~_at_an_honest_end(measures.lean, ~unbroken)
    margin = (log_odds - _bars(measures, suspect_line)).max(0)

    # The row has the chance exp(-surprise × answers), and each of the survey's people is one try at it.
    beyond_chance = measures.surprise * measures.answered - np.log(len(survey)) - _COPIES_BAR
    copied = (crowd.copies >= _FEWEST_COPIES) & (beyond_chance > 0) & (measures.surprise > _COPIED_SURPRISE) & ~unbroken
    margin = np.where(copied, np.maximum(margin, beyond_chance), margin)

    points = int(np.median(survey.categories))
    among = suspect_line & _lines_among_careless_lines(unbroken, margin > 0, measures.lean, points)
    margin[among], style[among] = _JUST_BLATANT, Style.STRAIGHT
    margin = np.maximum(margin, _in_a_flood_without_fit(measures, margin <= 0))

    best = np.maximum(ratios.max(0), measures.mix_ratio)
    clear, signs = (
        clearly_careless(best, measures, typical_fit),
        signs_of_carelessness(best, measures, typical_fit, crowd),
    )
    return Blatancy(margin, style, crowd.copies, copied, clear, signs)


def _ruled_out(measures: Measures) -> Flags:
    """Styles × people: where the ratio is high only because the content model knows the person badly."""
    ratios, found = measures.styles, np.zeros(measures.styles.shape, bool)
    found[Style.RANDOM] = following = _fit_z(measures) > _FOLLOWS_THE_ITEMS
    # Where the early answers are as unexpected as the late ones, nothing changed partway.
    found[Style.RANDOM_TAIL] = following & (ratios[Style.RANDOM] >= ratios[Style.RANDOM_TAIL])
    # One answer repeats at every distance, also across blanks, without being a pattern.
    found[Style.PATTERN] = following | (
        measures.mix_ratio > ratios[Style.PATTERN] + np.maximum(ratios[Style.STRAIGHT], 0)
    )
    return found


def _fit_z(measures: Measures) -> Floats:
    """Fisher's z of the fit, which is standard normal for any style that ignores the items."""
    return np.arctanh(np.clip(measures.fit, -0.99, 0.99)) * np.sqrt(np.maximum(measures.answered - 3, 1))


def _bars(measures: Measures, suspect_line: Flags) -> Floats:
    """Styles × people."""
    bars = np.tile(np.array([[_BARS[style]] for style in Style], float), len(suspect_line))
    bars[Style.STRAIGHT, suspect_line] = _UNBROKEN_BAR
    bars[Style.RANDOM] += _UNEVEN_MIX * np.maximum(measures.mix_ratio - measures.styles[Style.RANDOM], 0)
    bars[[Style.RANDOM, Style.RANDOM_TAIL]] += np.where(measures.bold > 0, _BOLD * measures.habit_gain, 0)
    return bars


def _in_a_flood_without_fit(measures: Measures, ordinary: Flags) -> Floats:
    """A margin for floods of any other style that ignores the items, such as agreeing at random.

    Such a flood is a heap at a z of 0, with a dip between it and the attentive people. The undecided make no heap:
    they shade off into the others.
    """
    z = _fit_z(measures)
    judged = ordinary & (measures.telling == 1) & (measures.answered >= _HEAP_ANSWERS)
    heap, dip, attentive = (np.count_nonzero(judged & (z > low) & (z <= high)) for low, high in _Z_BANDS)
    people = np.count_nonzero(ordinary)
    excess = (heap - dip - 2 * np.sqrt(heap + dip)) / max(int(people), 1)
    second_heap = max(np.count_nonzero(judged & (np.abs(z - centre) <= 1)) for centre in _ATTENTIVE_CENTRES)
    if excess <= _HEAP[0] or attentive < _FEWEST_ATTENTIVE * people or second_heap < _ABOVE_THE_DIP * dip:
        return np.full(len(z), -np.inf)
    return np.where(judged, (np.interp(excess, _HEAP, _HEAP_REACH) - z) / 2, -np.inf)


def _at_an_honest_end(lean: Floats, varied: Flags) -> Flags:
    """Where many people come close to "never" or top marks throughout, some honest ones go all the way."""
    found = np.zeros(len(lean), bool)
    for near in (lean < _NEAR_AN_END, lean > 1 - _NEAR_AN_END):
        if np.count_nonzero(near & varied) >= _COMMON_EXTREME * np.count_nonzero(varied):
            found |= near
    return found


def _lines_among_careless_lines(unbroken: Flags, blatant: Flags, lean: Floats, points: int) -> Flags:
    """A line that the content model finds plausible shows nothing by itself.

    But straight-liners pick any point. If the lines at the other points account for at least half of those at this
    one, then such a line is more likely careless than not.
    """
    point = np.round(lean * (points - 1)).astype(int)
    plausible = np.bincount(point[unbroken & ~blatant], minlength=points)
    careless_per_point = np.count_nonzero(unbroken & blatant) / max(int((plausible == 0).sum()), 1)
    accounted_for = (plausible <= 2 * careless_per_point) & (careless_per_point >= _FEWEST_LINES)
    return unbroken & ~blatant & accounted_for[point]
