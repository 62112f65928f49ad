"""The plans that come with Heed, and the usual changes to them. docs/plan.md gives the reason for each number."""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce
from pathlib import Path

from engine.base.errors import UnreadableFile
from engine.base.language import _
from engine.detector.model import Level
from engine.mapping.long_format import unique_headings
from engine.mapping.mapping import Cause, Mapping
from engine.plan.plan import DOUBTS, PLAN_FILE, Action, Comparison, Condition, Plan, Rule
from engine.signs.answers import NEARLY_ALL
from engine.signs.marks import MARKS

INATTENTIVE = "inattentive"
BORDERLINE = "borderline"
FAILED_CHECKS = "failed_checks"
NO_ANSWERS = "no_answers"

Cut = Level | float
"""A named level, whose threshold depends on the model, or a probability."""


def _at_least(sign: str, value: str | float) -> Condition:
    return Condition(Comparison.AT_LEAST, value, sign)


def _under(sign: str, value: float) -> Condition:
    return Condition(Comparison.LESS, value, sign)


def _whoever_has(sign: str, action: Action) -> Rule:
    return Rule(sign, action, ((Condition(Comparison.IS, 1.0, sign),),))


DEFAULT_PLAN = Plan(
    (
        *(_whoever_has(mark, Action.LEAVE_OUT) for mark in MARKS),
        Rule(NO_ANSWERS, Action.LEAVE_OUT, ((_under("answered_share", 0.1),),)),
        _whoever_has("duplicate", Action.REMOVE),
        Rule(
            "too_fast",
            Action.REMOVE,
            ((_under("seconds_per_rating", 1.0),), (_under("seconds_per_rating", 2.0), _under("time_share", 1 / 3))),
        ),
        Rule(
            FAILED_CHECKS, Action.REMOVE, ((_at_least("checks_failed", 2.0), _at_least("checks_failed_share", 1 / 3)),)
        ),
        Rule(INATTENTIVE, Action.REMOVE, ((_at_least("probability", Level.MODERATE.value),),)),
        # One slip in seven or more checks is what many attentive people make.
        Rule("some_checks", Action.DOUBT, ((_at_least("checks_failed_share", 0.15),),), unless=FAILED_CHECKS),
        Rule(BORDERLINE, Action.DOUBT, ((_at_least("probability", Level.EXTENSIVE.value),),), unless=INATTENTIVE),
        # Only a doubt, since the questions may truly not apply to them.
        Rule("dont_know", Action.DOUBT, ((_at_least("dont_know_share", NEARLY_ALL),),)),
        *(_whoever_has(sign, Action.DOUBT) for sign in ("same_address", "platform_score", "few_clicks", "poor_text")),
        Rule("two_doubts", Action.REMOVE, ((_at_least(DOUBTS, 2.0),),)),
    )
)


def removing_only_by(plan: Plan, keys: Collection[str]) -> Plan:
    """Its other rules are switched off, apart from those that leave records out."""
    return Plan(
        tuple(
            rule if rule.action == Action.LEAVE_OUT or rule.key in keys else replace(rule, action=Action.OFF)
            for rule in plan.rules
        )
    )


DETECTOR_PLAN = removing_only_by(DEFAULT_PLAN, [INATTENTIVE])
NAMED_PLANS = {"default": DEFAULT_PLAN, "detector": DETECTOR_PLAN}


def is_built_in(key: str) -> bool:
    return DEFAULT_PLAN.rule(key) is not None


def own_rules(plan: Plan) -> list[Rule]:
    return [rule for rule in plan.rules if not is_built_in(rule.key)]


def with_default_rules(plan: Plan) -> Plan:
    """Heed's rules as they came, beside the user's own."""
    return reduce(Plan.adding, own_rules(plan), DEFAULT_PLAN)


def usual_comparison(sign: str) -> Comparison | None:
    """How the default plan tests it, if it does."""
    return next((c.comparison for rule in DEFAULT_PLAN.rules for c in rule.conditions if c.sign == sign), None)


def open_plan(name_or_path: str) -> Plan:
    if name_or_path in NAMED_PLANS:
        return NAMED_PLANS[name_or_path]
    if not Path(name_or_path).exists():
        message = _("There is no plan “{name}”. Use “default”, “detector” or the path of a plan file.")
        raise UnreadableFile(message.format(name=name_or_path))
    return PLAN_FILE.load(Path(name_or_path))


def cut_of(plan: Plan) -> Cut:
    """Where the detector's rule begins."""
    rule = plan.rule(INATTENTIVE)
    value = rule.conditions[0].value if rule else Level.MODERATE
    if isinstance(value, str):
        return Level(value) if value in list(Level) else Level.MODERATE
    return value


def with_cut(plan: Plan, cut: Cut) -> Plan:
    return _with_case(plan, INATTENTIVE, _at_least("probability", cut.value if isinstance(cut, Level) else float(cut)))


def removing_failers(plan: Plan) -> Plan:
    """One failed check is enough."""
    return _with_case(plan, FAILED_CHECKS, _at_least("checks_failed", 1.0)).acting(FAILED_CHECKS, Action.REMOVE)


def _with_case(plan: Plan, key: str, condition: Condition) -> Plan:
    if rule := plan.rule(key):
        return plan.replacing(key, replace(rule, cases=((condition,),)))
    return plan.adding(Rule(key, Action.REMOVE, ((condition,),)))


def with_row_rules(plan: Plan, mapping: Mapping) -> Plan:
    """A mapping may hold the user's own rules for leaving rows out. In screening, they are rules of the plan."""
    headings = unique_headings([field.name for field in mapping.fields])
    for chosen in (rule for rule in mapping.rules if rule.cause == Cause.CHOSEN and rule.values):
        heading = headings[chosen.column]
        comparison = Comparison.IS_NOT if chosen.keep else Comparison.IS
        conditions = tuple(Condition(comparison, value, column=heading) for value in chosen.values)
        cases = (conditions,) if chosen.keep else tuple((condition,) for condition in conditions)
        name = f"{heading} {'≠' if chosen.keep else '='} {', '.join(chosen.values)}".replace(";", ",").strip()
        if not plan.rule(name):
            action = Action.LEAVE_OUT if chosen.enabled else Action.OFF
            plan = plan.adding(Rule(name, Action.LEAVE_OUT, cases)).acting(name, action)
    return plan
