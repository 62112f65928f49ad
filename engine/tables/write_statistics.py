"""SPSS .sav and Stata .dta, with labels, missing codes and display formats."""

import textwrap
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat

from engine.base.errors import UnwritableFile
from engine.base.language import _
from engine.base.progress import Progress, part
from engine.tables.legal_names import RULES, Room, fitted_labels
from engine.tables.output import Output
from engine.tables.table import Format
from engine.tables.variables import Variable, stata_can_label, variables_of

# SPSS has no .a to .z, so Stata's missing codes become -901 to -926 there, declared as missing.
_FIRST_LETTER_CODE = -901
_SPSS_TEXT = Room(32_767, in_bytes=True)
_SPSS_NOTE_LINE = Room(80, in_bytes=True)
_FILE_LABELS = {Format.SPSS: Room(64, in_bytes=True), Format.STATA: Room(80, in_bytes=False)}
# The first with Unicode. Later Statas open it too.
_STATA_VERSION = 14

_Details = defaultdict[str, Any]
"""pyreadstat's keyword arguments, most of which give a value for each variable's name."""


def write_spss(output: Output, path: Path, progress: Progress) -> None:
    series: dict[str, pd.Series] = {}
    details: _Details = defaultdict(dict, row_compress=True, note=_note_lines(output.origin.notes))
    for variable in variables_of(output, Format.SPSS, part(progress, 0, 0.5)):
        name, book = variable.name, variable.codebook
        recode = {letter: float(_FIRST_LETTER_CODE - ord(letter) + ord("a")) for letter in variable.letters}
        cells = [recode.get(str(cell), cell) for cell in variable.cells] if recode else list(variable.cells)
        series[name] = _series(variable, cells) if variable.numeric else _spss_texts(variable, output.origin.format)
        labels = fitted_labels(list(book.value_labels.values()), RULES[Format.SPSS].value_label)
        codes = [_code(variable, code, recode) for code in book.value_labels]
        ranges = [(min(recode.values()), max(recode.values()))] if recode else book.missing_ranges
        declared = [_code(variable, code, {}) for code in book.missing_values if code not in recode]
        details["variable_value_labels"][name] = dict(zip(codes, labels, strict=True))
        details["missing_ranges"][name] = [*({"lo": low, "hi": high} for low, high in ranges), *declared]
        details["variable_measure"][name] = book.measure
        details["variable_display_width"][name] = book.display_width
        details["column_labels"][name] = variable.label
        details["variable_format"][name] = variable.display_format if variable.numeric else ""
    details["file_label"] = _FILE_LABELS[Format.SPSS].start_of(output.origin.label)
    _save(pyreadstat.write_sav, series, path, details)


def write_stata(output: Output, path: Path, progress: Progress) -> None:
    series: dict[str, pd.Series] = {}
    details: _Details = defaultdict(dict, version=_STATA_VERSION)
    for variable in variables_of(output, Format.STATA, part(progress, 0, 0.5)):
        name, letters = variable.name, variable.letters
        series[name] = _series(variable, list(variable.cells))
        details["variable_value_labels"][name] = {
            code if code in letters else int(code): label
            for code, label in variable.codebook.value_labels.items()
            if variable.numeric and stata_can_label(code)
        }
        details["missing_user_values"][name] = letters
        details["column_labels"][name] = variable.label
        details["variable_format"][name] = variable.display_format
    details["file_label"] = _FILE_LABELS[Format.STATA].start_of(output.origin.label)
    _save(pyreadstat.write_dta, series, path, details)


def _series(variable: Variable, cells: list[Any]) -> pd.Series:
    kind = object if not variable.numeric or any(isinstance(cell, str) for cell in cells) else float
    return pd.Series(np.array(cells, kind)[variable.column.codes], dtype=kind)


def _spss_texts(variable: Variable, source: Format) -> pd.Series:
    """SPSS merges two files only if their texts are equally wide, and pyreadstat takes the width from the cells."""
    if not all(_SPSS_TEXT.holds(str(cell)) for cell in variable.cells):
        message = _("Column “{column}” has a cell longer than SPSS's {n:,} bytes. Save as CSV instead.")
        raise UnwritableFile(message.format(column=variable.name, n=_SPSS_TEXT.most))
    series = _series(variable, list(variable.cells))
    if source == Format.SPSS and len(series):
        series[0] = series[0].encode().ljust(variable.codebook.text_bytes).decode()
    return series


def _code(variable: Variable, text: str, recode: dict[str, float]) -> float | str:
    if text in recode:
        return recode[text]
    return float(text) if variable.numeric else text


def _note_lines(notes: tuple[str, ...]) -> list[str]:
    """A character takes at most four bytes."""
    lines = []
    for note in notes:
        width = _SPSS_NOTE_LINE.most if note.isascii() else _SPSS_NOTE_LINE.most // 4
        lines += [note] if _SPSS_NOTE_LINE.holds(note) else textwrap.wrap(note, width)
    return lines


def _save(writer: Callable[..., None], series: dict[str, pd.Series], path: Path, details: _Details) -> None:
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
