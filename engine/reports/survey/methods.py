"""The methods paragraph, to paste into a paper."""

from functools import reduce

import numpy as np

from engine import __version__
from engine.base.language import _, figure, ngettext, percent, pgettext
from engine.detector.model import Level, Method
from engine.mapping.mapping import Role
from engine.plan.defaults import INATTENTIVE, cut_of, is_built_in
from engine.plan.flow import Step
from engine.plan.plan import BY_HAND, Action, Rule
from engine.reports.detector.names import level_name
from engine.reports.survey.rules import rule_title, setting_text, sign_wordings, speaks_for_itself
from engine.signs.checks import counts
from engine.study.outcome import Outcome

_OZAKI = (
    "Ozaki, K. (2024). Detecting inattentive respondents by machine learning. "
    "Behavior Research Methods, 56(7), 7059–7078. doi:10.3758/s13428-024-02407-2"
)
_WARD = (
    "Ward, M. K., & Meade, A. W. (2023). Dealing with careless responding in survey data: Prevention, identification, "
    "and recommended best practices. Annual Review of Psychology, 74, 577–596. doi:10.1146/annurev-psych-040422-045007"
)


def references(paragraph: str) -> list[str]:
    """Those that it cites."""
    cited = [reference for reference in (_OZAKI, _WARD) if reference.partition(",")[0] in paragraph]
    return [f"The Heed developers. Heed (Version {__version__}) [Computer software].", *cited]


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
    sentences += [*_measures(outcome), *_detector(outcome)]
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
    pair = pgettext("two sentences", "{first} {second}")
    return reduce(lambda first, second: pair.format(first=first, second=second), [*sentences, text.format(kept=kept)])


def _rules(outcome: Outcome, action: Action) -> str:
    """Those that could decide someone, and whatever else did."""
    wordings, deciding = sign_wordings(), {rule.key for rule in _deciding(outcome)}

    def named(step: Step) -> str:
        rule, title = outcome.plan.rule(step.key), rule_title(step.key)
        if is_built_in(step.key) or step.key == BY_HAND:
            title = title[0].lower() + title[1:]
        count = step.met if action == Action.DOUBT else step.records
        setting = setting_text(rule, outcome.plan, wordings) if rule else title
        if setting == title or (rule and action == Action.LEAVE_OUT and speaks_for_itself(rule)):
            return _("{name} (n = {n:,})").format(name=title, n=count)
        if spared := int(outcome.set_aside(step.key).sum()):
            setting = _("{setting}; not wholly applied to {n:,} of the records").format(setting=setting, n=spared)
        return _("{name} ({setting}; n = {n:,})").format(name=title, setting=setting, n=count)

    steps = [step for step in outcome.flow if step.action == action and (step.records or step.key in deciding)]
    return pgettext("in a list", ", ").join(map(named, steps))


def _deciding(outcome: Outcome) -> list[Rule]:
    """A rule that was set aside for everyone, and so met by nobody, played no part."""
    met = outcome.matches.met
    return [
        rule
        for rule in outcome.plan.deciding()
        if rule.key in met and (met[rule.key].any() or not outcome.set_aside(rule.key).all())
    ]


def _signs_used(outcome: Outcome) -> set[str]:
    return {c.sign for rule in _deciding(outcome) for c in rule.conditions} & outcome.screening.signs.keys()


def _measures(outcome: Outcome) -> list[str]:
    """What a reader needs to make sense of the settings."""
    screening, used, sentences = outcome.screening, _signs_used(outcome), []
    if used & {"checks_failed", "checks_failed_share"}:
        checks = sum(counts(screening.mapping, position) for position in screening.mapping.columns(Role.CHECK))
        text = ngettext("There was {n:,} attention check.", "There were {n:,} attention checks.", checks)
        sentences.append(text.format(n=checks))
    if used & {"time_share", "median_share"}:
        median = screening.signs["median_share"].facts["median"]
        text = _("The respondents' median completion time was {seconds} s.")
        sentences.append(text.format(seconds=figure(median, 0 if median.is_integer() else 1)))
    if "time_share" in used:
        sentences.append(_("A person's usual time was the median of those who answered about as many questions."))
    return sentences


def uses_detector(outcome: Outcome) -> bool:
    return "probability" in _signs_used(outcome)


def _detector(outcome: Outcome) -> list[str]:
    screening, scores = outcome.screening, outcome.screening.scores
    if scores is None or not uses_detector(outcome):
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
