"""From the download to the cleaned data, as a table, a CSV file and a CONSORT-style chart."""

from engine.base.arrays import Flags
from engine.base.language import _, whole
from engine.plan.flow import Step, flow_of
from engine.plan.plan import Action
from engine.reports.charts import FlowArm, FlowChart
from engine.reports.figures import Figures
from engine.reports.survey.groups import group_name
from engine.reports.survey.rules import action_name, rule_title, setting_text, sign_wordings
from engine.study.groups import Groups
from engine.study.outcome import Outcome

_ARMS_ABREAST = 3
"""More would be too narrow to read on a page."""


def flow_file(outcome: Outcome) -> Figures:
    """Keys and plain numbers, the same in every language."""
    rows = [[s.key, s.action.value, str(s.records), str(s.remaining), str(s.met)] for s in outcome.flow]
    return Figures(["rule", "action", "records", "remaining", "met"], rows, text_columns=2)


def step_count(step: Step) -> str:
    if step.action == Action.DOUBT:
        return f"({whole(step.met)})"
    if step.action == Action.OFF:
        return "–"
    return f"−{whole(step.records)}" if step.records else "0"


def flow_table(outcome: Outcome) -> Figures:
    wordings, rows = sign_wordings(), [[_("Downloaded"), "", "", "", whole(len(outcome.screening))]]
    for step in outcome.flow:
        rule = outcome.plan.rule(step.key)
        setting = setting_text(rule, outcome.plan, wordings) if rule else ""
        if step.action != Action.OFF:
            rows.append(
                [rule_title(step.key), setting, action_name(step.action), step_count(step), whole(step.remaining)]
            )
    rows.append([_("Cleaned data"), "", "", "", whole(outcome.verdicts.kept.sum())])
    return Figures([_("Rule"), _("Setting"), _("Action"), _("Records"), _("Remaining")], rows, text_columns=3)


def flow_charts(outcome: Outcome, groups: Groups | None = None) -> list[FlowChart]:
    """With `groups`, an arm for each, over as many charts as that takes."""
    title = _("From download to cleaned data")
    if groups is None:
        return [FlowChart(title, "", (_arm(outcome, _("Downloaded"), slice(None)),))]
    arms = [_arm(outcome, group_name(group), groups.members == place) for place, group in enumerate(groups.groups)]
    source = _("{source}, by “{column}”").format(
        source=_box(_("Downloaded"), len(outcome.screening)), column=groups.heading
    )
    return [FlowChart(title, source, tuple(arms[n : n + _ARMS_ABREAST])) for n in range(0, len(arms), _ARMS_ABREAST)]


def _arm(outcome: Outcome, name: str, records: Flags | slice) -> FlowArm:
    steps, verdicts = flow_of(outcome.matches, outcome.verdicts, records), outcome.verdicts
    left_out, removed, kept = (
        int(flags[records].sum()) for flags in (verdicts.left_out, verdicts.removed, verdicts.kept)
    )

    def exit_box(title: str, total: int, action: Action) -> tuple[str, ...]:
        taken = [_box(rule_title(step.key), step.records) for step in steps if step.action == action and step.records]
        return _box(title, total), *taken

    stages = (
        _box(name, left_out + removed + kept),
        _box(_("Respondents"), removed + kept),
        _box(_("Cleaned data"), kept),
    )
    return FlowArm(
        stages, (exit_box(_("Left out"), left_out, Action.LEAVE_OUT), exit_box(_("Removed"), removed, Action.REMOVE))
    )


def _box(name: str, count: int) -> str:
    return _("{name} (n = {n:,})").format(name=name, n=count).replace("n = ", "n\xa0=\xa0")
