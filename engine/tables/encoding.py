"""Which encoding a file's text is in."""

import codecs
import locale
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from engine.base.errors import WrongEncoding
from engine.base.language import _
from engine.base.progress import Progress

UTF8 = "utf-8"
WESTERN = "cp1252"
BROKEN = "\N{REPLACEMENT CHARACTER}"
"""What is read in place of bytes that are no character."""

_UNICODE = (UTF8, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel on Windows saves in, country by country. Rarer ones would only be mistaken for these.
_CODE_PAGES = (
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "cp950", "gb18030"),
)
# A file that is said to be in the first often holds characters that only the second has.
_SAME_AS = {
    "utf-8-sig": UTF8,
    "ascii": UTF8,
    "iso8859-1": WESTERN,
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5hkscs": "big5",
    "cp950": "big5",
}
# A word or two give every code page a confidence of about this much, and a sentence gives the right one far more.
_HEAD_START = 0.03
# One broken character rules an encoding out for the part that holds it, so there are more parts than "a few".
_PARTS = 7
_SAMPLE_BYTES = 200_000
_BLOCK_BYTES = 1 << 20
_FEW_WORDS = 4
_SEVEN_KANA = re.compile(rb"(?:[\x82\x83].){2,7}")
_CELL_END = re.compile(rb'[,;\t"]')


def telling_cells(file: BinaryIO, progress: Progress) -> list[bytes]:
    """The first cells that are not plain ASCII, however late they come. The digits around them would drown them."""
    lines: list[bytes] = []
    size = 0
    while size < _SAMPLE_BYTES and (block := file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES)):
        progress(0)
        if block.isascii():
            continue
        for line in block.splitlines():
            if size < _SAMPLE_BYTES and not line.isascii():
                lines.append(line)
                size += len(line)
    return [cell for line in lines for cell in _CELL_END.split(line) if not cell.isascii()]


def encoding_of(cells: Sequence[bytes]) -> str | None:
    """chardet's verdict, summed over parts of the sample. None if it is not text."""
    if not cells:
        return UTF8
    import chardet

    support: Counter[str] = Counter()
    parts = _parts(cells)
    for sample, candidates in _questions(parts):
        for guess in chardet.detect_all(
            sample, ignore_threshold=True, include_encodings=candidates, no_match_encoding=None, compat_names=False
        ):
            if guess["encoding"]:
                support.update({codec_name(guess["encoding"]): guess["confidence"] / len(parts)})
    if not support:
        return None
    support.update(dict.fromkeys((WESTERN, *{codec_name(locale.getencoding())} - {UTF8}), _HEAD_START))
    return support.most_common(1)[0][0]


def _parts(cells: Sequence[bytes]) -> list[bytes]:
    """The cells are dealt out in sorted order, so a common answer is in every part and a broken one in few."""
    ordered, count = sorted(cells), min(len(cells), _PARTS)
    return [b"\n".join(dict.fromkeys(ordered[part::count])) + b"\n\n" for part in range(count)]


def _questions(parts: list[bytes]) -> Iterator[tuple[bytes, tuple[str, ...]]]:
    """Each sample, and the encodings that it may be in."""
    for part in parts:
        yield part, (*_UNICODE, *_CODE_PAGES)
        # chardet rules Shift-JIS out for 16 bytes or more that are nearly all kana, as answer scales often are.
        if short := _SEVEN_KANA.search(part):
            yield short[0], ("cp932",)


def codec_name(encoding: str) -> str:
    """One name for each encoding, however it was spelled. Raises LookupError if there is none such."""
    name = codecs.lookup(encoding).name
    return _SAME_AS.get(name, name)


def decoder_of(encoding: str) -> str:
    """The codec that reads it: with or without UTF-8's byte-order mark, and with Windows' additions to Big5."""
    name = codec_name(encoding)
    return {UTF8: "utf-8-sig", "big5": "cp950"}.get(name, name)


def is_unicode(encoding: str) -> bool:
    return codec_name(encoding).startswith("utf")


def decoded(cells: Iterable[bytes], encoding: str) -> list[str]:
    return [cell.decode(decoder_of(encoding), "replace") for cell in cells]


def few_words(cells: Iterable[bytes]) -> tuple[bytes, ...]:
    """Some of the words that read differently in another encoding, for the user to judge by."""
    words = dict.fromkeys(word for cell in cells for word in cell.split() if not word.isascii())
    return tuple(words)[:_FEW_WORDS]


def wrong_encoding(path: Path, encoding: str) -> WrongEncoding:
    message = _("“{file}” cannot be read as {encoding} text. Choose another encoding, or save it as CSV UTF-8.")
    return WrongEncoding(message.format(file=path.name, encoding=encoding))
