"""CSV and TSV: their encoding and separator."""

import locale
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import chardet

from engine.base.errors import UnreadableFile, WrongEncoding
from engine.base.language import _
from engine.base.progress import Progress
from engine.tables import limits
from engine.tables.dialect import dialect_of
from engine.tables.table import Reading, Sheet
from engine.tables.text_cells import text_columns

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
_SAMPLE_CHARACTERS = 4_000_000
_ENCODING_SAMPLE_BYTES = 1_000_000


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
            dialect = dialect_of(sample, reading.separator)
            text.seek(0)
            columns = text_columns(path, text, dialect, progress)
    except (UnicodeError, LookupError) as error:
        message = _("“{file}” cannot be read as {encoding} text. Choose another encoding, or save it as CSV UTF-8.")
        raise WrongEncoding(message.format(file=path.name, encoding=encoding)) from error
    return Sheet(columns, replace(reading, sheet=None, encoding=encoding, separator=dialect.separator))


def _encoding(file: BinaryIO, progress: Progress) -> str | None:
    """A large export's first accent may come late, so the sample begins where the plain letters end."""
    while (block := file.read(4096)) and block.isascii() and 0 not in block:
        progress(0)
    sample = block + file.read(_ENCODING_SAMPLE_BYTES)
    return chardet.detect(sample, max_bytes=_ENCODING_SAMPLE_BYTES, include_encodings=_LIKELY)["encoding"]
