"""SPSS .sav and Stata .dta, with labels and missing codes."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat

from engine.base.errors import UnwritableFile
from engine.base.language import _
from engine.base.progress import Progress
from engine.tables.output import Output, typed_cells
from engine.tables.table import Codebook, Column

_RESERVED = {
    *("all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"),
    *("byte", "double", "float", "if", "in", "int", "long", "strl", "using"),
}
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,10})\.[0-9]+")
# SPSS has no .a to .z, so Stata's missing codes become -901 to -926 there, declared as missing.
_FIRST_LETTER_CODE = -901


@dataclass(frozen=True)
class _Variable:
    name: str
    label: str
    cells: list[Any]
    """The distinct cells, all of one type but for Stata's missing codes; None is blank."""
    column: Column
    numeric: bool

    @property
    def codebook(self) -> Codebook:
        return self.column.codebook or Codebook()

    def letters(self) -> list[str]:
        named = (*self.codebook.missing_values, *self.codebook.value_labels)
        return sorted({code for code in named if self.numeric and len(code) == 1 and code.isalpha()})

    def series(self, recode: dict[str, Any]) -> pd.Series:
        cells = [recode.get(cell, cell) for cell in self.cells]
        plain = self.numeric and not any(isinstance(cell, str) for cell in cells)
        return pd.Series(
            np.array(cells, float if plain else object)[self.column.codes], dtype=None if plain else object
        )

    def code(self, text: str, recode: dict[str, Any]) -> Any:
        return recode[text] if text in recode else float(text) if self.numeric else text


def write_spss(output: Output, path: Path, progress: Progress) -> None:
    series, labels, value_labels, missing, formats, measures = {}, {}, {}, {}, {}, {}
    for variable in _variables(output, 64, 256, progress):
        name, book = variable.name, variable.codebook
        recode = {letter: float(_FIRST_LETTER_CODE - ord(letter) + ord("a")) for letter in variable.letters()}
        series[name], labels[name] = variable.series(recode), variable.label
        if book.value_labels:
            value_labels[name] = {variable.code(code, recode): text for code, text in book.value_labels.items()}
        ranges = [(min(recode.values()), max(recode.values()))] if recode else book.missing_ranges
        declared = [variable.code(code, {}) for code in book.missing_values if code not in recode]
        if ranges or declared:
            missing[name] = [*({"lo": low, "hi": high} for low, high in ranges), *declared]
        if variable.numeric and book.display_format.startswith("F"):
            formats[name] = book.display_format
        measures[name] = book.measure
    _save(
        pyreadstat.write_sav,
        series,
        path,
        column_labels=labels,
        variable_value_labels=value_labels,
        missing_ranges=missing,
        variable_format=formats,
        variable_measure=measures,
        row_compress=True,
    )


def write_stata(output: Output, path: Path, progress: Progress) -> None:
    series, labels, value_labels, missing = {}, {}, {}, {}
    for variable in _variables(output, 32, 320, progress):
        name, recode = variable.name, {letter: letter for letter in variable.letters()}
        series[name], labels[name] = variable.series({}), variable.label[:80]
        # Stata labels whole numbers and its own missing codes only.
        named = {
            recode.get(code) or int(code): text
            for code, text in variable.codebook.value_labels.items()
            if code in recode or (variable.numeric and re.fullmatch(r"-?\d{1,9}", code))
        }
        if named:
            value_labels[name] = named
        if recode:
            missing[name] = list(recode)
    _save(
        pyreadstat.write_dta,
        series,
        path,
        column_labels=labels,
        variable_value_labels=value_labels,
        missing_user_values=missing,
    )


def _save(writer: Callable[..., None], series: dict[str, pd.Series], path: Path, **details: Any) -> None:
    try:
        writer(pd.DataFrame(series, copy=False), path, **details)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        message = _("The data could not be saved in this format ({cause}). Check for disk space, or save as CSV.")
        raise UnwritableFile(message.format(cause=error)) from error
    # pyreadstat notices a partial write, but not a refused one. One byte more makes the system refuse again.
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        file.write(b"\0")
        file.truncate(size)


def _variables(output: Output, name_bytes: int, label_bytes: int, progress: Progress) -> Iterator[_Variable]:
    taken: set[str] = set()
    for position, (heading, label, column) in enumerate(zip(output.names, output.labels, output.columns, strict=True)):
        progress(0.5 * position / len(output.columns))
        name = _legal_name(heading, position, name_bytes, taken)
        cells, numeric = _uniform_cells(column)
        yield _Variable(name, _cut(label or (heading if heading != name else ""), label_bytes), cells, column, numeric)


def _legal_name(heading: str, position: int, length: int, taken: set[str]) -> str:
    # Stata's names are the stricter: pyreadstat takes only ASCII there, and no full stops.
    illegal = r"[^\w.]+" if length > 32 else r"[^A-Za-z0-9_]+"
    stem = (
        heading
        if heading[0].isalpha() and not re.search(illegal, heading)
        else re.sub(illegal, "_", heading).strip("_.")
    )
    if not stem[:1].isalpha() or stem.casefold() in _RESERVED:
        stem = f"v{stem or position + 1}"
    name, copy = _cut(stem, length).rstrip("."), 1
    while name.casefold() in taken:
        copy += 1
        name = f"{_cut(stem, length - 6)}_{copy}"
    taken.add(name.casefold())
    return name


def _cut(text: str, length: int) -> str:
    return text.encode()[:length].decode(errors="ignore")


def _uniform_cells(column: Column) -> tuple[list[Any], bool]:
    """A variable has one type: numbers or dates if every cell in use is one, else the text as written."""
    letters = (
        column.codebook.missing_values if column.codebook and not column.codebook.display_format.startswith("A") else ()
    )
    cells = [
        cell if used and cell != "" else None for cell, used in zip(typed_cells(column), column.counts, strict=True)
    ]
    if column.stored is None:
        cells = [float(cell) if isinstance(cell, str) and _DECIMAL.fullmatch(cell) else cell for cell in cells]
    kinds = {type(cell) for cell in cells if cell is not None and cell not in letters}
    textual = column.codebook is not None and column.codebook.display_format.startswith("A")
    if kinds <= {int, float} and not textual:
        return cells, True
    if len(kinds) == 1 and kinds <= {dt.datetime, dt.date, dt.time}:
        return cells, False
    return [text if used else "" for text, used in zip(column.texts, column.counts, strict=True)], False
