"""Small things to save."""

from dataclasses import replace

import numpy as np

from engine.tables.output import Output, extended
from engine.tables.read import read_table
from engine.tables.table import Column

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1"]


def text_column(cells):
    """As read from a CSV file, which has no types."""
    return replace(Column.of_cells(cells), stored=None)


def output(**columns):
    return Output(list(columns), [""] * len(columns), list(map(text_column, columns.values())), [("Model", "default")])


def whole_file(path, **added):
    table = read_table(path)
    return extended(table, {name: ("", column) for name, column in added.items()}, np.arange(len(table)), [])
