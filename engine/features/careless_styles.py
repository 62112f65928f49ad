"""Ways of answering without reading, each scored against the content model.

A style gives every answer a chance that ignores what the item says. Its score is the log of the likelihood ratio,
Σ log(chance under the style / chance under the content model), as in the optimal person-fit tests of Levine and
Drasgow (1988). Arrays are items × people, in the order in which each person saw the items. Sums run from the last
item backwards, so that the score for "gave up at item j" is known for every j in one pass.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.features.runs import longest_run, sums_from_here_on, tally

_EXPECTED = np.float32(np.log(0.6))
"""An answer that the content model expects this strongly never counts towards a style: honest people give it too."""
_NO_LIMIT = np.float32(50)
"""Above any one answer's log ratio."""
_STICKINESS = 0.92
"""How often a straight-liner repeats their last answer. Below 1, since many change once or twice."""
_MIDDLE_WIDTHS = (0.11, 0.19)
"""SDs, as shares of the scale: for one who hardly leaves the midpoint, and one who wanders a step or so."""
_MIDDLE_STRAYS = 0.002
"""The height of the bell's floor, so that one answer at an end does not rule the style out."""
_SHORTEST_TAIL = 8
"""Items. Honest people give shorter runs of odd or equal answers."""
_EARLIEST_ONSET, _ONSET_RANGE = 3, (0.15, 0.75)
"""In items, and as shares of them. Giving up earlier is the style throughout; later is too little to tell."""
_RULED_OUT = -50
_LONGEST_CYCLE = 12
"""Or once up and down the scale, if that is longer."""
_CYCLE_KEPT = 0.9
"""How often someone who follows a pattern keeps to it."""
_CYCLE_CHOICE = 2
"""About the log of the number of cycle lengths tried, which is the price of picking the best."""


class Style(IntEnum):
    RANDOM = 0
    RANDOM_TAIL = 1
    STRAIGHT = 2
    STRAIGHT_TAIL = 3
    MIDDLE = 4
    PATTERN = 5


@dataclass(frozen=True, eq=False)
class StyleScores:
    ratios: Floats
    """Styles × people: log likelihood ratios against the content model."""
    onsets: Ints
    """Styles × people: where each tail style most likely began."""
    longest: Ints
    """The longest run of one answer."""
    cycle: Ints
    """The length of the best-fitting repeated pattern."""


def log_ratios(log_chance: Floats, content: Floats) -> Floats:
    """Each answer's log ratio, at most 0 where the content model expects it. Ten times faster than `np.where`."""
    return np.minimum(log_chance - content, (content <= _EXPECTED) * _NO_LIMIT)


def random_ratios(content: Floats, categories: Ints) -> Floats:
    """Random clicking: each of K categories has the chance 1 / K. `content` is items × bins × categories, in logs."""
    return log_ratios(np.log(1 / categories[:, None, None]).astype(np.float32), content)


def middle_ratios(content: Floats, categories: Ints) -> list[Floats]:
    """Keeping to the middle: a normal bell over the scale, for each width. `content` is as for `random_ratios`."""
    sizes, category = np.maximum(categories, 2)[:, None, None], np.arange(content.shape[2])
    ratios = []
    for width in _MIDDLE_WIDTHS:
        bell = np.exp(-0.5 * ((category / (sizes - 1) - 0.5) / width) ** 2) + _MIDDLE_STRAYS
        chances = bell / (bell * (category < sizes)).sum(2, keepdims=True)
        ratios.append(log_ratios(np.log(chances).astype(np.float32), content))
    return ratios


def score_styles(
    answers: Ints, mean_categories: float, content: Floats, mix: Floats, random: Floats, middle: list[Floats]
) -> StyleScores:
    """`content` is each answer's log chance under the content model, `mix` its `own_mix` and `random` its ratio for
    random clicking. `middle` has each width's ratios, already summed. A blank is 0 in `content` and `random`.
    """
    answered = answers >= 0
    repeated = np.zeros_like(answered)
    repeated[:-1] = (answers[:-1] == answers[1:]) & answered[1:]
    # A straight-liner repeats the neighbouring answer, or else draws from their own mix.
    straight = np.log(mix * np.float32(1 - _STICKINESS) + repeated * np.float32(_STICKINESS)) * answered

    ratios = np.zeros((len(Style), answers.shape[1]), np.float32)
    onsets = np.zeros(ratios.shape, np.int16)
    for whole, tail, per_answer in (
        (Style.RANDOM, Style.RANDOM_TAIL, random),
        (Style.STRAIGHT, Style.STRAIGHT_TAIL, log_ratios(straight, content)),
    ):
        from_here_on = sums_from_here_on(per_answer)
        ratios[whole] = from_here_on[0]
        ratios[tail], onsets[tail] = _tail(from_here_on)
    ratios[Style.MIDDLE] = np.logaddexp(*middle) - np.log(len(middle))
    pattern, cycle = _pattern(answers, mean_categories)
    # A straight line repeats at every distance, but is not a pattern.
    ratios[Style.PATTERN] = pattern - np.maximum(content.sum(0), straight.sum(0))
    return StyleScores(ratios, onsets, longest_run(repeated.T) + 1, cycle)


def _tail(from_here_on: Floats) -> tuple[Floats, Ints]:
    """A style from some item on: the log of the mean ratio over the items where it could begin, and the likeliest.

    Giving up is treated as a change point, as by Yu and Cheng (2019).
    """
    items, people = from_here_on.shape
    latest = items - _SHORTEST_TAIL
    first = max(_EARLIEST_ONSET, int(_ONSET_RANGE[0] * items))
    end = min(latest + 1, int(_ONSET_RANGE[1] * items))
    if end <= first:
        return np.full(people, _RULED_OUT, np.float32), np.zeros(people, int)
    best = from_here_on[first:end].max(0)
    # The floor keeps the powers out of the subnormal range, where arithmetic is very slow.
    shares = np.exp(np.maximum(from_here_on[first:end] - best, np.float32(-30)))
    return best + np.log(shares.mean(0)), latest - from_here_on[latest:0:-1].argmax(0)


def _pattern(answers: Ints, categories: float) -> tuple[Floats, Ints]:
    """The log likelihood if each answer copies the one a fixed distance before it, as zigzags and diagonals do.

    The first cycle is free, at 1 / K an answer; then a hit has the chance 0.9, and the other answers share the rest.
    """
    longest = max(_LONGEST_CYCLE, 2 * int(categories) - 2)
    cycles = np.arange(2, max(3, min(longest + 1, len(answers) // 2)))
    distinct = answers - (answers < 0).view(np.int8)  # So that a blank never matches a blank.
    hits = np.array([tally(distinct[lag:] == answers[:-lag]) for lag in cycles])
    misses = np.maximum(tally(answers >= 0) - cycles[:, None] - hits, 0)
    likelihood = (
        hits * np.log(_CYCLE_KEPT)
        + misses * np.log((1 - _CYCLE_KEPT) / max(categories - 1, 1))
        - cycles[:, None] * np.log(categories)
        - _CYCLE_CHOICE
    )
    return likelihood.max(0), cycles[likelihood.argmax(0)]
