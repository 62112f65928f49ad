"""CSV and TSV: their encoding and separator."""

import csv
import io
import locale
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import chardet

from engine.base.errors import UnreadableFile, WrongEncoding
from engine.base.language import _
from engine.base.progress import Progress
from engine.tables import limits
from engine.tables.table import Reading, Sheet
from engine.tables.text_cells import text_columns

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
_BUFFER_BYTES = 1 << 20
_SAMPLE_RECORDS = 60
_SAMPLE_CHARACTERS = 4_000_000
_ENCODING_SAMPLE_BYTES = 1_000_000

csv.field_size_limit(_SAMPLE_CHARACTERS)


def read_text(path: Path, reading: Reading, progress: Progress) -> Sheet:
    with path.open("rb", _BUFFER_BYTES) as file:
        encoding = reading.encoding or _encoding(file, progress)
    if encoding is None:
        raise UnreadableFile(
            _("“{file}” does not hold a table. Export the survey as CSV or Excel.").format(file=path.name)
        )
    try:
        with path.open("r", _BUFFER_BYTES, encoding=encoding, newline="") as text:
            sample = text.read(_SAMPLE_CHARACTERS)
            if not sample.strip():
                raise limits.empty_file(path)
            widths = _widths(sample, reading.separator or SEPARATORS)
            separator = max(widths, key=lambda mark: _regularity(widths[mark]))
            text.seek(0)
            spaced = _spaced_before_quotes(sample, separator)
            columns = text_columns(path, text, separator, spaced, max(widths[separator]), progress)
    except (UnicodeError, LookupError) as error:
        message = _("“{file}” cannot be read as {encoding} text. Choose another encoding, or save it as CSV UTF-8.")
        raise WrongEncoding(message.format(file=path.name, encoding=encoding)) from error
    return Sheet(columns, replace(reading, sheet=None, encoding=encoding, separator=separator))


def _encoding(file: BinaryIO, progress: Progress) -> str | None:
    """A large export's first accent may come late, so the sample begins where the plain letters end."""
    while (block := file.read(4096)) and block.isascii() and 0 not in block:
        progress(0)
    sample = block + file.read(_ENCODING_SAMPLE_BYTES)
    return chardet.detect(sample, max_bytes=_ENCODING_SAMPLE_BYTES, include_encodings=_LIKELY)["encoding"]


def _widths(sample: str, separators: str) -> dict[str, list[int]]:
    lines, widths = io.StringIO(sample, newline=""), {}
    for separator in separators:
        lines.seek(0)
        records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths[separator] = [len(record) for record in islice(filter(None, records), _SAMPLE_RECORDS)]
    return widths


def _regularity(widths: list[int]) -> tuple[int, int]:
    """The right separator cuts the most records, headings included, into the same number of cells."""
    counts = Counter(width for width in widths if width > 1)
    return max(((count, width) for width, count in counts.items()), default=(0, 0))


def _spaced_before_quotes(sample: str, separator: str) -> bool:
    """Whether the file is typed as `a, "b, c"`. Only then are leading spaces not part of a cell."""
    start = sample[:100_000]
    return start.count(separator + " ") == start.count(separator) and separator + ' "' in start
