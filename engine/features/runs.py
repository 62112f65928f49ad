"""Counts, sums and runs over each person's answers."""

from itertools import pairwise

import numpy as np

from engine.base.arrays import Flags, Floats, Ints


def tally(flags: Flags) -> Ints:
    """`np.count_nonzero(flags, 0)`. Adding in the smallest type that fits is several times faster."""
    return flags.view(np.uint8).sum(0, np.min_scalar_type(len(flags))).astype(int)


def dot(first: Floats, second: Floats) -> Floats:
    """The sum of the products down each column."""
    return np.einsum("jn,jn->n", first, second)


def sums_from_here_on(values: np.ndarray, kind: type | None = None) -> np.ndarray:
    """Each row plus all the rows below it. Row by row is ten times faster than `np.cumsum` down the columns."""
    sums = values.astype(kind or values.dtype, "C")
    for below, row in pairwise(sums[::-1]):
        row += below
    return sums


def longest_run(continues: Flags) -> Ints:
    """The most True values in a row, for each person."""
    runs = continues.T.astype(np.min_scalar_type(continues.shape[1]), "C")
    for before, run in pairwise(runs):
        run += before * run
    return runs.max(0, initial=0).astype(np.int16)


def repeats(answers: Ints) -> Flags:
    """Where an answer is the same as the one before it. A blank ends a run."""
    return (answers[:, 1:] == answers[:, :-1]) & (answers[:, 1:] >= 0)
