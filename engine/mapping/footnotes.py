"""What an analyst wrote under the data: notes, means, and tables of counts."""

import re

import numpy as np

from engine.mapping.answers import MAX_CATEGORIES
from engine.mapping.cells import key_of, number_of
from engine.mapping.mapping import Cause, RowRule
from engine.tables.table import Column, Table

# The first rows show what a record looks like. Notes are looked for in the lower half only.
_MODEL_ROWS, _FEWEST_MODEL_ROWS = 200, 5
_LEADING_COLUMNS = 3
# Among the notes, rows of medians, lowest and highest answers look like records.
_LOOKALIKES = 4


def footnote_rules(table: Table) -> list[RowRule]:
    """Rules that catch just those rows, by cells that no record has."""
    if len(table) < 2 * _FEWEST_MODEL_ROWS or (first := _first_footnote(table)) == len(table):
        return []
    rules, uncaught = [], np.ones(len(table) - first, bool)
    for position, column in enumerate(table.columns):
        above = set(map(key_of, column.take(slice(first)).used()))
        cells = column.take(slice(first, None)).cells()
        # A later export may have a blank anywhere but in its first columns.
        own = np.array([key_of(c) not in above and (position < _LEADING_COLUMNS or bool(c.strip())) for c in cells])
        if (own & uncaught).any():
            rules.append(RowRule(position, Cause.TOTALS, tuple(dict.fromkeys(np.array(cells)[own].tolist()))))
            uncaught &= ~own
        if not uncaught.any():
            break
    return rules


def _first_footnote(table: Table) -> int:
    """Going up from the foot, as far as a row with an id or a stamp, or a run of rows like the first."""
    model = [column.take(slice(min(_MODEL_ROWS, len(table) // 2))) for column in table.columns]
    key = next((position for position, column in enumerate(model[:_LEADING_COLUMNS]) if _is_key(column)), None)
    shapes = set() if key is None else set(map(_shape, model[key].cells()))

    def has_key(row: int) -> bool:
        return key is not None and _shape(table.columns[key].text(row)) in shapes

    first = len(table)
    if has_key(first - 1):
        return first
    answers = {p: set(used) for p, column in enumerate(model) if len(used := column.used()) <= MAX_CATEGORIES + 1}
    usual = sum(1 - model[position].blank().mean() for position in answers)
    for row in range(len(table) - 1, len(table) // 2 - 1, -1):
        if has_key(row) or first - row > _LOOKALIKES:
            return first
        cells = {position: cell for position in answers if (cell := table.columns[position].text(row)).strip()}
        strange = {position: cell for position, cell in cells.items() if cell not in answers[position]}
        figures = sum(_is_computed(cell) and any(answers[position]) for position, cell in strange.items())
        # Someone who was asked other questions repeats a few answers. A note says each thing once.
        like_answers = len(cells) - len(set(strange.values()))
        set_apart = key is not None or table.lines[-1] - table.lines[row - 1] > len(table) - row
        if figures > max(1, len(cells) / 3) or (set_apart and like_answers < usual / 4):
            first = row
    return len(table)


def _is_key(column: Column) -> bool:
    cells = column.cells()
    numbered = sum(any(map(str.isdigit, cell)) for cell in cells)
    return all(map(str.strip, cells)) and min(numbered, len(set(cells))) > 0.75 * len(cells)


def _shape(cell: str) -> str:
    """The same for P9 and P10, and for any two stamps in one format."""
    return re.sub(r"[^\W_]+", lambda word: "a" if word[0].isalpha() else "0", cell.strip())


def _is_computed(cell: str) -> bool:
    """A number that is no code, a formula, or a formula's error."""
    number = number_of(key_of(cell).rstrip("% "))
    return cell.startswith(("#", "=")) if number is None else not number.is_integer() or number > MAX_CATEGORIES
