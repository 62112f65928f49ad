"""What the survey platform itself suspects: a bot, fraud, or a computer that it has seen before."""

import re

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.base.progress import Progress
from engine.mapping.cells import key_of, number_of
from engine.mapping.mapping import Field, Role
from engine.mapping.platforms import squashed
from engine.mapping.sign_roles import PlatformScore, platform_scores
from engine.signs.duplicates_people import CROWDED, addresses_of, sharers_of
from engine.signs.sign import Premise, Respondents, Sign
from engine.tables.table import Column

_SHARED_BY_DESIGN = 0.2
"""Where this share of people used a computer that was seen before, they probably took turns at it."""
_TRUTHS = {"true": 1.0, "yes": 1.0, "wahr": 1.0, "vrai": 1.0, "verdadero": 1.0, "false": 0.0, "no": 0.0}


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    """The fact `marks` has, for each column, the kind of score, each record's value, and who is suspect."""
    marks = []
    for position in respondents.mapping.columns(Role.PLATFORM_SCORE):
        values = _values(respondents.table.columns[position])
        score = _kind_of(respondents.mapping.fields[position], values)
        marks.append((score, values, (values < score.under) | (values >= score.at_least)))
    if not marks:
        return []
    suspect = np.any([met for _score, _values, met in marks], 0)
    beyond_computer = np.any([met & (not score.computer) for score, _values, met in marks], 0)
    value = respondents.by_record(suspect[respondents.records])
    computer = (value == 1) & ~beyond_computer
    in_class = computer & _in_a_classroom(respondents, computer)
    premise = Premise("shared_computers", in_class) if in_class.any() else None
    return [Sign("platform_score", value, {"marks": marks}, premise=premise, shared_computer=computer)]


def _in_a_classroom(respondents: Respondents, seen_before: Flags) -> Flags:
    """Everyone, if many computers were used again; otherwise those at a crowded address."""
    people = len(respondents.records)
    if seen_before.sum() >= max(CROWDED - 1, _SHARED_BY_DESIGN * people):
        return seen_before
    addresses = addresses_of(respondents)
    crowded = np.zeros(people, bool) if addresses is None else sharers_of(addresses, np.arange(people)) >= CROWDED
    return respondents.by_record(crowded) == 1


def _values(column: Column) -> Floats:
    """Negative numbers are codes for a score that is missing."""
    values = np.array([_TRUTHS.get(key := key_of(text), number_of(key)) for text in column.texts], float)
    return np.where(values >= 0, values, np.nan)[column.codes]


def _kind_of(field: Field, values: Floats) -> PlatformScore:
    """A column that the user named is read by its values: a yes or no, a share that is human, or a risk out of 100."""
    for score in platform_scores():
        if any(
            re.fullmatch(pattern, squashed(name)) for pattern in score.columns for name in (field.name, field.label)
        ):
            return score
    known = values[~np.isnan(values)]
    if np.isin(known, (0, 1)).all():
        return PlatformScore("marked", at_least=1)
    if known.max() > 1:
        return PlatformScore("risk", at_least=75)
    return PlatformScore("bot", under=0.5) if np.median(known) >= 0.5 else PlatformScore("risk", at_least=0.75)
