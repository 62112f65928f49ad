"""Dividing the records by a column, and whether the removals fall unevenly on the groups."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.mapping.cells import key_of, number_of
from engine.mapping.mapping import Role
from engine.mapping.words import question_pattern, spaced
from engine.plan.verdicts import Verdicts
from engine.study.screening import Screening

_MOST_GROUPS = 20
_BANDS = 5
_MOST_CONDITIONS = 12
_ONE_GROUP_LEVEL = 0.01
"""Stricter than usual, since every group is tested. With over five, they share `_ALL_GROUPS_LEVEL` (Bonferroni)."""
_ALL_GROUPS_LEVEL = 0.05


class GroupKind(Enum):
    CELL = auto()
    BAND = auto()
    DEVICE = auto()
    OTHER = auto()
    BLANK = auto()


class Group(NamedTuple):
    kind: GroupKind
    first: str = ""
    """The cell as most people spell it, the device's key, or a band's lowest number."""
    last: str = ""


@dataclass(frozen=True, eq=False)
class Groups:
    heading: str
    groups: list[Group]
    members: Ints
    """Each record's place in `groups`."""

    def count(self, records: Flags) -> Ints:
        return np.bincount(self.members[records], minlength=len(self.groups))


@dataclass(frozen=True, eq=False)
class Removals:
    """For each group, among those who are not left out."""

    people: Ints
    removed: Ints

    @staticmethod
    def of(groups: Groups, verdicts: Verdicts) -> "Removals":
        return Removals(groups.count(~verdicts.left_out), groups.count(verdicts.removed))

    @property
    def shares(self) -> Floats:
        return self.removed / np.where(self.people > 0, self.people, np.nan)

    def against_the_rest(self) -> Ints:
        """1 where a group loses clearly more than all the others, -1 where fewer, else 0 (Fisher's exact test)."""
        from scipy.stats import fisher_exact

        found, level = np.zeros(len(self.people), int), min(_ONE_GROUP_LEVEL, _ALL_GROUPS_LEVEL / len(self.people))
        for group, (people, removed) in enumerate(zip(self.people.tolist(), self.removed.tolist(), strict=True)):
            others, others_removed = self.people.sum() - people, self.removed.sum() - removed
            table = [[removed, people - removed], [others_removed, others - others_removed]]
            if fisher_exact(table).pvalue < level:
                found[group] = np.sign(removed * others - others_removed * people)
        return found

    def uneven(self, compared: Flags) -> bool:
        """Whether these groups differ beyond chance: Fisher's exact test for two, Pearson's χ² for more."""
        from scipy.stats import chi2_contingency, fisher_exact

        table = np.array([self.removed, self.people - self.removed]).T[compared & (self.people > 0)]
        if len(table) < 2 or not table.sum(0).all():
            return False
        test = fisher_exact if len(table) == 2 else chi2_contingency
        return bool(test(table).pvalue < _ALL_GROUPS_LEVEL)


def condition_columns(screening: Screening) -> list[int]:
    """Those that seem to say which arm of an experiment each person was in."""
    table, records = screening.table, screening.respondents.records
    named = [
        position
        for position, field in enumerate(screening.mapping.fields)
        if field.role in (Role.OTHER, Role.DISPLAY_ORDER)
        and question_pattern("condition").fullmatch(spaced(field.name))
    ]
    values = {p: [text for text in table.columns[p].take(records).used(_MOST_GROUPS) if text.strip()] for p in named}
    return [p for p, texts in values.items() if 2 <= len(texts) <= _MOST_CONDITIONS and "|" not in "".join(texts)]


def likely_grouping(screening: Screening) -> int:
    """The condition or the device if there is one, or else the first column about the person, such as gender."""
    table, mapping = screening.table, screening.mapping
    background = [
        p for p in mapping.columns(Role.OTHER) if question_pattern("background").match(spaced(table.names[p]))
    ]
    return [*condition_columns(screening), *mapping.columns(Role.DEVICE), *background, len(table.columns) - 1][0]


def groups_by(screening: Screening, position: int) -> Groups:
    """Spellings of one answer are one group. Many different numbers are cut into bands, and rare texts are pooled."""
    column, heading = screening.table.columns[position], screening.table.names[position]
    if position == screening.mapping.column(Role.DEVICE) and screening.survey.devices is not None:
        devices, members = np.unique(screening.survey.devices, return_inverse=True)
        return Groups(
            heading, [Group(GroupKind.DEVICE if d else GroupKind.BLANK, d) for d in devices.tolist()], members
        )
    labels = column.codebook.value_labels if column.codebook else {}
    shown = {text: " ".join(labels.get(text, text).split()) for text in column.used()}
    counts: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for text, count in column.used().items():
        key = key_of(shown[text])
        counts[key] = counts.get(key, 0) + count
        spellings.setdefault(key, shown[text])
    group_of = _grouped(counts, spellings)
    places = {group: place for place, group in enumerate(dict.fromkeys(group_of.values()))}
    by_cell = [places[group_of[key_of(shown[text])]] if text in shown else 0 for text in column.texts]
    return Groups(heading, list(places), np.array(by_cell)[column.codes])


def _grouped(counts: dict[str, int], spellings: dict[str, str]) -> dict[str, Group]:
    """Each key's group, in the order to show them: numbers by size, then words by how many gave them."""
    numbers = {key: number for key in counts if (number := number_of(key)) is not None}
    commonest = sorted((key for key in counts if key), key=lambda key: -counts[key])
    keys = sorted(commonest, key=lambda key: numbers.get(key, np.inf))
    if len(keys) <= _MOST_GROUPS:
        groups = {key: Group(GroupKind.CELL, spellings[key]) for key in keys}
    elif 2 * sum(counts[key] for key in numbers) > sum(counts[key] for key in keys):
        groups = _bands([key for key in keys if key in numbers], numbers, counts)
    else:
        common = {key for key in commonest[: _MOST_GROUPS - 1] if counts[key] > 1}
        groups = {key: Group(GroupKind.CELL, spellings[key]) for key in keys if key in common}
    groups |= {key: Group(GroupKind.OTHER) for key in keys if key not in groups}
    return groups | ({"": Group(GroupKind.BLANK)} if "" in counts else {})


def _bands(keys: list[str], numbers: dict[str, float], counts: dict[str, int]) -> dict[str, Group]:
    """About as many people in each. `keys` are in ascending order."""
    values = np.array([numbers[key] for key in keys])
    cuts = np.quantile(np.repeat(values, [counts[key] for key in keys]), np.arange(1, _BANDS) / _BANDS)
    bands = np.searchsorted(cuts, values)
    named = {b: Group(GroupKind.BAND, f"{values[bands == b][0]:g}", f"{values[bands == b][-1]:g}") for b in set(bands)}
    return {key: named[band] for key, band in zip(keys, bands, strict=True)}
