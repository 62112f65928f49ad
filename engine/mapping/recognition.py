"""Who is who from one export to the next. docs/fieldwork.md gives the steps in words."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Flags, Floats, Ints
from engine.tables.table import Column

Prints = NDArray[np.void]
Key = tuple[str, ...]

_CONTENT = ("time", "ratings", "others")
_WITH_ID: tuple[Key, ...] = (("id", *_CONTENT), ("id", "time", "ratings"), ("id", "ratings", "others"))
_RELAXED: tuple[Key, ...] = (("ratings", "others"), ("ratings",))
"""For a file in which some part has changed for many people, as when Excel saves the times without their seconds."""
_MANY_CHANGED = 0.1
"""Of the pairs, and at least three. Fewer may be newcomers who answered as someone who has gone did."""
_OFTEN_REPEATED = 0.02
"""Where more of the ids than this are repeats, an id alone does not say which record is which."""
_NUMBERED = re.compile(r"(\D*)(\d{1,9})")


@dataclass(frozen=True, eq=False)
class Recognition:
    earlier: Ints
    """For each new record, its place among the earlier people, or -1."""
    unsure: Flags
    """New records that may be earlier people, but cannot be told apart."""


def row_numbers(ids: Column) -> Floats | None:
    """Each id's number, if they only count the rows, as 1, 2, 3 or P001, P002 do. Such ids may be given out anew."""
    found = [_NUMBERED.fullmatch(text.strip()) for text in ids.cells()]
    parts = [each.groups() for each in found if each]
    if not parts or len(parts) < len(found) or len({prefix for prefix, _number in parts}) > 1:
        return None
    numbers = np.array([int(number) for _prefix, number in parts], float)
    return numbers if np.ptp(numbers) + 1 == len(np.unique(numbers)) else None


def recognise(old: Prints, new: Prints, numbers: Floats | None, choices: Ints, verdicts: Ints) -> Recognition:
    """`numbers` are the new file's `row_numbers`. `choices` and `verdicts` are equal for earlier people who were
    treated alike, so that it does not matter which of them a record is.
    """
    pairs = _Pairs(old, new)
    relaxed = [key for key in _RELAXED if pairs.changed_for_many(key)]
    distinctive = [_CONTENT, ("time", "ratings"), *relaxed]
    ids_hold = not any(pairs.ids_changed_hands(key) for key in distinctive)
    if ids_hold:
        for key in _WITH_ID:
            pairs.take_alike(key, choices, verdicts, needing=("id",))
        pairs.take_unique(_CONTENT, needing=("ratings",))
        # Someone with an id of their own is not an earlier person just for answering alike.
        pairs.take_alike(_CONTENT, choices, verdicts, among_nameless=True)
    else:
        pairs.take_alike(_CONTENT, choices, verdicts)
    pairs.take_unique(("time", "ratings"), needing=("time", "ratings"))
    if not new["ratings"].any():
        pairs.take_unique(("time", "others"), needing=("time", "others"))
    for key in relaxed:
        pairs.take_unique(key, needing=("ratings",))
    if ids_hold:
        pairs.take_by_id(numbers)
    return Recognition(pairs.earlier, pairs.unsure)


