"""Runs along each row of a people × items array."""

import numpy as np

from engine.arrays import Flags, Ints


def run_lengths(continues: Flags) -> Ints:
    """At each position, how many True values in a row end there."""
    steps = np.arange(1, continues.shape[1] + 1, dtype=np.int16)
    return steps - np.maximum.accumulate(steps * ~continues, axis=1)


def longest_run(continues: Flags) -> Ints:
    return run_lengths(continues).max(1, initial=0)


def repeats(answers: Ints) -> Flags:
    """Where an answer is the same as the one before it. A blank ends a run."""
    return (answers[:, 1:] == answers[:, :-1]) & (answers[:, 1:] >= 0)
