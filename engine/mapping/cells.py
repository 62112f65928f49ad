"""Comparing cells by what they mean, however they are spelled."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.tables.table import Column

_PUNCTUATION = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "´": "'", "\u200b": "", "\ufeff": ""})
_WHOLE = re.compile(r"'?([-+]?\d{1,15})(?:[.,]0{1,2}|\.0{4,})?")
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?")
# "4 - Agree", "4 (Agree)", "(4) Agree", "Agree (4)", "Agree 4" and LimeSurvey's "A4"; not "1-2 days" or "3 or more".
_CODE_FIRST = re.compile(
    r"'?[(\[]?([-+]?\d{1,3})(?![\d+%]| ?(?:[-.,/:]|to|or|bis) ?(?:\d|more|less))[)\]]?[-=:.)、 ]*(\D*)"
)
_CODE_LAST = re.compile(r"(\D*?)(?:\b[-=: ]+?|[ (\[]+|(?<=[^\W\d]))[(\[]?([-+]?\d{1,3})[)\]]?")
# Nothing in a survey is larger, and sums of such numbers would overflow.
_LARGEST = 1e30


@lru_cache(maxsize=20_000)
def key_of(text: str) -> str:
    """The same for " Agree" and "agree", and for "3", "3.0", "3,00" and ="3"."""
    key = " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).lower().split())
    if key.startswith('="') and key.endswith('"'):  # As some platforms write every cell, to keep Excel off it.
        key = key[2:-1].strip()
    key = key.rstrip(".。") or key
    whole = _WHOLE.fullmatch(key)
    return str(int(whole[1])) if whole else key


def number_of(key: str) -> float | None:
    number = float(key.replace(",", ".")) if _NUMBER.fullmatch(key) else None
    return number if number is not None and abs(number) < _LARGEST else None


@lru_cache(maxsize=20_000)
def code_and_label(key: str) -> tuple[float | None, str]:
    """An answer's number, if it shows one, and its words."""
    if (number := number_of(key)) is not None:
        return number, ""
    if found := _CODE_FIRST.fullmatch(key):
        return float(found[1]), found[2].strip("() ")
    if found := _CODE_LAST.fullmatch(key):
        return float(found[2]), found[1].strip()
    return None, key


def code_text(code: float) -> str:
    return f"{code + 0.0:g}"


def among(column: Column, values: tuple[str, ...]) -> Flags:
    """Which rows hold one of `values`, by its code or, in SPSS and Stata files, by its label."""
    keys = set(map(key_of, values))
    labels = column.codebook.value_labels if column.codebook else {}
    found = np.zeros(len(column.texts), bool)
    for code in np.flatnonzero(column.counts).tolist():
        text = column.texts[code]
        found[code] = key_of(text) in keys or (text in labels and key_of(labels[text]) in keys)
    return found[column.codes]


def numbers_in(texts: list[str], decimal_comma: bool) -> Floats:
    """Read one column's distinct cells as numbers, NaN where they are none.

    Whether "1,234" has a decimal or a thousands mark is decided for the whole column: by the cells that can be
    read only one way, then by whole numbers standing beside it, and last by the file's own convention.
    """
    texts = [
        re.sub(r"(?<=\d)[ '](?=\d{3}\b)", "", key_of.__wrapped__(text)) if not text.isdecimal() else text
        for text in texts
    ]
    figures = [text for text in texts if text[:1].isdigit()]
    plain = sum(text.isdecimal() for text in figures)
    for mark, other in (",.", ".,"):
        marked = [text for text in figures if mark in text]
        grouped = re.compile(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?:\{other}\d+)?")
        if marked and all(grouped.fullmatch(text) for text in marked):
            certain = any(text.count(mark) > 1 or other in text for text in marked)
            rival = any(other in text and mark not in text for text in figures)
            if certain or rival or plain >= 0.3 * len(figures) or (mark == "," and not decimal_comma):
                texts = [text.replace(mark, "") for text in texts]
                break
    return np.array([np.nan if (number := number_of(text)) is None else number for text in texts], float)
