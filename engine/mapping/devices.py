"""The kind of device, from a column of names, codes or user agents."""

import numpy as np
from numpy.typing import NDArray

from engine.mapping.cells import key_of
from engine.mapping.platforms import profiles
from engine.mapping.words import first_kind
from engine.tables.table import Column

_YES, _NO = ("1", "true", "yes"), ("0", "false", "no")


def devices_in(column: Column, heading: str, platform: str) -> NDArray[np.str_]:
    """For each row "pc", "smartphone", "tablet", or "" if unknown."""
    codes = dict(profiles()[platform].devices) if platform in profiles() else {}
    if "mobile" in heading.lower():
        codes |= dict.fromkeys(_YES, "smartphone") | dict.fromkeys(_NO, "pc")
    labels = column.codebook.value_labels if column.codebook else {}
    kinds = [
        (codes.get(key_of(text)) or first_kind("devices", key_of(labels.get(text, text))) or "") if used else ""
        for text, used in zip(column.texts, column.counts, strict=True)
    ]
    return np.array(kinds, str)[column.codes]
