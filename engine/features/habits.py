"""How many of each person's answers follow a habit. `rows` is people × items."""

from collections.abc import Callable

import numpy as np

from engine.base.arrays import Ints

Habit = Callable[[Ints, Ints], Ints]


def commonest(rows: Ints, categories: Ints) -> Ints:
    return np.max([np.count_nonzero(rows == point, 1) for point in range(int(categories.max()))], 0)


def near_the_middle(rows: Ints, categories: Ints) -> Ints:
    """In the middle half of the scale."""
    lowest = np.ceil((categories - 1) / 4).astype(np.int8)
    return np.count_nonzero((rows >= lowest) & (rows <= (categories - 1 - lowest).astype(np.int8)), 1)
