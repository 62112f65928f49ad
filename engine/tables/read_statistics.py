"""SPSS .sav and Stata .dta."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat

from engine.errors import UnreadableFile, WrongEncoding
from engine.language import _
from engine.progress import Progress
from engine.tables import limits
from engine.tables.table import Codebook, Column, Reading, Sheet, code_type, text_of


def read_spss(path: Path, reading: Reading, progress: Progress) -> Sheet:
    return _read(pyreadstat.read_sav, path, reading, progress)


def read_stata(path: Path, reading: Reading, progress: Progress) -> Sheet:
    return _read(pyreadstat.read_dta, path, reading, progress)


def _read(reader: Callable[..., Any], path: Path, reading: Reading, progress: Progress) -> Sheet:
    try:
        with path.open("rb") as file:
            about = reader(file, metadataonly=True, encoding=reading.encoding)[1]
            limits.check_shape(path, about.number_rows or 0, about.number_columns)
            file.seek(0)
            frame, about = reader(file, user_missing=True, encoding=reading.encoding)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        if isinstance(error, UnicodeError) or "encoding" in str(error) or "character" in str(error):
            message = _("The text in “{file}” could not be read. Choose another encoding, or save it again as Unicode.")
            raise WrongEncoding(message.format(file=path.name)) from error
        message = _("“{file}” is not an SPSS or Stata file, or it is damaged ({cause}).")
        raise UnreadableFile(message.format(file=path.name, cause=error)) from error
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