class _Pairs:
    def __init__(self, old: Prints, new: Prints) -> None:
        self._old, self._new = old, new
        self.earlier = np.full(len(new), -1)
        self.unsure = np.zeros(len(new), bool)
        self._taken = np.zeros(len(old), bool)

    def _groups(self, key: Key) -> tuple[Ints, Ints, int]:
        """A number for each old and each new record, shared by those that agree on `key`; and how many there are."""
        both = np.zeros(len(self._old) + len(self._new), np.uint64)
        for weight, name in enumerate(key):
            both += np.concatenate([self._old[name], self._new[name]]) * np.uint64(2 * weight + 1)
        distinct, groups = np.unique(both, return_inverse=True)
        return groups[: len(self._old)], groups[len(self._old) :], len(distinct)

    def _unique(self, key: Key, needing: Key = (), free_only: bool = False) -> tuple[Ints, Ints]:
        """The pairs of an old and a new record that agree on `key` with each other and with nobody else."""
        old, new, count = self._groups(key)
        olds = np.flatnonzero(~self._taken) if free_only else np.arange(len(old))
        news = np.flatnonzero(self._free_new) if free_only else np.arange(len(new))
        alone = (np.bincount(old[olds], minlength=count) == 1) & (np.bincount(new[news], minlength=count) == 1)
        owner = np.zeros(count, int)
        owner[old[olds]] = olds
        news = news[alone[new[news]] & self._has(self._new, needing)[news]]
        return owner[new[news]], news

    @property
    def _free_new(self) -> Flags:
        return (self.earlier < 0) & ~self.unsure

    @staticmethod
    def _has(prints: Prints, parts: Key) -> Flags:
        return np.all([np.ones(len(prints), bool), *(prints[name] != 0 for name in parts)], 0)

    def _take(self, olds: Ints, news: Ints) -> None:
        free = ~self._taken[olds] & self._free_new[news]
        self.earlier[news[free]], self._taken[olds[free]] = olds[free], True

    def changed_for_many(self, key: Key) -> bool:
        """Whether `key` pairs off most of the smaller file, and several of those pairs differ in some other part."""
        olds, news = self._unique(key, needing=("ratings",))
        differing = np.any([self._old[name][olds] != self._new[name][news] for name in _CONTENT], 0)
        return 2 * len(news) >= min(len(self._old), len(self._new)) and differing.sum() >= max(
            _MANY_CHANGED * len(news), 3
        )

    def ids_changed_hands(self, key: Key) -> bool:
        """Whether someone who is unmistakable by their cells now has an id that was another person's."""
        olds, news = self._unique(key, needing=key if key == ("time", "ratings") else ())
        ids = self._new["id"][news]
        return bool(((ids != self._old["id"][olds]) & (ids != 0) & np.isin(ids, self._old["id"])).any())

    def take_unique(self, key: Key, needing: Key) -> None:
        self._take(*self._unique(key, needing))

    def take_alike(
        self, key: Key, choices: Ints, verdicts: Ints, needing: Key = (), among_nameless: bool = False
    ) -> None:
        """Records that agree on `key` are paired in order, unless it could matter which is which."""
        old, new, count = self._groups(key)
        olds, news = np.flatnonzero(~self._taken), np.flatnonzero(self._free_new & self._has(self._new, needing))
        if among_nameless:
            olds, news = olds[self._old["id"][olds] == 0], news[self._new["id"][news] == 0]
        olds, news = olds[np.argsort(old[olds], kind="stable")], news[np.argsort(new[news], kind="stable")]
        were, are = np.bincount(old[olds], minlength=count), np.bincount(new[news], minlength=count)
        first_old, first_new = np.cumsum(were) - were, np.cumsum(are) - are

        def mixed(marks: Ints) -> Flags:
            return np.bincount(old[olds], marks[olds] != marks[olds[first_old[old[olds]]]], count) > 0

        doubtful = (are > 0) & (mixed(choices) | (mixed(verdicts) & (are < were)))
        place = np.arange(len(news)) - first_new[new[news]]
        paired = (place < were[new[news]]) & ~doubtful[new[news]]
        self._take(olds[first_old[new[news[paired]]] + place[paired]], news[paired])
        self.unsure[news[doubtful[new[news]]]] = True
        self._taken[olds[doubtful[old[olds]]]] = True

    def take_by_id(self, numbers: Floats | None) -> None:
        """Those whose cells have changed. A row number counts only if a higher one has stayed with its person."""
        olds, news = self._unique(("id",), needing=("id",), free_only=True)
        sure = np.ones(len(news), bool)
        ids = self._new["id"][self._new["id"] != 0]
        if len(np.unique(ids)) < (1 - _OFTEN_REPEATED) * len(ids):
            sure = (self._old["ratings"][olds] == self._new["ratings"][news]) & (self._new["ratings"][news] != 0)
        if numbers is not None:
            known = np.flatnonzero(self.earlier >= 0)
            stayed = known[self._old["id"][self.earlier[known]] == self._new["id"][known]]
            sure &= numbers[news] < numbers[stayed].max(initial=-1)
        self.unsure[news[~sure]] = True
        self._take(olds[sure], news[sure])
