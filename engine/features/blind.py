"""Ways of answering without reading, each scored against the content model.

Arrays are items × people, in the order in which each person saw the items. Everything is accumulated from the
last item backwards, so that the evidence for "gave up at item j" is known for every j in one pass.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.arrays import Flags, Floats, Ints
from engine.features.runs import longest_run
from engine.mapping.answers import MAX_CATEGORIES

_EXPECTED = np.log(0.6)
"""An answer that the content model expects this strongly is never evidence of inattention."""
_STICKINESS = 0.92
_MIDDLE_WIDTHS = (0.11, 0.19)
_SHORTEST_TAIL = 8
_LONGEST_CYCLE = 12


class Style(IntEnum):
    RANDOM = 0
    RANDOM_TAIL = 1
    STRAIGHT = 2
    STRAIGHT_TAIL = 3
    MIDDLE = 4
    PATTERN = 5


@dataclass(frozen=True, eq=False)
class BlindEvidence:
    own_mix: Floats
    """Log-likelihood of the answers if drawn from the person's own mix of categories, whatever the item."""
    mix_ratio: Floats
    """The same as a ratio against the content model."""
    lapse: Floats
    """The share of items spent in the inattentive state of a two-state hidden Markov model."""
    styles: Floats
    """Styles × people: log Bayes factors against the content model."""
    onsets: Ints
    """Styles × people: where each tail style most likely began."""
    longest: Ints
    cycle: Ints
    """The length of the best-fitting repeated pattern."""


def blind_evidence(answers: Ints, categories: Ints, content: Floats) -> BlindEvidence:
    """`content` is each answer's log-probability under the content model; `categories` has the shape of `answers`."""
    answered = answers >= 0
    repeated = np.zeros_like(answered)
    repeated[:-1] = (answers[:-1] == answers[1:]) & answered[1:]
    mix = _own_mix(answers, categories)
    ceiling = (content <= _EXPECTED) * np.float32(50)
    complete = answered.all()

    def ratio(log_chance: Floats) -> Floats:
        ratios = log_chance - content
        np.minimum(ratios, ceiling, out=ratios)
        return ratios if complete else ratios * answered

    log_mix = np.log(mix)
    mix_ratio = ratio(log_mix)
    log_straight = np.log(np.float32(_STICKINESS) * repeated + np.float32(1 - _STICKINESS) * mix)
    styles = np.zeros((len(Style), answers.shape[1]), np.float32)
    onsets = np.zeros(styles.shape, np.int16)
    for whole, tail, log_chance in (
        (Style.RANDOM, Style.RANDOM_TAIL, -np.log(categories, dtype=np.float32)),
        (Style.STRAIGHT, Style.STRAIGHT_TAIL, log_straight),
    ):
        styles[whole], styles[tail], onsets[tail] = _whole_and_tail(ratio(log_chance))
    cell = categories.astype(np.intp) * MAX_CATEGORIES + np.maximum(answers, 0)
    styles[Style.MIDDLE] = np.logaddexp(*(ratio(table.take(cell)).sum(0) for table in _MIDDLE_TABLES)) - np.log(2)
    pattern, cycle = _pattern(answers, answered, float(categories[:, 0].mean()))
    # A straight line repeats at every distance, but is not a pattern.
    styles[Style.PATTERN] = pattern - np.maximum(content.sum(0), (log_straight * answered).sum(0))
    longest = longest_run(repeated.T)
    own_mix = (log_mix * answered).sum(0)
    return BlindEvidence(own_mix, mix_ratio.sum(0), _lapse(mix_ratio, answered), styles, onsets, longest + 1, cycle)


def _own_mix(answers: Ints, categories: Ints) -> Floats:
    """Each answer's chance given the person's later answers on scales of the same length (Laplace's rule)."""
    same, total = np.ones(answers.shape, np.int16), categories.astype(np.int16)
    for size in np.unique(categories[:, 0]).tolist():
        # In the order of the columns, a scale's items are whole rows, and the others need not be looked at.
        rows = np.flatnonzero((categories == size).any(1))
        given = np.where(categories[rows] == size, answers[rows], np.int8(-1))
        chosen = given[:, None] == np.arange(size, dtype=np.int8)[:, None]
        later = np.zeros(chosen.shape, np.int16)
        for row in reversed(range(len(rows) - 1)):
            np.add(later[row + 1], chosen[row + 1], out=later[row])
        total[rows] += later.sum(1, np.int16) * (given >= 0)
        later *= chosen
        same[rows] += later.sum(1, np.int16)
    return same.astype(np.float32) / total


def _whole_and_tail(ratios: Floats) -> tuple[Floats, Floats, Ints]:
    """Evidence for a style throughout; and from some item on, averaged over where that could be, with the likeliest."""
    items = len(ratios)
    for item in reversed(range(items - 1)):
        ratios[item] += ratios[item + 1]
    first, last = max(3, int(0.15 * items)), min(items - _SHORTEST_TAIL + 1, int(0.75 * items))
    if last <= first:
        return ratios[0], np.full_like(ratios[0], -50), np.zeros(ratios.shape[1], int)
    tails = ratios[first:last]
    best = tails.max(0)
    return (
        ratios[0],
        best + np.log(np.exp(np.maximum(tails - best, -30)).mean(0)),
        _likeliest(ratios[: items - _SHORTEST_TAIL + 1]),
    )


def _likeliest(tails: Floats) -> Ints:
    places = np.arange(1, len(tails), dtype=np.int16)[:, None]
    return ((tails[1:] == tails[1:].max(0)) * places).max(0)


def _lapse(ratios: Floats, answered: Flags) -> Floats:
    # Neighbouring answers are not independent evidence, so the ratios are tempered.
    factors = np.exp(np.float32(0.7) * ratios)
    state = np.full(ratios.shape[1], 0.1, np.float32)
    total = np.zeros_like(state)
    for factor, counted in zip(factors[::-1], answered[::-1], strict=True):
        updated = state * factor
        updated /= updated + 1 - state
        total += updated * counted
        state += (0.96 * updated + 0.01 - state) * counted
    return (total + 1e-3) / np.maximum(answered.sum(0), 1)


def _pattern(answers: Ints, answered: Flags, size: float) -> tuple[Floats, Ints]:
    """Log-likelihood if each answer copies the one a fixed distance before it, as zigzags and diagonals do."""
    count = answered.sum(0)
    cycles = np.arange(2, max(3, min(max(_LONGEST_CYCLE, 2 * int(size) - 2) + 1, len(answers) // 2)))
    distinct = np.where(answered, answers, np.int8(-2))  # So that a blank never matches a blank.
    hits = np.array([(distinct[lag:] == answers[:-lag]).view(np.int8).sum(0, np.int16) for lag in cycles])
    misses = np.maximum(count - cycles[:, None] - hits, 0)
    likelihood = hits * np.log(0.9) + misses * np.log(0.1 / max(size - 1, 1)) - cycles[:, None] * np.log(size) - 2
    return likelihood.max(0), cycles[likelihood.argmax(0)]


def _middle_table(width: float) -> Floats:
    """Scale length × category, flattened: log-chances of a bell around the midpoint."""
    sizes, category = np.maximum(np.arange(MAX_CATEGORIES + 1), 2)[:, None], np.arange(MAX_CATEGORIES)
    bell = np.exp(-0.5 * ((category / (sizes - 1) - 0.5) / width) ** 2) + 0.002
    return np.log(bell / (bell * (category < sizes)).sum(1, keepdims=True)).astype(np.float32).ravel()


_MIDDLE_TABLES = [_middle_table(width) for width in _MIDDLE_WIDTHS]
