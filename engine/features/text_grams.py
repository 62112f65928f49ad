"""Texts as sets of short runs of characters, which need no dictionary and no spaces between words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, Ints

GRAM_BITS = 22
"""Runs are hashed to this many bits, which few of a survey's runs share by accident."""
_RUN, _WIDE_RUN = 4, 2
_FIRST_WIDE = 0x2E80
"""From here on, in Chinese, Japanese and Korean, one character says as much as two or three letters."""
WIDE_LETTERS = 2.5
_MIX = np.uint32(0x9E3779B1)
"""2³² divided by the golden ratio, for Knuth's multiplicative hashing."""


@dataclass(frozen=True, eq=False)
class Letters:
    """All the texts in a row, each between spaces."""

    codes: Ints
    owners: Ints
    """The text that each character belongs to."""
    texts: int

    @staticmethod
    def of(texts: list[str]) -> "Letters":
        joined = "".join([f" {text} " for text in texts])
        sizes = np.fromiter(map(len, texts), int, len(texts)) + 2
        codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
        return Letters(codes, np.repeat(np.arange(len(texts), dtype=np.int32), sizes), len(texts))

    def count(self, flags: np.ndarray) -> Ints:
        """In each text, of flags for the characters from the first on."""
        return np.bincount(self.owners[: len(flags)][flags], minlength=self.texts)

    @cached_property
    def lengths(self) -> Floats:
        """In letters, so that scripts can be compared."""
        characters = np.bincount(self.owners, minlength=self.texts) - 2
        return characters + (WIDE_LETTERS - 1) * self.count(self.codes >= _FIRST_WIDE)


@dataclass(frozen=True, eq=False)
class Grams:
    """Each text's different runs, in order of the texts."""

    grams: Ints
    owners: Ints
    texts: int

    @staticmethod
    def of(letters: Letters) -> "Grams":
        codes = np.concatenate([letters.codes, np.zeros(_RUN, np.uint32)])
        owners = np.concatenate([letters.owners, np.full(_RUN, -1, np.int32)])
        size, wide = len(letters.codes), letters.codes >= _FIRST_WIDE
        hashed, short = np.zeros(size, np.uint32), np.zeros(size, np.uint32)
        for step in range(_RUN):
            hashed = (hashed ^ (hashed >> 15) ^ codes[step : step + size]) * _MIX
            if step == _WIDE_RUN - 1:
                short = hashed
        whole = wide | (owners[_RUN - 1 : _RUN - 1 + size] == letters.owners)
        grams = np.where(wide, short, hashed)[whole] >> (32 - GRAM_BITS)
        keys = (letters.owners[whole].astype(np.int64) << GRAM_BITS) | grams
        keys.sort()
        keys = keys[np.diff(keys, prepend=-1) != 0]
        return Grams(keys & (2**GRAM_BITS - 1), keys >> GRAM_BITS, letters.texts)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.owners, minlength=self.texts)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def of_text(self, text: int) -> Ints:
        return self.grams[self.starts[text] : self.starts[text] + self.sizes[text]]

    def total(self, values: np.ndarray) -> Floats:
        """In each text, of a value for each of its runs."""
        return np.bincount(self.owners, values, self.texts).astype(float, copy=False)
