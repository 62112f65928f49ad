"""What the file itself says of a record: a preview, spam, a screen-out, a refusal of consent, or unfinished."""

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.mapping import Cause, Mapping, RowRule
from engine.mapping.rows import caught_by
from engine.signs.sign import Premise, Sign
from engine.tables.table import Table

MARKS = {
    "preview": (Cause.PREVIEW, Cause.TEST),
    "spam": (Cause.SPAM,),
    "screened_out": (Cause.SCREENED_OUT,),
    "no_consent": (Cause.NO_CONSENT,),
    "unfinished": (Cause.UNFINISHED,),
    "not_a_record": (Cause.TOTALS,),
}
"""Each sign's key, and the causes in a mapping that it stands for."""


def record_signs(table: Table, mapping: Mapping) -> list[Sign]:
    grouped = {key: [rule for rule in mapping.rules if rule.cause in causes] for key, causes in MARKS.items()}
    return [_mark(key, rules, table, mapping) for key, rules in grouped.items() if rules]


def _mark(key: str, rules: list[RowRule], table: Table, mapping: Mapping) -> Sign:
    """A mark that the mapping has switched off is a premise: the guesser doubted it, or the user overruled it."""

    def caught(chosen: list[RowRule]) -> Flags:
        return np.any([np.zeros(len(table), bool), *(caught_by(table, rule) for rule in chosen)], 0)

    off = [rule for rule in rules if not rule.enabled]
    sure = caught([rule for rule in rules if rule.enabled])
    unsure = caught(off) & ~sure
    ask = any(mapping.fields[rule.column].doubt for rule in off)
    premise = Premise(key, unsure, ask) if unsure.any() else None
    return Sign(key, (sure | unsure).astype(float), {"rules": rules}, premise=premise)
