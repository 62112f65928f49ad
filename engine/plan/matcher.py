"""Which records meet each rule of a plan."""

from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.mapping.mapping import Mapping
from engine.plan import columns
from engine.plan.plan import DOUBTS, Action, Case, Comparison, Condition, Plan, Rule
from engine.signs.sign import Sign
from engine.tables.table import Table

_DIGITS = 9
"""Signs are compared to this many places, so that 2 checks of 6 are exactly a third."""


@dataclass(frozen=True, eq=False)
class Matcher:
    table: Table
    mapping: Mapping
    signs: dict[str, Sign]
    accepted: frozenset[str] = frozenset()
    """The premises that the user has said hold."""
    known: dict[Condition, Flags] = field(default_factory=dict)
    """The conditions on columns that have been worked out. Matchers of one table may share it."""

    def has_subject(self, condition: Condition) -> bool:
        if condition.sign:
            return condition.sign in self.signs
        return condition in self.known or columns.column_position(self.table, condition.column) is not None

    def applies(self, rule: Rule) -> bool:
        """Whether the file gives it anything to test."""
        return any(all(map(self.has_subject, case)) for case in rule.cases)

    def meeting(self, rule: Rule) -> Flags:
        """By its own conditions alone."""
        return np.any([self.case_holds(case) for case in rule.cases], 0)

    def case_holds(self, case: Case) -> Flags:
        return np.all([self.holds(condition) for condition in case], 0)

    def holds(self, condition: Condition) -> Flags:
        if condition.sign in self.signs:
            return self._sign_holds(self.signs[condition.sign], condition)
        if condition not in self.known:
            position = columns.column_position(self.table, condition.column) if condition.column else None
            if position is None:
                return np.zeros(len(self.table), bool)
            self.known[condition] = columns.holding(self.table, self.mapping, position, condition)
        return self.known[condition]

    def threshold(self, condition: Condition) -> float:
        """The number that a condition on a sign compares with."""
        level = self.signs[condition.sign].levels.get(str(condition.value), columns.number_in(condition))
        return np.nan if level is None else level

    def _sign_holds(self, sign: Sign, condition: Condition) -> Flags:
        value, threshold = np.round(sign.value, _DIGITS), np.round(self.threshold(condition), _DIGITS)
        if condition.comparison in columns.ORDERINGS:
            holds = columns.ORDERINGS[condition.comparison](value, threshold)
        else:
            holds = ~np.isnan(value) & ((value == threshold) == (condition.comparison == Comparison.IS))
        if sign.premise and sign.premise.key not in self.accepted:
            holds &= ~sign.premise.records
        return holds


@dataclass(frozen=True, eq=False)
class Matches:
    matcher: Matcher
    """With the plan's count of doubts among its signs."""
    rules: tuple[Rule, ...]
    """Those that the file gives something to, in the plan's order."""
    met: dict[str, Flags]
    """By key, for the rules that are on."""
    doubts: Floats


def match(plan: Plan, matcher: Matcher) -> Matches:
    """Doubts are counted first, wherever they stand, since other rules may test their number."""
    doubting = [rule for rule in plan.rules if rule.action == Action.DOUBT and matcher.applies(rule)]
    met = {rule.key: _met(rule, plan, matcher) for rule in doubting}
    doubts = _count_doubts(doubting, met, matcher)
    if doubting:
        signs = matcher.signs | {DOUBTS: Sign(DOUBTS, doubts)}
        matcher = Matcher(matcher.table, matcher.mapping, signs, matcher.accepted, matcher.known)
    rules = tuple(filter(matcher.applies, plan.rules))
    on = [rule for rule in rules if rule.action != Action.OFF]
    return Matches(matcher, rules, {r.key: met[r.key] if r.key in met else _met(r, plan, matcher) for r in on}, doubts)


def _met(rule: Rule, plan: Plan, matcher: Matcher) -> Flags:
    stricter = plan.stricter_than(rule)
    met = matcher.meeting(rule)
    return met & ~matcher.meeting(stricter) if stricter else met


def _count_doubts(doubting: list[Rule], met: dict[str, Flags], matcher: Matcher) -> Floats:
    count, shared_computer = np.zeros(len(matcher.table)), np.zeros(len(matcher.table), bool)
    for rule in doubting:
        only_computer = np.zeros_like(shared_computer)
        for condition in rule.conditions:
            sign = matcher.signs.get(condition.sign)
            if sign and sign.shared_computer is not None:
                only_computer |= sign.shared_computer
        count += met[rule.key] & ~only_computer
        shared_computer |= met[rule.key] & only_computer
    return count + shared_computer
