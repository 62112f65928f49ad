"""Columns as the variables of an SPSS or Stata file, each of one type."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.base.progress import Progress
from engine.tables.calendars import DISPLAY_FORMATS, Moment, calendar_of
from engine.tables.legal_names import RULES, fitted_labels, legal_names
from engine.tables.output import Output
from engine.tables.table import Cell, Codebook, Column, Format, text_of
from engine.tables.text_types import Typed, conventions_of, typed

# As R, Python, databases, Excel and Stata write an empty cell. Not "N/A", which people choose as an answer.
_EMPTY_WORDS = frozenset(("NA", "NaN", "nan", "NULL", "null", "#NULL!", "#N/A", "."))
_CODE = re.compile(r"-?(?:[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?|inf)|nan")
# More decimals than this are kept, but not shown.
_MOST_DECIMALS = 6
_USUAL_WIDTH, _MOST_WIDTH = 8, 40


@dataclass(frozen=True)
class Variable:
    name: str
    label: str
    column: Column
    cells: Sequence[float | str | None]
    """One for each of the column's texts: all text, or else numbers, Stata's missing letters, and None for blank."""
    numeric: bool
    display_format: str

    @property
    def codebook(self) -> Codebook:
        return self.column.codebook or Codebook()

    @property
    def letters(self) -> list[str]:
        return missing_letters(self.codebook) if self.numeric else []


def variables_of(output: Output, target: Format, progress: Progress) -> Iterator[Variable]:
    own_format = output.origin.format == target
    names = variable_names(output, target)
    columns = typed_columns(output, progress)
    labels = [
        f"{label or name} ({cells.zone})" if cells.zone else label
        for name, label, cells in zip(names, full_labels(output, names), columns, strict=True)
    ]
    labels = fitted_labels(labels, RULES[target].label)
    for name, label, column, cells in zip(names, labels, output.columns, columns, strict=True):
        progress(1)
        own_display = column.codebook.display_format if column.codebook and own_format else ""
        yield _variable(name, label, column, _values(column, cells.cells), own_display, target)


def variable_names(output: Output, target: Format) -> list[str]:
    """For Stata, pyreadstat names a variable's value labels by its name and position, which together must be legal."""
    labelled = {p for p, column in enumerate(output.columns) if column.codebook and column.codebook.value_labels}
    numbered = labelled if target == Format.STATA else set()
    return legal_names(output.names, RULES[target], output.origin.format == target, numbered)


def full_labels(output: Output, names: list[str]) -> list[str]:
    """A heading that is no legal name becomes the label."""
    return [
        label or (heading if heading != name else "")
        for heading, name, label in zip(output.names, names, output.labels, strict=True)
    ]


def typed_columns(output: Output, progress: Progress) -> list[Typed]:
    """A workbook's columns count as text too where they hold any: platforms often write their numbers so."""

    def is_spelled(column: Column) -> bool:
        if column.stored is None:
            return True
        from_workbook = output.origin.format == Format.WORKBOOK and not missing_letters(column.codebook or Codebook())
        return from_workbook and any(isinstance(cell, str) and cell for cell in _in_use(column, column.stored))

    conventions = conventions_of(filter(is_spelled, output.columns), output.separator)
    found: list[Typed] = []
    for column in output.columns:
        progress(len(found) / len(output.columns))
        found.append(typed(column, conventions) if is_spelled(column) else Typed(column.stored or ()))
    return found


def missing_letters(codebook: Codebook) -> list[str]:
    """Stata's .a to .z."""
    named = () if codebook.text_bytes else codebook.missing_values
    return sorted({code for code in named if len(code) == 1 and "a" <= code <= "z"})


def stata_can_label(code: str) -> bool:
    """It labels only whole numbers, and its own missing letters."""
    return bool(re.fullmatch(r"-?[0-9]{1,9}|[a-z]", code))


def _in_use(column: Column, cells: Sequence[Cell]) -> list[Cell]:
    return [cell if rows else "" for cell, rows in zip(cells, column.counts.tolist(), strict=True)]


def _values(column: Column, cells: Sequence[Cell]) -> list[Cell] | None:
    """With "" for blank. None if the column must stay text."""
    codebook = column.codebook or Codebook()
    values = _in_use(column, cells)
    words = {cell for cell in values if isinstance(cell, str)} - set(missing_letters(codebook))
    codes = {*codebook.value_labels, *codebook.missing_values} - set(missing_letters(codebook))
    if codebook.text_bytes or not all(map(_CODE.fullmatch, codes)) or bool in set(map(type, values)):
        return None
    if any(word.strip() for word in words):
        # Two ways of leaving a cell empty may mean two things, so both stay as they are.
        spellings = {
            str(cell).strip() for cell, rows in zip(cells, column.counts, strict=True) if rows and cell in words
        }
        if len(spellings) > 1 or not spellings <= _EMPTY_WORDS:
            return None
    return ["" if cell in words else cell for cell in values]


def _variable(
    name: str, label: str, column: Column, values: list[Cell] | None, own_display: str, target: Format
) -> Variable:
    display = None if values is None else own_display or _display_format(values, column.codebook is not None, target)
    if values is None or display is None:
        texts = [text_of(text) for text in _in_use(column, column.texts)]
        return Variable(name, label, column, texts, False, own_display)
    calendar = calendar_of(target, display)

    def number(value: Cell) -> float | str | None:
        if isinstance(value, str):
            return value or None
        if isinstance(value, int | float):
            return float(value)
        assert calendar is not None
        return calendar.number(value)

    return Variable(name, label, column, [number(value) for value in values], True, display)


def _display_format(values: list[Cell], declared: bool, target: Format) -> str | None:
    """None for a mixture. But in a `declared` variable, the numbers among dates are its missing codes."""
    numbers = [value for value in values if isinstance(value, int | float)]
    kinds = {type(value) for value in values if isinstance(value, Moment)}
    if not kinds:
        return _spss_number_format(numbers) if target == Format.SPSS else ""
    if numbers and not declared:
        return None
    for widest, narrower in ((dt.date, dt.date), (dt.datetime, dt.date), (dt.time, dt.time), (dt.timedelta, dt.time)):
        if kinds <= {widest, narrower}:
            return DISPLAY_FORMATS[target][widest]
    return None


def _spss_number_format(numbers: list[float]) -> str:
    """SPSS would otherwise show a rating as 3.00, and a probability to two places."""
    shown = [f"{number:.{_MOST_DECIMALS}f}".rstrip("0").partition(".") for number in numbers]
    decimals = max((len(fraction) for _whole, _point, fraction in shown), default=0)
    width = max((len(whole) for whole, _point, _fraction in shown), default=0) + (1 + decimals if decimals else 0)
    return f"F{min(max(width, _USUAL_WIDTH), _MOST_WIDTH)}.{decimals}"
