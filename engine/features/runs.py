"""Counts and runs of answers."""

from itertools import pairwise

import numpy as np

from engine.base.arrays import Flags, Ints


def tally(flags: Flags) -> Ints:
    """The number of True values down each column. Adding in the smallest type that fits is several times faster."""
    return flags.view(np.uint8).sum(0, np.min_scalar_type(len(flags))).astype(int)


def longest_run(continues: Flags) -> Ints:
    """The most True values in a row, for each person."""
    runs = continues.T.astype(np.min_scalar_type(continues.shape[1]), "C")
    for before, run in pairwise(runs):
        run += before * run
    return runs.max(0, initial=0).astype(np.int16)


def repeats(answers: Ints) -> Flags:
    """Where an answer is the same as the one before it. A blank ends a run."""
    return (answers[:, 1:] == answers[:, :-1]) & (answers[:, 1:] >= 0)
