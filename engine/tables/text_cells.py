"""Delimited text to columns, by Arrow's parser.

Arrow's own threads cannot be cancelled, and it loses the LF of a quoted CR LF that two of its blocks share. So it is
given one block of whole lines at a time.
"""

import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.base.progress import Progress, part
from engine.base.threads import slices, spread, streamed
from engine.tables import limits
from engine.tables.table import Column, code_type

_BLOCK_CHARACTERS = 2_500_000
_BLOCK_CELLS = 3_000_000
_TEXTS_AT_ONCE = 50_000
_LONGEST_CELL = 4_000_000

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps what it frees, where NumPy cannot use it.


def text_columns(
    path: Path, text: io.TextIOWrapper, separator: str, spaced: bool, width: int, progress: Progress
) -> list[Column]:
    """With `spaced`, a space after a separator is not part of the cell."""
    limits.check_shape(path, 0, width)
    tables: list[pa.Table] = []
    size, rows, unfinished, open_row = path.stat().st_size, 0, "", 0

    def parse(block: str) -> tuple[str, pa.Table | Exception]:
        try:
            return block, _parsed(block, separator, spaced, width)
        except (ValueError, csv.Error) as error:  # No fault, if the block turns out to begin inside a cell.
            return block, error

    with closing(streamed(parse, _blocks(text, width))) as results:
        for result in results:
            progress(0.9 * os.lseek(text.fileno(), 0, os.SEEK_CUR) / size)
            block, table = parse(unfinished + result[0]) if unfinished else result
            if isinstance(table, Exception):
                raise _malformed(path, str(table), rows) from None
            if open_cell := max(len(cell or "") for [cell] in table.slice(len(table) - 1).to_pydict().values()):
                unfinished, open_row = block, rows + len(table)
                if open_cell > _LONGEST_CELL:
                    break
                continue
            rows, unfinished = rows + len(table) - 1, ""
            limits.check_shape(path, rows, width)
            tables.append(table.slice(0, len(table) - 1))
    if unfinished:
        message = _(
            "A quotation mark in row {row} of “{file}” is never closed, so the file may be cut short. "
            "Correct the row, or download the export again."
        )
        raise UnreadableFile(message.format(file=path.name, row=open_row))
    columns, groups = pa.concat_tables(tables).columns, slices(width, _BLOCK_CELLS // 10 // max(rows, 1))
    found = spread(lambda group: [_column(blocks) for blocks in columns[group]], groups, part(progress, 0.9, 1))
    return [column for group in found for column in group]


def _blocks(text: io.TextIOWrapper, width: int) -> Iterator[str]:
    """Bounded in cells as well as in length, since even an empty line becomes a row of the full width."""
    while lines := text.readlines(_BLOCK_CHARACTERS * (1 + width // 500)):
        for some in slices(len(lines), _BLOCK_CELLS // width):
            yield "".join(lines[some])


def _parsed(block: str, separator: str, spaced: bool, width: int) -> pa.Table:
    """With one more row, which is empty unless the block ends inside quotation marks."""
    # A NUL is no text, and hides the quotation marks near it from Arrow.
    block = block.replace("\0", "") + ("\r\n" if block.endswith(("\r", "\n")) else "\n\n")
    if spaced:
        plain = io.StringIO(newline="")
        records = csv.reader(io.StringIO(block, newline=""), delimiter=separator, skipinitialspace=True)
        csv.writer(plain, delimiter=separator).writerows(records)
        block = plain.getvalue()
    # In Arrow's own memory, since a thread of its that still holds a Python object can abort the exit.
    data = pa.BufferOutputStream()
    size = data.write(block.encode())
    return pa.csv.read_csv(
        data.getvalue(),
        pa.csv.ReadOptions(column_names=list(map(str, range(width))), block_size=size + 1, use_threads=False),
        pa.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, pad_short_rows=True
        ),
        pa.csv.ConvertOptions(check_utf8=False, default_column_type=pa.dictionary(pa.int32(), pa.string())),
    )


def _column(blocks: pa.ChunkedArray) -> Column:
    """By way of the buffers, since `to_numpy` loads pandas. The cells that a short row lacks are null."""
    cells = pa.concat_arrays(blocks.unify_dictionaries().chunks)
    texts = [
        text for some in slices(len(cells.dictionary), _TEXTS_AT_ONCE) for text in cells.dictionary[some].to_pylist()
    ]
    present, indices = cells.indices.buffers()
    codes = np.frombuffer(indices, np.int32, len(cells))
    if cells.null_count:
        texts += [] if "" in texts else [""]
        given = np.unpackbits(np.frombuffer(present, np.uint8), count=len(cells), bitorder="little")
        codes = np.where(given, codes, texts.index(""))
    # The garbage collector looks through a list of texts every time, but through a tuple only once.
    return Column(tuple(texts), codes.astype(code_type(len(texts))))


def _malformed(path: Path, detail: str, rows_before: int) -> UnreadableFile:
    if ragged := re.search(r"Row #(\d+): Expected (\d+) columns, got (\d+)", detail):
        message = _(
            "Row {row} of “{file}” has {found} cells, but the rows above it have {expected}. "
            "A separator or quotation mark there is out of place. Correct the row, or download the export again."
        )
        row = rows_before + int(ragged[1])
        return UnreadableFile(message.format(file=path.name, row=row, found=ragged[3], expected=ragged[2]))
    return UnreadableFile(
        _("“{file}” is not a well-formed CSV file. Download the export again.").format(file=path.name)
    )
