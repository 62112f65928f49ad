"""What the screening report says."""

import datetime as dt
import platform

import numpy as np

from engine.base.language import _, percent
from engine.base.progress import Progress, part, unwatched
from engine.mapping.mapping import Role
from engine.reports.detector.trade_off import trade_off
from engine.reports.document import Block, Paragraph, Report, Section
from engine.reports.figures import Figures
from engine.reports.mapping import doubt_lines
from engine.reports.survey import checks, detection, fieldwork, flow, impact, people, summary
from engine.reports.survey.export import settings_of
from engine.reports.survey.groups import group_table, uneven_conditions
from engine.reports.survey.methods import methods_paragraph, references, uses_detector
from engine.study.groups import Groups, condition_columns, groups_by
from engine.study.impact import Scales, impact_of, reversed_items
from engine.study.outcome import Outcome

_MOST_PAIRS = 8


def screening_report(
    outcome: Outcome, identify: bool = False, group_by: int | None = None, progress: Progress = unwatched
) -> Report:
    """Nobody is named unless `identify` asks for the list of people removed or decided by hand."""
    screening = outcome.screening
    if group_by is None:
        group_by = next(iter([*condition_columns(screening), *screening.mapping.columns(Role.DEVICE)]), None)
    groups = None if group_by is None else groups_by(screening, group_by)
    unsure = [*doubt_lines(screening.mapping, checks=False), *summary.unanswered_lines(outcome)]
    software = (_("Python and NumPy"), f"{platform.python_version()}, {np.__version__}")
    settings = Figures(["", ""], [list(row) for row in (*settings_of(outcome), software)], 2)
    methods = methods_paragraph(outcome)
    sections = [
        Section(_("From download to cleaned data"), _flow(outcome, groups)),
        Section(
            _("Fieldwork"),
            [table for table in (fieldwork.export_table(outcome), fieldwork.sending_table(outcome)) if table.rows],
        ),
        Section(_("What Heed was unsure of"), [Paragraph(line) for line in unsure]),
        Section(_("The detector"), _detector(outcome, part(progress, 0.1, 0.4))),
        Section(_("Attention checks"), _checks(outcome)),
        Section(_("Impact of the removals"), _impact(outcome, groups, part(progress, 0.4, 0.9))),
        Section(
            _("Methods paragraph"),
            [Paragraph(methods), *(Paragraph(text, minor=True) for text in references(methods))],
        ),
        Section(_("Settings and versions"), [settings]),
        Section(_("People removed or decided by hand"), [_people(outcome)] if identify else []),
    ]
    subtitle = f"{screening.table.path.name} · {dt.date.today().isoformat()}"
    return Report(_("Screening report"), subtitle, [section for section in sections if section.blocks])


def _flow(outcome: Outcome, groups: Groups | None) -> list[Block]:
    note = _("A number in brackets is everyone with that doubt. One doubt alone removes nobody.")
    return [
        Paragraph(summary.headline(outcome)),
        *flow.flow_charts(outcome),
        flow.flow_table(outcome),
        *([Paragraph(note, minor=True)] if outcome.matches.doubts.any() else []),
        *(flow.flow_charts(outcome, groups) if groups else []),
    ]


def _detector(outcome: Outcome, progress: Progress) -> list[Block]:
    screening = outcome.screening
    blocks: list[Block] = [Paragraph(text, minor=True) for text in summary.detector_notes(screening)]
    if screening.scores is None:
        return blocks
    blocks[:0] = [detection.histogram(outcome), Paragraph(trade_off(screening.scores, outcome.threshold))]
    if not uses_detector(outcome):
        blocks.insert(0, Paragraph(_("The plan gives the detector no say. This section only shows what it found.")))
    if (reasons := detection.reason_counts(outcome, progress)).rows:
        blocks += [
            reasons,
            Paragraph(_("A person has up to three reasons. A flag is evidence, not proof."), minor=True),
        ]
    if (chart := detection.attention_chart(screening)) and chart.series[0].y.any():
        blocks.append(chart)
    return blocks


def _checks(outcome: Outcome) -> list[Block]:
    if not outcome.screening.mapping.columns(Role.CHECK):
        return []
    return [checks.check_table(outcome), Paragraph(checks.check_agreement(outcome))]


def _impact(outcome: Outcome, groups: Groups | None, progress: Progress) -> list[Block]:
    screening = outcome.screening
    scales = Scales(screening, reversed_items(screening, outcome.decisions), part(progress, 0, 0.5))
    blocks: list[Block] = [Paragraph(text) for text in uneven_conditions(outcome)]
    if scales.names:
        found = impact_of(scales, outcome.verdicts, part(progress, 0.5, 1))
        blocks += [
            *map(Paragraph, impact.shifted_means(found)),
            Paragraph(_("Each figure is for all respondents → for those kept. Each grid counts as one scale.")),
            impact.scale_table(found),
            Paragraph(impact.how_answers_count(), minor=True),
        ]
        if reverse := [name for name, turned in zip(screening.item_names, scales.reverse, strict=True) if turned]:
            blocks.append(Paragraph(_("Scored in reverse: {items}.").format(items="; ".join(reverse)), minor=True))
        if len(scales.names) > 1:
            heading = Paragraph(_("The correlations between scales that change most:"))
            blocks += [heading, impact.correlation_table(found, _MOST_PAIRS)]
    if groups:
        blocks += [Paragraph(_("Who is removed:")), group_table(outcome, groups)]
    return blocks


def _people(outcome: Outcome) -> Figures:
    screening = outcome.screening
    records = np.flatnonzero(outcome.verdicts.removed | outcome.by_hand)
    rows = [
        [
            people.person_name(screening, record),
            people.verdict_with_rule(outcome, record),
            reasons,
            outcome.choice(record).note,
            percent(screening.probability[record], 0),
        ]
        for record, reasons in zip(records.tolist(), people.reason_lines(outcome, records), strict=True)
    ]
    return Figures([_("Respondent"), _("Decision"), _("Reasons"), _("Note"), _("Probability")], rows, text_columns=4)
