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
    ceiling = (content <= _EXPECTED) * np.float32(50) * answered

    def ratio(log_chance: Floats) -> Floats:
        return np.minimum(log_chance * answered - content, ceiling)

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
    people = answers.shape[1]
    sizes = np.unique(categories[:, 0])
    first_slot = np.zeros(MAX_CATEGORIES + 1, np.intp)
    first_slot[sizes] = np.cumsum(sizes + 1) - sizes
    # Each scale length has a slot for its total, then one per category. A blank lands on the total and adds nothing.
    counts = np.repeat(np.concatenate([[size, *[1] * size] for size in sizes.tolist()]).astype(np.float32), people)
    person = np.arange(people)
    chances = np.empty(answers.shape, np.float32)
    for item in reversed(range(len(answers))):
        totals = (first_slot.take(categories[item]) - 1) * people + person
        slots = totals + (answers[item] + 1).astype(np.intp) * people
        count, total, answered = counts.take(slots), counts.take(totals), answers[item] >= 0
        chances[item] = count / total
        counts[slots] = count + answered
        counts[totals] = total + answered
    return chances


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
    return 1 + (tails[1:] == tails[1:].max(0)).argmax(0)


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
    hits = np.array([((answers[lag:] == answers[:-lag]) & answered[lag:]).sum(0, np.int16) for lag in cycles])
    misses = np.maximum(count - cycles[:, None] - hits, 0)
    likelihood = hits * np.log(0.9) + misses * np.log(0.1 / max(size - 1, 1)) - cycles[:, None] * np.log(size) - 2
    return likelihood.max(0), cycles[likelihood.argmax(0)]


def _middle_table(width: float) -> Floats:
    """Scale length × category, flattened: log-chances of a bell around the midpoint."""
    sizes, category = np.maximum(np.arange(MAX_CATEGORIES + 1), 2)[:, None], np.arange(MAX_CATEGORIES)
    bell = np.exp(-0.5 * ((category / (sizes - 1) - 0.5) / width) ** 2) + 0.002
    return np.log(bell / (bell * (category < sizes)).sum(1, keepdims=True)).astype(np.float32).ravel()


_MIDDLE_TABLES = [_middle_table(width) for width in _MIDDLE_WIDTHS]
