"""The methods paragraph, to paste into a paper."""

import numpy as np

from engine import __version__
from engine.base.language import _, figure, ngettext, percent
from engine.detector.model import Level, Method
from engine.plan.defaults import INATTENTIVE, cut_of, is_built_in
from engine.plan.flow import Step
from engine.plan.plan import BY_HAND, Action
from engine.reports.detector.names import level_name
from engine.reports.survey.rules import rule_title, setting_text, sign_wordings, speaks_for_itself
from engine.study.outcome import Outcome

_OZAKI = (
    "Ozaki, K. (2024). Detecting inattentive respondents by machine learning. "
    "Behavior Research Methods, 56(7), 7059–7078. doi:10.3758/s13428-024-02407-2"
)
_WARD = (
    "Ward, M. K., & Meade, A. W. (2023). Dealing with careless responding in survey data: Prevention, identification, "
    "and recommended best practices. Annual Review of Psychology, 74, 577–596. doi:10.1146/annurev-psych-040422-045007"
)


def references() -> list[str]:
    return [f"The Heed developers. Heed (Version {__version__}) [Computer software].", _OZAKI, _WARD]


def methods_paragraph(outcome: Outcome) -> str:
    verdicts, records = outcome.verdicts, len(outcome.screening)
    left_out, removed, kept = (int(flags.sum()) for flags in (verdicts.left_out, verdicts.removed, verdicts.kept))
    sentences = [_("We screened {n:,} records with Heed {version}.").format(n=records, version=__version__)]
    if rules := _rules(outcome, Action.LEAVE_OUT):
        sentences.append(
            _("We left out {n:,} as not being finished, eligible respondents: {rules}.").format(n=left_out, rules=rules)
        )
    if rules := _rules(outcome, Action.REMOVE):
        text = _(
            "Of the {people:,} respondents we removed {n:,} ({share}), each counted under the first rule met: {rules}."
        )
        share = percent(removed / (removed + kept) if removed else 0)
        sentences.append(text.format(people=removed + kept, n=removed, share=share, rules=rules))
    if rules := _rules(outcome, Action.DOUBT):
        sentences.append(
            _("These counted as doubts, none of which removed anyone by itself: {rules}.").format(rules=rules)
        )
    sentences += _detector(outcome)
    if (exports := len(outcome.decisions.history.exports)) and outcome.entries["stands"].any():
        text = _(
            "The data were screened during fieldwork, in {n} exports. "
            "Each record was judged against everyone up to its own export, and that verdict stood."
        )
        sentences.append(text.format(n=exports))
    if spared := int((outcome.by_hand & verdicts.kept & ~outcome.by_plan.kept).sum()):
        text = ngettext(
            "On individual review we retained {n:,} record that a rule would have excluded.",
            "On individual review we retained {n:,} records that a rule would have excluded.",
            spared,
        )
        sentences.append(text.format(n=spared))
    text = ngettext(
        "The final sample comprised {kept:,} respondent.", "The final sample comprised {kept:,} respondents.", kept
    )
    return " ".join([*sentences, text.format(kept=kept)])


def _rules(outcome: Outcome, action: Action) -> str:
    wordings = sign_wordings()

    def named(step: Step) -> str:
        rule, title = outcome.plan.rule(step.key), rule_title(step.key)
        if is_built_in(step.key) or step.key == BY_HAND:
            title = title[0].lower() + title[1:]
        count = step.met if action == Action.DOUBT else step.records
        if rule is None or (action == Action.LEAVE_OUT and speaks_for_itself(rule)):
            return _("{name} (n = {n:,})").format(name=title, n=count)
        return _("{name} ({setting}; n = {n:,})").format(name=title, setting=setting_text(rule, wordings), n=count)

    return ", ".join(named(step) for step in outcome.flow if step.action == action)


def _detector(outcome: Outcome) -> list[str]:
    screening, scores = outcome.screening, outcome.screening.scores
    on = [rule for rule in outcome.matches.rules if rule.key in outcome.matches.met]
    if scores is None or not any(condition.sign == "probability" for rule in on for condition in rule.conditions):
        return []
    if scores.model.method == Method.PAPER:
        how = _(
            "Following Ozaki (2024), a tree ensemble estimated each respondent's probability of failing an "
            "attention check from {items} consecutive rating items{time}."
        )
    else:
        how = _(
            "Extending the supervised approach of Ozaki (2024), the detector estimates each respondent's probability "
            "of failing an attention check from how far their answers to {items} rating items depend on item "
            "content{time}."
        )
    items = len(screening.item_names if scores.inputs.window is None else scores.inputs.window)
    trained = _("The model was trained on {surveys} surveys with attention checks; checks were not used as predictors.")
    sentences = [
        how.format(items=items, time=_(" and from response times") if np.any(scores.inputs.timed) else ""),
        trained.format(surveys=len(scores.model.card.sources)),
    ]
    if isinstance(cut := cut_of(outcome.plan), Level) and INATTENTIVE in outcome.matches.met:
        text = _(
            "We used the {level} level of screening (cf. Ward & Meade, 2023), a probability of {threshold} or more."
        )
        sentences.append(text.format(level=level_name(cut).lower(), threshold=figure(outcome.threshold, 3)))
    return sentences
