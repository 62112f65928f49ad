"""A forest's votes for many people at once, as sets of people that flow down each tree, 64 people to a word.

A split is one AND of the people at the node with those at or below its threshold, and a branch that nobody takes is
dropped. For 100,000 people this is several times faster than walking each of them down each tree.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.base.threads import slices, spread

_CHUNK_PEOPLE, _CHUNK_TREES = 14_000, 50
"""So that one level of these trees mostly stays in the processor's cache."""
_SAMPLE = 2_000


def vote_totals(
    roots: Ints,
    split_on: Ints,
    thresholds: Floats,
    children: Ints,
    values: Floats,
    features: Floats,
    progress: Progress,
) -> Floats:
    """The sum of each person's leaf values. The arrays are those of `Trees`."""
    # Each different split has a row in a table of people: the features in turn, each with its thresholds in order.
    cuts = [np.unique(thresholds[split_on == feature]) for feature in range(features.shape[1])]
    row_of, start = np.zeros(len(split_on), np.intp), 0
    for feature, own in enumerate(cuts):
        nodes = np.flatnonzero(split_on == feature)
        row_of[nodes] = start + np.searchsorted(own, thresholds[nodes])
        start += len(own) + 1

    order = _alike_together(features, split_on)

    def total(chunk: slice) -> Floats:
        people = chunk.stop - chunk.start
        table = np.vstack(list(map(_at_or_below, features[order[chunk]].astype(np.float32).T, cuts)))
        totals = np.zeros(people)
        for some in slices(len(roots), _CHUNK_TREES):
            node = roots[some].astype(np.intp)
            tree, sets = np.arange(len(node)), np.tile(table[-1], (len(node), 1))
            for_failing = np.zeros_like(sets)
            while len(node):
                leaf, value = split_on[node] < 0, values[node]
                # Nearly all leaves are pure. Within a tree they share nobody, so they are united and counted once.
                if len(pure := np.flatnonzero(leaf & (value == 1))):
                    trees, firsts = np.unique(tree[pure], return_index=True)
                    for_failing[trees] |= np.bitwise_or.reduceat(sets[pure], firsts)
                if len(mixed := np.flatnonzero(leaf & (value != 0) & (value != 1))):
                    totals += value[mixed].astype(float) @ _members(sets[mixed], people)
                going = np.flatnonzero(~leaf & (np.bitwise_or.reduce(sets, 1) > 0))
                node, tree, sets = node[going], tree[going], sets[going]
                halves = np.empty((len(node), 2, sets.shape[1]), np.uint64)
                np.bitwise_and(sets, table[row_of[node]], out=halves[:, 0])
                np.bitwise_xor(sets, halves[:, 0], out=halves[:, 1])
                sets, tree = halves.reshape(-1, sets.shape[1]), tree.repeat(2)
                node = (children[node, None] + np.arange(2)).ravel()
            totals += _members(for_failing, people).sum(0, np.uint8)
        return totals

    votes = np.empty(len(features))
    votes[order] = np.concatenate(spread(total, slices(len(features), _CHUNK_PEOPLE), progress))
    return votes


def _alike_together(features: Floats, split_on: Ints) -> Ints:
    """People who are alike take fewer branches, so they go in order of the feature that tells most about the splits."""
    with np.errstate(divide="ignore", invalid="ignore"):
        correlations = np.nan_to_num(np.corrcoef(features[:: 1 + len(features) // _SAMPLE].T))
    splits = np.bincount(split_on[split_on >= 0], minlength=features.shape[1])
    return np.argsort(features[:, np.argmax(np.atleast_2d(correlations**2) @ splits)])


def _at_or_below(values: Floats, cuts: Floats) -> Ints:
    """The set of people for each cut, and last the set of everyone."""
    word, bit = np.divmod(np.arange(len(values), dtype=np.uint64), np.uint64(64))
    sets = np.zeros((len(cuts) + 1, -(-len(values) // 64)), np.uint64)
    np.bitwise_or.at(sets, (np.searchsorted(cuts, values), word), np.uint64(1) << bit)
    return np.bitwise_or.accumulate(sets)


def _members(sets: Ints, people: int) -> Ints:
    return np.unpackbits(sets.astype("<u8").view(np.uint8), 1, people, "little")
