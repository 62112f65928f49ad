"""Telling random keys from words, by how the letters follow each other."""

import re
from functools import cache
from itertools import pairwise

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.features.text_grams import Letters
from engine.mapping.words import word_list

_FEWEST_ODD_PAIRS, _MANY_ODD_PAIRS = 3, 5
_ODD_SHARE = 0.25
"""Of pairs of letters. Words have under a tenth, and random keys about half."""
_ODD_SHARE_IF_NEW = 0.18
"""Fewer will do in a text that has nothing in common with any other."""
_FEWEST_STEPS, _STEP_SHARE = 4, 0.7
_UNSEEN_SHARE = 0.5
_LONGEST_ACRONYM = 6
_LONGEST_WITHOUT_VOWEL = 4
_REPEATED = re.compile(r"(\D)\1{2,}|(\D{2,4}?)\2{2,}\D{0,3}|(\D{3,5}?)\3(?<=[^\Waeiou]{2})|[ᄀ-ᇿ]{4,}")
"""One key or a few, again and again; or Korean letters that form no syllable."""
_FEW_RUNS = 12
_JAMO_BLOCK = 0x11
_TABLE = 128


def mashed(raw: list[str], words: list[str], letters: Letters, runs: Ints, unseen: Floats) -> Flags:
    """`runs` counts each text's different runs, and `unseen` is the share that nobody else wrote.

    Odd letters that others wrote too, such as "lgbtq", may be the survey's topic.
    """
    ascii_codes = np.where(letters.codes < _TABLE, letters.codes, 0).astype(np.uint16)
    pairs = letters.count((letters.codes[:-1] != ord(" ")) & (letters.codes[1:] != ord(" ")))
    odd = letters.count(_odd_pairs()[ascii_codes[:-1] * _TABLE + ascii_codes[1:]])
    found = (
        (odd >= _FEWEST_ODD_PAIRS)
        & (odd >= _ODD_SHARE * pairs)
        & ((unseen >= _UNSEEN_SHARE) | (odd >= _MANY_ODD_PAIRS))
    )
    found |= (odd >= _FEWEST_ODD_PAIRS - 1) & (odd >= _ODD_SHARE_IF_NEW * pairs) & (unseen == 1)
    consonants = letters.count(_consonants()[ascii_codes])
    found |= (consonants == letters.lengths) & (consonants > _LONGEST_WITHOUT_VOWEL) & (unseen >= _UNSEEN_SHARE)
    for text in np.flatnonzero(found).tolist():
        found[text] = not _is_name(raw[text])
    for text in np.flatnonzero((runs <= _FEW_RUNS) | (letters.count(letters.codes >> 8 == _JAMO_BLOCK) > 0)).tolist():
        found[text] |= _REPEATED.fullmatch(words[text].replace(" ", "")) is not None
    steps = letters.count(_along_a_row(letters))
    return found | ((steps >= _FEWEST_STEPS - (odd >= 2)) & (steps >= _STEP_SHARE * pairs))


def _is_name(text: str) -> bool:
    """An acronym, a list of them, or an address on the web."""
    acronyms = all(len(word) <= _LONGEST_ACRONYM and word[1:] != word[1:].lower() for word in re.findall(r"\w+", text))
    return acronyms or re.search(r"://|www\.|\w@\w+\.", text) is not None


@cache
def _consonants() -> Flags:
    return np.isin(np.arange(_TABLE), [ord(letter) for letter in word_list("text")["clusters"]])


@cache
def _odd_pairs() -> Flags:
    """For each pair of ASCII characters, whether it is two consonants that words hardly ever join."""
    clusters = word_list("text")["clusters"]
    odd = np.zeros((_TABLE, _TABLE), bool)
    for first, usual in clusters.items():
        odd[ord(first), [ord(second) for second in clusters if second not in usual]] = True
    return odd.ravel()


def _along_a_row(letters: Letters) -> Flags:
    """Which characters are followed by the next key in their row."""
    found = np.zeros(len(letters.codes) - 1, bool)
    codes = np.minimum(letters.codes, 0xFFFF).astype(np.uint16)
    for following in _next_keys():
        found |= following[codes[:-1]] == codes[1:]
    return found


@cache
def _next_keys() -> list[np.ndarray]:
    """Tables of the key that follows each key. A key that is in several rows needs several."""
    following: dict[str, list[str]] = {}
    for row in word_list("text")["rows"]:
        for key, after in pairwise(row):
            if after not in following.setdefault(key, []):
                following[key].append(after)
    tables = [np.zeros(0x10000, np.uint16) for _table in range(max(map(len, following.values())))]
    for key, keys in following.items():
        for table, after in zip(tables, keys, strict=False):
            table[ord(key)] = ord(after)
    return tables
