"""SPSS .sav and Stata .dta."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat

from engine.base.errors import UnreadableFile, WrongEncoding
from engine.base.language import _
from engine.base.progress import Progress
from engine.base.worker import in_worker_if
from engine.tables import limits
from engine.tables.table import Codebook, Column, Reading, Sheet, code_type, text_of

_LARGE_CELLS = 1_200_000
_ROWS_OF_WORK_PER_COLUMN = 500


def read_statistics(path: Path, spss: bool, reading: Reading, progress: Progress) -> Sheet:
    about = _read(path, spss, reading, metadataonly=True)[1]
    rows, width = about.number_rows or 0, about.number_columns
    limits.check_shape(path, rows, width)
    return in_worker_if((rows + _ROWS_OF_WORK_PER_COLUMN) * width > _LARGE_CELLS, _sheet, path, spss, reading, progress)


def _read(path: Path, spss: bool, reading: Reading, **options: bool) -> Any:
    reader: Any = pyreadstat.read_sav if spss else pyreadstat.read_dta
    try:
        with path.open("rb") as file:
            return reader(file, encoding=reading.encoding, **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        if isinstance(error, UnicodeError) or "encoding" in str(error) or "character" in str(error):
            message = _("The text in “{file}” could not be read. Choose another encoding, or save it again as Unicode.")
            raise WrongEncoding(message.format(file=path.name)) from error
        message = _("“{file}” is not an SPSS or Stata file, or it is damaged ({cause}).")
        raise UnreadableFile(message.format(file=path.name, cause=error)) from error


def _sheet(path: Path, spss: bool, reading: Reading, progress: Progress) -> Sheet:
    frame, about = _read(path, spss, reading, user_missing=True)
    columns = []
    for name, series in frame.items():
        codes, distinct = pd.factorize(series)
        stored = ["", *(cell.to_pydatetime() if isinstance(cell, pd.Timestamp) else cell for cell in distinct.tolist())]
        texts = [text_of(cell) for cell in stored]
        columns.append(Column(texts, (codes + 1).astype(code_type(len(stored))), stored, _codebook(name, about)))
        progress(len(columns) / about.number_columns)
    variables = [list(about.column_names), [label or "" for label in about.column_labels]]
    return Sheet(columns, replace(reading, sheet=None, separator=None), variables=variables)


def _codebook(name: str, about: Any) -> Codebook:
    ranges = [(declared["lo"], declared["hi"]) for declared in about.missing_ranges.get(name, ())]
    return Codebook(
        value_labels={text_of(code): label for code, label in about.variable_value_labels.get(name, {}).items()},
        missing_values=(
            *(text_of(low) for low, high in ranges if low == high),
            *about.missing_user_values.get(name, ()),
        ),
        missing_ranges=tuple((low, high) for low, high in ranges if low != high),
        display_format=about.original_variable_types.get(name) or "",
        measure=about.variable_measure.get(name, "unknown"),
    )
