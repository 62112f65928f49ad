import numpy as np
import pytest

from engine.tables.table import Column


@pytest.mark.parametrize(
    "ordered",
    [
        ["alice", "bob", "zed"],
        ["alice", "Bob", "carol", "Émile", "Zed"],
        ["P2", "p9", "P010", "P11a", "P11b"],
        ["-10", "-2", "0.25", "0,5", "9", "10", "n/a", ""],
    ],
)
def test_cells_sort_as_people_expect(ordered):
    column = Column.of_cells(reversed(ordered))
    assert column.take(np.argsort(column.ranks())).cells() == ordered
