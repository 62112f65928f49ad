"""Conditions on the file's own columns."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.mapping.cells import among, key_of, number_of, numbers_in
from engine.mapping.dates import moments_in, span_of
from engine.mapping.long_format import unique_headings
from engine.mapping.mapping import Mapping
from engine.mapping.matching import matched_columns
from engine.mapping.platforms import profiles
from engine.plan.plan import Comparison, Condition
from engine.tables.table import Column, Table

ORDERINGS: dict[Comparison, Callable[[Any, Any], Any]] = {
    Comparison.LESS: operator.lt,
    Comparison.AT_MOST: operator.le,
    Comparison.MORE: operator.gt,
    Comparison.AT_LEAST: operator.ge,
}
DATED = (Comparison.BEFORE, Comparison.AFTER)
WITHOUT_VALUE = (Comparison.BLANK, Comparison.NOT_BLANK)


def column_position(table: Table, heading: str) -> int | None:
    """The very heading if the file has it, since two may differ only in their case or spacing."""
    headings = unique_headings(table.names)
    if heading in headings:
        return headings.index(heading)
    return matched_columns([(heading, "")], [(name, "") for name in headings]).get(0)


def number_in(condition: Condition) -> float | None:
    return number_of(key_of(condition.value)) if isinstance(condition.value, str) else float(condition.value)


def has_usable_value(condition: Condition) -> bool:
    if condition.comparison in ORDERINGS:
        return number_in(condition) is not None
    return condition.comparison not in DATED or span_of(str(condition.value)) is not None


def holding(table: Table, mapping: Mapping, position: int, condition: Condition) -> Flags:
    """The records for which it holds. A cell that is no number, or no date, is neither less nor more than any."""
    column, comparison = table.columns[position], condition.comparison
    text = condition.value if isinstance(condition.value, str) else f"{condition.value:g}"
    if not has_usable_value(condition):
        return np.zeros(len(table), bool)
    if comparison in ORDERINGS:
        return ORDERINGS[comparison](_numbers(table, mapping, column), number_in(condition))[column.codes]
    if comparison in DATED and (span := span_of(text)):
        moments = moments_in(column)
        return moments < span[0] if comparison == Comparison.BEFORE else moments >= span[1]
    if comparison in WITHOUT_VALUE:
        return (column.blank() | _missing(mapping, column)[column.codes]) == (comparison == Comparison.BLANK)
    if comparison == Comparison.CONTAINS:
        labels, wanted = column.codebook.value_labels if column.codebook else {}, text.strip().casefold()
        found = [wanted in cell.casefold() or wanted in labels.get(cell, "").casefold() for cell in column.texts]
        return np.array(found, bool)[column.codes]
    return among(column, (text,)) == (comparison == Comparison.IS)


def _numbers(table: Table, mapping: Mapping, column: Column) -> Floats:
    numbers = numbers_in(list(column.texts), decimal_comma=table.reading.separator == ";")
    return np.where(_missing(mapping, column), np.nan, numbers)


def _missing(mapping: Mapping, column: Column) -> Flags:
    """For each distinct cell, whether it is a code for no answer: an age of -99 is not under 18."""
    platform, book = profiles().get(mapping.platform), column.codebook
    # A platform's 0 or -1 may be a real answer in a column that the user picks.
    codes = {code for code in (platform.missing if platform else ()) if (number_of(code) or 0) < -1}
    codes.update(book.missing_values if book else ())
    missing = np.array([text.strip() in codes for text in column.texts], bool)
    for low, high in book.missing_ranges if book else ():
        numbers = numbers_in(list(column.texts), decimal_comma=False)
        missing |= (numbers >= low) & (numbers <= high)
    return missing
