"""The plan as plain data: an ordered list of rules, and its file."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.base.language import _
from engine.base.stored import StoredFormat

BY_HAND = "by_hand"
"""The key of a choice by hand, which no rule may have."""
DOUBTS = "doubts"
"""The one sign that the plan makes itself: how many of its doubts a record meets."""


class Action(StrEnum):
    LEAVE_OUT = "leave out"
    REMOVE = "remove"
    DOUBT = "doubt"
    OFF = "off"


class Comparison(StrEnum):
    IS = "is"
    IS_NOT = "is not"
    LESS = "less"
    AT_MOST = "at most"
    MORE = "more"
    AT_LEAST = "at least"
    BLANK = "blank"
    NOT_BLANK = "not blank"
    CONTAINS = "contains"
    BEFORE = "before"
    AFTER = "after"


@dataclass(frozen=True)
class Condition:
    """On a sign, by its key, or on a column, by its heading."""

    comparison: Comparison
    value: str | float = ""
    """For a sign, a number or the name of one of its levels. A date is written as 2024-03-31 or 2024-03-31 09:00."""
    sign: str = ""
    column: str = ""

    def __post_init__(self) -> None:
        if bool(self.sign) == bool(self.column):
            raise ValueError("a condition needs a sign or a column")


Case = tuple[Condition, ...]
"""Conditions that must all hold."""


@dataclass(frozen=True)
class Rule:
    key: str
    """A fixed key for one of Heed's rules; for the user's own, the name that they gave it."""
    action: Action
    cases: tuple[Case, ...]
    """A record meets the rule if any of them holds."""
    unless: str = ""
    """The key of a stricter rule. Whoever meets that one does not meet this."""

    def __post_init__(self) -> None:
        if not self.key.strip() or self.key == BY_HAND or ";" in self.key or not self.cases or not all(self.cases):
            raise ValueError("a rule needs a name of its own and a condition")

    @property
    def conditions(self) -> list[Condition]:
        return [condition for case in self.cases for condition in case]


@dataclass(frozen=True)
class Plan:
    rules: tuple[Rule, ...]

    def __post_init__(self) -> None:
        if len({rule.key for rule in self.rules}) < len(self.rules):
            raise ValueError("two rules of one name")

    def rule(self, key: str) -> Rule | None:
        return next((rule for rule in self.rules if rule.key == key), None)

    def stricter_than(self, rule: Rule) -> Rule | None:
        """The rule that `rule` yields to, while that one is on."""
        stricter = self.rule(rule.unless)
        return stricter if stricter and stricter.action != Action.OFF else None

    def deciding(self) -> list[Rule]:
        """Those that can change a verdict. Doubts can only through a rule that counts them."""
        acting = [rule for rule in self.rules if rule.action in (Action.LEAVE_OUT, Action.REMOVE)]
        counted = any(condition.sign == DOUBTS for rule in acting for condition in rule.conditions)
        return [rule for rule in self.rules if rule in acting or (counted and rule.action == Action.DOUBT)]

    def replacing(self, key: str, rule: Rule) -> Plan:
        return Plan(tuple(rule if old.key == key else old for old in self.rules))

    def acting(self, key: str, action: Action) -> Plan:
        return Plan(tuple(replace(rule, action=action) if rule.key == key else rule for rule in self.rules))

    def without(self, key: str) -> Plan:
        return Plan(tuple(rule for rule in self.rules if rule.key != key))

    def adding(self, rule: Rule) -> Plan:
        """After the rules with the same action that stand together first, so that the flow reads in order."""
        order = list(Action).index
        later = (
            n for n, old in enumerate(self.rules) if old.action != Action.OFF and order(old.action) > order(rule.action)
        )
        place = next(later, len(self.rules))
        return Plan((*self.rules[:place], rule, *self.rules[place:]))

    def swapping(self, key: str, other: str) -> Plan:
        partners = {key: self.rule(other), other: self.rule(key)}
        return Plan(tuple(partners.get(rule.key) or rule for rule in self.rules))


PLAN_FILE = StoredFormat("heed-plan", lambda: _("plan"), 1, Plan, max_bytes=4 * 1024**2)
