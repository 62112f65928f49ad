"""Ways of answering without reading, each scored against the content model.

Arrays are items × people, in the order in which each person saw the items. Everything is accumulated from the
last item backwards, so that the evidence for "gave up at item j" is known for every j in one pass.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.features.runs import longest_run, tally
from engine.mapping.answers import MAX_CATEGORIES

_EXPECTED = np.float32(np.log(0.6))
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


def fixed_ratios(content: Floats, categories: Ints) -> Floats:
    """One answer's evidence for random clicking, then for each way of keeping to the middle.

    It does not depend on the person's other answers, so it is worked out once, for `content` as items × bins ×
    categories.
    """
    sizes, category = np.maximum(categories, 2)[:, None, None], np.arange(content.shape[2])
    bells = [np.exp(-0.5 * ((category / (sizes - 1) - 0.5) / width) ** 2) + 0.002 for width in _MIDDLE_WIDTHS]
    chances = [
        1 / categories[:, None, None],
        *(bell / (bell * (category < sizes)).sum(2, keepdims=True) for bell in bells),
    ]
    return np.stack([_ratio(np.log(chance).astype(np.float32), content, _ceiling(content)) for chance in chances])


def blind_evidence(answers: Ints, categories: Ints, content: Floats, random: Floats, middle: Floats) -> BlindEvidence:
    """`content` is each answer's log-probability under the content model and `random` its `fixed_ratios`, both 0 for a
    blank; `middle` has the sums of the others. `categories` broadcasts to `answers`.
    """
    answered = answers >= 0
    count, counted = tally(answered), answered.astype(np.float32)
    repeated = np.zeros_like(answered)
    repeated[:-1] = (answers[:-1] == answers[1:]) & answered[1:]
    mix = _own_mix(answers, categories)
    log_mix = np.log(mix)
    log_mix *= counted
    mix *= np.float32(1 - _STICKINESS)
    mix += np.float32(_STICKINESS) * repeated.astype(np.float32)
    log_straight = np.log(mix, out=mix)
    log_straight *= counted
    ceiling = _ceiling(content)
    styles = np.zeros((len(Style), answers.shape[1]), np.float32)
    onsets = np.zeros(styles.shape, np.int16)
    for whole, tail, ratios in (
        (Style.RANDOM, Style.RANDOM_TAIL, random),
        (Style.STRAIGHT, Style.STRAIGHT_TAIL, _ratio(log_straight, content, ceiling)),
    ):
        styles[whole], styles[tail], onsets[tail] = _whole_and_tail(ratios)
    styles[Style.MIDDLE] = np.logaddexp(*middle) - np.log(2)
    pattern, cycle = _pattern(answers, count, float(categories[:, 0].mean()))
    # A straight line repeats at every distance, but is not a pattern.
    styles[Style.PATTERN] = pattern - np.maximum(content.sum(0), log_straight.sum(0))
    mix_ratios = _ratio(log_mix, content, ceiling)
    lapse = (_lapsed_items(mix_ratios, counted) + 1e-3) / np.maximum(count, 1)
    return BlindEvidence(log_mix.sum(0), mix_ratios.sum(0), lapse, styles, onsets, longest_run(repeated.T) + 1, cycle)


def _ceiling(content: Floats) -> Floats:
    return (content <= _EXPECTED).astype(np.float32) * np.float32(50)


def _ratio(log_chance: Floats, content: Floats, ceiling: Floats) -> Floats:
    ratios = log_chance - content
    return np.minimum(ratios, ceiling, out=ratios)


def _own_mix(answers: Ints, categories: Ints) -> Floats:
    """Each answer's chance given the person's later answers on scales of the same length (Laplace's rule)."""
    counter = np.min_scalar_type(len(answers) + MAX_CATEGORIES)
    same, total = np.ones(answers.shape, counter), np.broadcast_to(categories, answers.shape).astype(counter, "C")
    for size in np.unique(categories[:, 0]).tolist():
        # In the order of the columns, a scale's items are whole rows, and the others need not be looked at.
        rows = np.flatnonzero((categories == size).any(1))
        given = answers[rows] | -(categories[rows] != size).view(np.int8)
        chosen = np.empty((len(rows), size + 1, given.shape[1]), counter)
        np.equal(given[:, None], np.arange(size, dtype=np.int8)[:, None], out=chosen[:, :-1])
        chosen[:, -1] = given >= 0
        later = np.zeros_like(chosen)
        for row in reversed(range(len(rows) - 1)):
            np.add(later[row + 1], chosen[row + 1], out=later[row])
        later *= chosen
        same[rows] += later[:, :-1].sum(1, counter)
        total[rows] += later[:, -1]
    mix = same.astype(np.float32)
    mix /= total.astype(np.float32)
    return mix


def _whole_and_tail(ratios: Floats) -> tuple[Floats, Floats, Ints]:
    """Evidence for a style throughout; and from some item on, averaged over where that could be, with the likeliest."""
    items = len(ratios)
    for item in reversed(range(items - 1)):
        ratios[item] += ratios[item + 1]
    first, last = max(3, int(0.15 * items)), min(items - _SHORTEST_TAIL + 1, int(0.75 * items))
    if last <= first:
        return ratios[0], np.full_like(ratios[0], -50), np.zeros(ratios.shape[1], int)
    best = ratios[first:last].max(0)
    shares = ratios[first:last] - best
    np.exp(np.maximum(shares, np.float32(-30), out=shares), out=shares)
    return ratios[0], best + np.log(shares.mean(0)), _likeliest(ratios[: items - _SHORTEST_TAIL + 1])


def _likeliest(tails: Floats) -> Ints:
    places = np.arange(1, len(tails), dtype=np.min_scalar_type(len(tails)))[:, None]
    return ((tails[1:] == tails[1:].max(0)).view(np.uint8) * places).max(0)


def _lapsed_items(ratios: Floats, counted: Floats) -> Floats:
    """The forward pass: a state's chance s becomes s f / (s f + 1 - s), and a blank leaves it as it is."""
    # Neighbouring answers are not independent evidence, so the ratios are tempered.
    factors = np.float32(0.7) * ratios
    np.exp(factors, out=factors)
    stays, enters = 1 - np.float32(0.04) * counted, np.float32(0.01) * counted
    state = np.full(ratios.shape[1], 0.1, np.float32)
    for updated, excess, stay, enter in zip(*(a[::-1] for a in (factors, factors - 1, stays, enters)), strict=True):
        updated /= excess + np.reciprocal(state)
        state = updated * stay + enter
    return np.einsum("jn,jn->n", factors, counted)


def _pattern(answers: Ints, count: Ints, size: float) -> tuple[Floats, Ints]:
    """Log-likelihood if each answer copies the one a fixed distance before it, as zigzags and diagonals do."""
    cycles = np.arange(2, max(3, min(max(_LONGEST_CYCLE, 2 * int(size) - 2) + 1, len(answers) // 2)))
    distinct = answers - (answers < 0).view(np.int8)  # So that a blank never matches a blank.
    hits = np.array([tally(distinct[lag:] == answers[:-lag]) for lag in cycles])
    misses = np.maximum(count - cycles[:, None] - hits, 0)
    likelihood = hits * np.log(0.9) + misses * np.log(0.1 / max(size - 1, 1)) - cycles[:, None] * np.log(size) - 2
    return likelihood.max(0), cycles[likelihood.argmax(0)]
