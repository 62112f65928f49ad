"""Every record's one verdict, and the rule that decided it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.plan.matcher import Matches
from engine.plan.plan import Action


class Verdict(IntEnum):
    KEPT = 0
    REMOVED = 1
    LEFT_OUT = 2

    @property
    def key(self) -> str:
        """As exports write it."""
        return ("kept", "removed", "left out")[self]


VERDICT_OF = {Action.LEAVE_OUT: Verdict.LEFT_OUT, Action.REMOVE: Verdict.REMOVED}


@dataclass(frozen=True, eq=False)
class Verdicts:
    verdict: Ints
    """A `Verdict` for each record."""
    rule: Ints
    """For each record, the place in `keys` of what decided it."""
    keys: tuple[str, ...]
    """The first is "", for those simply kept."""

    @cached_property
    def kept(self) -> Flags:
        return self.verdict == Verdict.KEPT

    @cached_property
    def removed(self) -> Flags:
        return self.verdict == Verdict.REMOVED

    @cached_property
    def left_out(self) -> Flags:
        return self.verdict == Verdict.LEFT_OUT

    def key_of(self, record: int) -> str:
        return self.keys[self.rule[record]]

    def decided_by(self, key: str) -> Flags:
        return self.rule == (self.keys.index(key) if key in self.keys else -1)

    def overruled(self, records: Ints, others: Verdicts) -> Verdicts:
        """`others` has one verdict for each of `records`."""
        if not len(records):
            return self
        keys = tuple(dict.fromkeys((*self.keys, *others.keys)))
        verdict, rule = self.verdict.copy(), self.rule.copy()
        verdict[records] = others.verdict
        rule[records] = np.array([keys.index(key) for key in others.keys])[others.rule]
        return Verdicts(verdict, rule, keys)


def judge(matches: Matches) -> Verdicts:
    """The first rule that leaves a record out, or removes it, decides."""
    deciding = [rule for rule in matches.rules if rule.action in VERDICT_OF]
    rule = np.zeros(len(matches.doubts), np.int16)
    for number, each in reversed(list(enumerate(deciding, 1))):
        rule[matches.met[each.key]] = number
    verdict = np.array([Verdict.KEPT, *(VERDICT_OF[each.action] for each in deciding)], np.int8)[rule]
    return Verdicts(verdict, rule, ("", *(each.key for each in deciding)))
