"""What Heed must ask before a check or a rule can count, and what the answers change."""

from dataclasses import replace

from engine.mapping.mapping import Mapping, Role
from engine.signs.checks import KEYS, unsettled_checks
from engine.signs.sign import Sign
from engine.study.outcome import Outcome

Question = int | Sign
"""The column of a check whose right answers are a guess, or a sign whose premise is in doubt."""


def open_questions(outcome: Outcome) -> list[Question]:
    answered = outcome.decisions.premises
    premises = {s.premise.key: s for s in outcome.doubted_signs() if s.premise and s.premise.ask}
    checks = unsettled_checks(outcome.screening.mapping) if _tests_checks(outcome) else []
    return [*(sign for key, sign in premises.items() if key not in answered), *checks]


def with_check_settled(mapping: Mapping, position: int, right: tuple[str, ...]) -> Mapping:
    """With no right answer, the column is no check."""
    role = Role.CHECK if right else Role.OTHER
    return mapping.with_fields({position: replace(mapping.fields[position], role=role, right=right, doubt=())})


def _tests_checks(outcome: Outcome) -> bool:
    on = [rule for rule in outcome.matches.rules if rule.key in outcome.matches.met]
    return any(condition.sign in KEYS for rule in on for condition in rule.conditions)
