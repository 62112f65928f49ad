"""Finding rows that are nearly the same, without comparing all pairs.

The rows are sorted by a few items drawn at random, and neighbours are compared; then again with other items. This is
the permutation search of Charikar (2002). Two rows that agree on most items soon stand side by side.
"""

import numpy as np

from engine.base.arrays import Ints
from engine.base.progress import Progress, unwatched
from engine.base.threads import streamed

_ROUNDS = 32
"""Among 100,000 people, about ten items tell a row from all others. Where a fifth of the answers differ, ten are
all the same in one round out of nine, so that 32 rounds miss one such pair in forty."""
_SKETCH_ITEMS = 64
_KEY_BITS = 40
"""The rest of a 64-bit key holds the row's number, so that a plain sort gives the order."""
_ITEMS_IN_A_PART = 2
_MOST_DIFFERENT = 0.4


def nearest_earlier(answers: Ints, progress: Progress = unwatched) -> tuple[Ints, Ints]:
    """Rows that share most answers with an earlier row, and the likest such row. `answers` is items × people."""
    items, people = answers.shape
    random = np.random.default_rng(0)
    sketched = answers[np.linspace(0, items - 1, min(items, _SKETCH_ITEMS)).astype(int)]
    low, high = (_packed(sketched & bit) for bit in (1, 2))
    fewest = np.full(people, int(_MOST_DIFFERENT * len(sketched)) + 1)
    nearest = np.full(people, -1)

    def neighbours(shuffled_items: Ints) -> tuple[Ints, Ints, Ints]:
        order = _sorted_by(answers, shuffled_items)
        lows, highs = low[order], high[order]
        differences = np.bitwise_count((lows[1:] ^ lows[:-1]) | (highs[1:] ^ highs[:-1]))
        close = np.flatnonzero(differences <= _MOST_DIFFERENT * len(sketched))
        # A row may be the later one of both its pairs, so the closer pair is written last.
        close = close[np.argsort(differences[close])[::-1]]
        pair = order[close], order[close + 1]
        return np.minimum(*pair), np.maximum(*pair), differences[close]

    rounds = streamed(neighbours, (random.permutation(items) for _round in range(_ROUNDS)))
    for done, (earlier, later, differences) in enumerate(rounds):
        progress(done / _ROUNDS)
        better = differences < fewest[later]
        fewest[later[better]], nearest[later[better]] = differences[better], earlier[better]
    found = np.flatnonzero(nearest >= 0)
    return found, nearest[found]


def _packed(bits: Ints) -> np.ndarray:
    """Each person's bits, of up to 64 items, as one number."""
    packed = np.zeros((bits.shape[1], 8), np.uint8)
    for byte, start in enumerate(range(0, len(bits), 8)):
        packed[:, byte] = sum((row != 0).view(np.uint8) << place for place, row in enumerate(bits[start : start + 8]))
    return packed.view(np.uint64)[:, 0]


def _sorted_by(answers: Ints, items: Ints) -> Ints:
    """The people in order of the last three bits of their first answers."""
    keys = np.zeros(answers.shape[1], np.uint64)
    for start in range(0, min(len(items), _KEY_BITS // 3) - 1, _ITEMS_IN_A_PART):
        keys <<= np.uint64(6)
        keys |= ((answers[items[start]] & 7) * 8 + (answers[items[start + 1]] & 7)).view(np.uint8)
    keys <<= np.uint64(64 - _KEY_BITS)
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    return (keys & np.uint64(2 ** (64 - _KEY_BITS) - 1)).view(np.int64)
