"""The plan in words: each rule's name and setting, and the whole of it as text for a pre-registration."""

import engine.reports.survey.wordings
from engine import __version__
from engine.base.language import _, figure, percent, pgettext
from engine.detector.model import Level
from engine.plan.defaults import is_built_in
from engine.plan.plan import BY_HAND, DOUBTS, Action, Comparison, Condition, Plan, Rule
from engine.reports.detector.names import level_name
from engine.reports.survey.wordings.wording import Measure, Wording
from engine.signs.sources import functions_named


def sign_wordings() -> dict[str, Wording]:
    found = {
        DOUBTS: Wording(
            _("doubts"),
            Measure.COUNT,
            lambda _screening, _sign, records: [[]] * len(records),
            phrase=_("{amount} doubts"),
        )
    }
    for wordings in functions_named("wordings", engine.reports.survey.wordings):
        found |= wordings()
    return found


def rule_title(key: str) -> str:
    """The user's own rule is called what they called it."""
    return {
        "preview": _("Previews and tests"),
        "spam": _("Spam"),
        "screened_out": _("Screened out"),
        "no_consent": _("No consent"),
        "unfinished": _("Unfinished"),
        "not_a_record": _("Totals and headings"),
        "no_answers": _("Next to no answers"),
        "duplicate": _("Duplicates"),
        "too_fast": _("Too fast"),
        "failed_checks": _("Failed attention checks"),
        "inattentive": _("Inattentive by the detector"),
        "some_checks": _("Failed a check"),
        "borderline": _("Borderline by the detector"),
        "dont_know": _("Mostly “don't know”"),
        "same_address": _("Same address"),
        "platform_score": _("Flagged by the platform"),
        "few_clicks": _("Few clicks"),
        "poor_text": _("Poor open text"),
        "two_doubts": _("Several doubts"),
        BY_HAND: _("Removed by hand"),
    }.get(key, key)


def action_name(action: Action) -> str:
    return {
        Action.LEAVE_OUT: _("Leave out"),
        Action.REMOVE: _("Remove"),
        Action.DOUBT: pgettext("action", "Doubt"),
        Action.OFF: pgettext("action", "Off"),
    }[action]


def comparison_name(comparison: Comparison) -> str:
    return {
        Comparison.IS: _("is"),
        Comparison.IS_NOT: _("is not"),
        Comparison.LESS: _("is less than"),
        Comparison.AT_MOST: _("is at most"),
        Comparison.MORE: _("is more than"),
        Comparison.AT_LEAST: _("is at least"),
        Comparison.BLANK: _("is blank"),
        Comparison.NOT_BLANK: _("is not blank"),
        Comparison.CONTAINS: _("contains"),
        Comparison.BEFORE: _("is before"),
        Comparison.AFTER: _("is after"),
    }[comparison]


def _comparison_phrase(comparison: Comparison) -> str:
    return {
        Comparison.IS: _("{subject} is {value}"),
        Comparison.IS_NOT: _("{subject} is not {value}"),
        Comparison.LESS: _("{subject} under {value}"),
        Comparison.AT_MOST: _("{subject} at most {value}"),
        Comparison.MORE: _("{subject} over {value}"),
        Comparison.AT_LEAST: _("{subject} at least {value}"),
        Comparison.BLANK: _("{subject} is blank"),
        Comparison.NOT_BLANK: _("{subject} is not blank"),
        Comparison.CONTAINS: _("{subject} contains {value}"),
        Comparison.BEFORE: _("{subject} before {value}"),
        Comparison.AFTER: _("{subject} after {value}"),
    }[comparison]


def speaks_for_itself(rule: Rule) -> bool:
    """Whether it is one of Heed's rules that only asks for the sign of its own name, so that its title says all."""
    return is_built_in(rule.key) and rule.cases == ((Condition(Comparison.IS, 1.0, rule.key),),)


def setting_text(rule: Rule, plan: Plan, wordings: dict[str, Wording]) -> str:
    def joined(texts: list[str], pair: str) -> str:
        return texts[0] if len(texts) == 1 else pair.format(first=texts[0], second=joined(texts[1:], pair))

    cases = [joined([_condition_text(c, wordings) for c in case], _("{first} and {second}")) for case in rule.cases]
    text = joined(cases, _("{first}; or {second}"))
    if plan.stricter_than(rule):
        return _("{setting}, but short of “{rule}”").format(setting=text, rule=rule_title(rule.unless))
    return text


def _condition_text(condition: Condition, wordings: dict[str, Wording]) -> str:
    phrase, value = _comparison_phrase(condition.comparison), condition.value
    if condition.column:
        exact = condition.comparison in (Comparison.IS, Comparison.IS_NOT, Comparison.CONTAINS)
        text = value if isinstance(value, str) else f"{value:g}"
        quoted = _("“{text}”").format
        return phrase.format(subject=quoted(text=condition.column), value=quoted(text=text) if exact else text)
    if (wording := wordings.get(condition.sign)) is None:
        return phrase.format(subject=condition.sign, value=value)
    if wording.measure == Measure.YES_NO:
        affirmed = (condition.comparison == Comparison.IS) == bool(value)
        return wording.subject if affirmed else _("not: {subject}").format(subject=wording.subject)
    amounts = {
        Comparison.LESS: _("under {value}"),
        Comparison.AT_MOST: _("at most {value}"),
        Comparison.MORE: _("over {value}"),
        Comparison.AT_LEAST: _("at least {value}"),
    }
    shown = _value_text(value, wording.measure)
    if wording.phrase and condition.comparison in amounts:
        return wording.phrase.format(amount=amounts[condition.comparison].format(value=shown))
    return phrase.format(subject=wording.subject, value=shown)


def _value_text(value: str | float, measure: Measure) -> str:
    if isinstance(value, str):
        return _("the {level} level").format(level=level_name(Level(value)).lower()) if value in list(Level) else value
    if measure == Measure.SHARE:
        return percent(value, 0 if round(100 * value, 1).is_integer() else 1)
    number = figure(value, next((digits for digits in range(3) if round(value, digits) == value), 3))
    return _("{seconds} s").format(seconds=number) if measure == Measure.SECONDS else number


def plan_text(plan: Plan, model_name: str) -> str:
    """It names no data, so it can be registered before there are any."""
    wordings = sign_wordings()
    lines = [
        _("{number}. {action}: {title} ({setting}).").format(
            number=number,
            action=action_name(rule.action),
            title=rule_title(rule.key),
            setting=setting_text(rule, plan, wordings),
        )
        for number, rule in enumerate(plan.deciding(), 1)
    ]
    opening = _(
        "We will screen the data with Heed {version} (model: {model}), by the rules below. "
        "The first rule that leaves a record out or removes it decides. A doubt alone keeps the person. "
        "A rule is skipped if the data hold nothing that it could test."
    )
    return "\n".join([opening.format(version=__version__, model=model_name), "", *lines, ""])
