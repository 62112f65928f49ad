"""Making the text that is copied from a PDF the text that was printed.

A Japanese font draws 人 and the radical ⼈ with one glyph, and Qt's table for copying names the radical.
"""

import re

from PySide6.QtGui import QRawFont, QTextDocument

_RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))
_KANJI = re.compile("[\u4e00-\u9fff]")
_COPY_TABLE = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_TARGET_LIST = re.compile(rb"\[.*?\]", re.DOTALL)
_CODE = re.compile(rb"<([0-9A-F]{4})>")


def with_kanji(pdf: bytes, document: QTextDocument) -> bytes:
    """Each code keeps its length, so the file's index of offsets stays right."""
    kanji = {b"%04X" % ord(radical): b"%04X" % ord(meant) for radical, meant in _look_alikes(document).items()}

    def mended(targets: re.Match[bytes]) -> bytes:
        return _CODE.sub(lambda code: b"<%s>" % kanji.get(code[1], code[1]), targets[0])

    return _COPY_TABLE.sub(lambda table: _TARGET_LIST.sub(mended, table[0]), pdf) if kanji else pdf


def _look_alikes(document: QTextDocument) -> dict[str, str]:
    """The radicals that share a glyph with one of the document's kanji."""
    used, block = "".join(set(_KANJI.findall(document.toPlainText()))), document.begin()
    fonts: dict[str, QRawFont] = {}
    while used and block.isValid():
        if _KANJI.search(block.text()):
            runs = block.layout().glyphRuns(0, block.length())
            fonts |= {run.rawFont().familyName(): run.rawFont() for run in runs}
        block = block.next()
    found: dict[str, str] = {}
    for font in fonts.values():
        by_glyph = dict(zip(font.glyphIndexesForString(used), used, strict=True))
        glyphs = zip(_RADICALS, font.glyphIndexesForString(_RADICALS), strict=True)
        found |= {radical: by_glyph[glyph] for radical, glyph in glyphs if glyph and glyph in by_glyph}
    return found
