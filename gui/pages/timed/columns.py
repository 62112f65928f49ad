"""Kinds of column that the tables of people and of items share."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.language import figure, percent
from engine.reports.timed.tables import with_error
from gui.widgets.table import TableColumn


def estimates(title: str, values: Floats, errors: Floats | None = None, digits: int = 2) -> TableColumn:
    def text(row: int) -> str:
        return with_error(values[row], np.nan if errors is None else errors[row], digits)

    return TableColumn(title, text, lambda: values, True)


def shares(title: str, values: Floats, digits: int = 1) -> TableColumn:
    return TableColumn(title, lambda row: percent(values[row], digits), lambda: values, True)


def counts(title: str, values: Floats | Ints) -> TableColumn:
    return TableColumn(title, lambda row: figure(values[row], 0), lambda: values, True)
