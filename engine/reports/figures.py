"""A small table of text, as the window shows it, a report prints it and a CSV file holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from engine.tables.output import Output
from engine.tables.table import Column
from engine.tables.write import write_table


@dataclass(frozen=True)
class Figures:
    """A small table of text."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """How many columns on the left are words; the others are numbers."""


def save_figures(figures: Figures, path: Path, inputs: Iterable[Path] = ()) -> None:
    columns = [Column.of_cells(row[position] for row in figures.rows) for position in range(len(figures.headings))]
    # Without their types, cells that read as numbers are written as numbers.
    write_table(Output(figures.headings, [""] * len(columns), [replace(c, stored=None) for c in columns]), path, inputs)
