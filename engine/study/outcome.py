"""Decisions applied to a screening. Every count, list, export and sentence is read from this."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags
from engine.detector.model import Level
from engine.plan.defaults import cut_of
from engine.plan.flow import Step, flow_of
from engine.plan.matcher import Matches, match
from engine.plan.plan import BY_HAND, Action, Plan
from engine.plan.verdicts import Verdict, Verdicts, judge
from engine.signs.sign import Sign
from engine.study.decisions import Decisions
from engine.study.history import Choice, Entries, records_at
from engine.study.screening import Screening


@dataclass(frozen=True, eq=False)
class Outcome:
    screening: Screening
    decisions: Decisions
    matches: Matches
    advised: Verdicts
    """What the plan would say of everyone today."""
    by_plan: Verdicts
    """With the verdicts that stand from earlier exports, but without any choice by hand."""
    verdicts: Verdicts

    @property
    def plan(self) -> Plan:
        return self.decisions.plan

    @cached_property
    def flow(self) -> list[Step]:
        return flow_of(self.matches, self.verdicts)

    @cached_property
    def by_hand(self) -> Flags:
        return self.verdicts.decided_by(BY_HAND)

    @cached_property
    def worth_a_look(self) -> Flags:
        """Kept with a doubt, and not yet decided by hand."""
        return self.verdicts.kept & (self.matches.doubts > 0) & ~self.by_hand

    @cached_property
    def threshold(self) -> float:
        """The probability from which the detector's rule is met; NaN without scores."""
        cut, scores = cut_of(self.plan), self.screening.scores
        if scores is None:
            return np.nan
        return scores.threshold(cut) if isinstance(cut, Level) else cut

    @cached_property
    def flagged(self) -> Flags:
        """At or above the threshold, whatever their verdict."""
        return self.screening.probability >= self.threshold

    @cached_property
    def entries(self) -> Entries:
        return self.decisions.history.of(self.screening.table)

    @cached_property
    def changed(self) -> Flags:
        """Heed would now judge them differently, and the user has not yet said whether it should."""
        differs = (self.advised.verdict != self.by_plan.verdict) & ~self.by_hand
        return differs & (self.entries["declined"] != self.advised.verdict) if differs.any() else differs

    def choice(self, record: int) -> Choice:
        return self.decisions.choices.get(int(self.screening.table.lines[record]), Choice())

    def doubted_signs(self, key: str | None = None) -> list[Sign]:
        """Those with a premise that a rule which is on rests on; with `key`, that rule alone."""
        rules = [rule for rule in self.matches.rules if rule.action != Action.OFF and key in (None, rule.key)]
        keys = dict.fromkeys(condition.sign for rule in rules for condition in rule.conditions)
        return [sign for each in keys if (sign := self.screening.signs.get(each)) and sign.premise]

    def set_aside(self, key: str) -> Flags:
        """The records for which part of this rule does not count, since the user has not accepted its premise."""
        premises = [sign.premise for sign in self.doubted_signs(key) if sign.premise]
        waiting = [premise.records for premise in premises if premise.key not in self.decisions.accepted]
        return np.any([np.zeros(len(self.screening), bool), *waiting], 0)


def decide(screening: Screening, decisions: Decisions) -> Outcome:
    matches = match(decisions.plan, screening.matcher(decisions))
    advised = judge(matches)
    by_plan = advised.overruled(*decisions.history.standing(screening.table))
    chosen = {line: choice.remove for line, choice in decisions.choices.items() if choice.remove is not None}
    records, found = records_at(screening.table, np.fromiter(chosen, int, len(chosen)))
    verdict = np.where(np.fromiter(chosen.values(), bool, len(chosen))[found], Verdict.REMOVED, Verdict.KEPT)
    by_hand = Verdicts(verdict, np.ones(len(records), int), ("", BY_HAND))
    return Outcome(screening, decisions, matches, advised, by_plan, by_plan.overruled(records, by_hand))
