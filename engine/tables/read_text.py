"""CSV and TSV."""

import csv
import io
import locale
import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import chardet
import numpy as np
import pandas as pd

from engine.arrays import Ints
from engine.errors import UnreadableFile, WrongEncoding
from engine.language import _
from engine.progress import Progress
from engine.tables import limits
from engine.tables.table import Column, Reading, Sheet, code_type

SEPARATORS = ",;\t|"
# Recognised without asking: Unicode, the code pages of Heed's six answer languages, and the one in which this
# computer's Excel saves. With a longer list, a few accents among many digits are often taken for another script.
_RECOGNISED = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp932",
    "gb18030",
)
_OTHERS = (
    "cp949",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp874",
    "big5",
    "euc-jp",
    "mac-roman",
)
_LIKELY = (*_RECOGNISED, *{locale.getencoding().replace("cp950", "big5")} & set(_OTHERS))
ENCODINGS = _RECOGNISED + _OTHERS
_SAMPLE_RECORDS = 60
_SAMPLE_CHARACTERS = 4_000_000
_CHUNK_CELLS = 1_500_000

csv.field_size_limit(_SAMPLE_CHARACTERS)


def read_text(path: Path, reading: Reading, progress: Progress) -> Sheet:
    data = path.read_bytes()
    encoding = reading.encoding or chardet.detect(data, max_bytes=len(data), include_encodings=_LIKELY)["encoding"]
    if encoding is None:
        raise UnreadableFile(
            _("“{file}” does not hold a table. Export the survey as CSV or Excel.").format(file=path.name)
        )
    try:
        sample = io.TextIOWrapper(io.BytesIO(data), encoding, newline="").read(_SAMPLE_CHARACTERS)
        if not sample.strip():
            raise limits.empty_file(path)
        separator = reading.separator or max(SEPARATORS, key=lambda mark: _regularity(_widths(sample, mark)))
        columns = _columns(path, data, encoding, separator, max(_widths(sample, separator)), progress)
    except (UnicodeError, LookupError) as error:
        message = _("“{file}” cannot be read as {encoding} text. Choose another encoding, or save it as CSV UTF-8.")
        raise WrongEncoding(message.format(file=path.name, encoding=encoding)) from error
    except pd.errors.ParserError as error:
        raise _malformed(path, str(error)) from error
    return Sheet(columns, replace(reading, sheet=None, encoding=encoding, separator=separator))


def _widths(sample: str, separator: str) -> list[int]:
    records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return [len(record) for record in islice(filter(None, records), _SAMPLE_RECORDS)]


def _regularity(widths: list[int]) -> tuple[int, int]:
    """The right separator cuts the most records, headings included, into the same number of cells."""
    counts = Counter(width for width in widths if width > 1)
    return max(((count, width) for width, count in counts.items()), default=(0, 0))


def _columns(path: Path, data: bytes, encoding: str, separator: str, width: int, progress: Progress) -> list[Column]:
    limits.check_shape(path, 0, width)
    seen: list[dict[str, int]] = [{} for _position in range(width)]
    codes: list[list[Ints]] = [[] for _position in range(width)]
    rows = 0
    source = io.BytesIO(data)
    with pd.read_csv(
        source,
        sep=separator,
        encoding=encoding,
        header=None,
        names=range(width),
        dtype=object,  # Not "category", which reads 007 as 7.
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=_spaced_before_quotes(data, separator),
        low_memory=False,
        chunksize=max(2_000, _CHUNK_CELLS // width),
    ) as chunks:
        for chunk in chunks:
            rows += len(chunk)
            limits.check_shape(path, rows, width)
            for known, parts, (_position, series) in zip(seen, codes, chunk.items(), strict=True):
                cells, distinct = pd.factorize(series.to_numpy())
                renumbered = [known.setdefault(text, len(known)) for text in distinct.tolist()]
                parts.append(np.array(renumbered, code_type(len(known))).take(cells))
            progress(source.tell() / len(data))
    return [Column(list(known), np.concatenate(parts)) for known, parts in zip(seen, codes, strict=True)]


def _spaced_before_quotes(data: bytes, separator: str) -> bool:
    """Whether the file is typed as `a, "b, c"`. Only then are leading spaces not part of a cell."""
    start = data[:100_000]
    mark = separator.encode()
    return start.count(mark + b" ") == start.count(mark) and mark + b' "' in start


def _malformed(path: Path, detail: str) -> UnreadableFile:
    if ragged := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", detail):
        message = _(
            "Row {row} of “{file}” has {found} cells, but the rows above it have {expected}. "
            "A separator or quotation mark there is out of place. Correct the row, or download the export again."
        )
        return UnreadableFile(message.format(file=path.name, row=ragged[2], found=ragged[3], expected=ragged[1]))
    if unclosed := re.search(r"EOF inside string starting at row (\d+)", detail):
        message = _(
            "A quotation mark in row {row} of “{file}” is never closed, so the file may be cut short. "
            "Correct the row, or download the export again."
        )
        return UnreadableFile(message.format(file=path.name, row=int(unclosed[1]) + 1))
    return UnreadableFile(
        _("“{file}” is not a well-formed CSV file. Download the export again.").format(file=path.name)
    )
