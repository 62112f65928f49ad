"""Runs along each row of a people × items array."""

import numpy as np

from engine.arrays import Flags, Ints


def longest_run(continues: Flags) -> Ints:
    """The most True values in a row, for each person."""
    run = np.zeros(len(continues), np.int16)
    longest = run.copy()
    for item in np.ascontiguousarray(continues.T):
        run += 1
        run *= item
        np.maximum(longest, run, out=longest)
    return longest


def repeats(answers: Ints) -> Flags:
    """Where an answer is the same as the one before it. A blank ends a run."""
    return (answers[:, 1:] == answers[:, :-1]) & (answers[:, 1:] >= 0)
