"""What the screening report says."""

import datetime as dt
import platform

import numpy as np

from engine import __version__
from engine.base.language import _, figure, percent
from engine.base.progress import Progress, part, unwatched
from engine.detector.model import Level, Method
from engine.mapping.mapping import Role
from engine.mapping.rows import INCLUDED
from engine.reports.charts import Chart
from engine.reports.detector.cautions import cautions
from engine.reports.detector.names import level_name
from engine.reports.document import Paragraph, Report, Section
from engine.reports.figures import Figures
from engine.reports.survey import summary
from engine.reports.survey.export import Selection, selected_records, settings_of
from engine.study.decisions import Outcome
from engine.study.impact import Scales, groups_by, reversed_items

_OZAKI = (
    "Ozaki, K. (2024). Detecting inattentive respondents by machine learning. "
    "Behavior Research Methods, 56(7), 7059–7078. doi:10.3758/s13428-024-02407-2"
)
_WARD = (
    "Ward, M. K., & Meade, A. W. (2023). Dealing with careless responding in survey data: Prevention, identification, "
    "and recommended best practices. Annual Review of Psychology, 74, 577–596. doi:10.1146/annurev-psych-040422-045007"
)


def screening_report(
    outcome: Outcome, identify: bool = False, group_by: int | None = None, progress: Progress = unwatched
) -> Report:
    """Nobody is named unless `identify` asks for the list of people removed or decided by hand."""
    screening = outcome.screening
    notes = [Paragraph(text, minor=True) for text in cautions(screening.scores)]
    sections = [
        Section(_("From download to cleaned data"), [Paragraph(outcome.headline()), summary.flow(outcome)]),
        Section(_("Scores and threshold"), [summary.histogram(outcome), Paragraph(outcome.trade_off()), *notes]),
    ]
    why: list[Paragraph | Figures | Chart] = []
    if (reasons := summary.reason_counts(outcome, part(progress, 0.1, 0.3))).rows:
        why += [reasons, Paragraph(_("A person has up to three reasons. A flag is evidence, not proof."), minor=True)]
    progress(0.3)
    if (chart := summary.attention_chart(screening)) and chart.series[0].y.any():
        why.append(chart)
    if why:
        sections.append(Section(_("Reasons"), why))
    progress(0.4)
    if screening.mapping.columns(Role.CHECK):
        checks: list[Paragraph | Figures | Chart] = [
            summary.check_table(outcome),
            Paragraph(summary.check_agreement(outcome)),
        ]
        if not screening.mapping.checks_confirmed:
            checks.append(
                Paragraph(_("The right answers are Heed's guesses, and have not been confirmed."), minor=True)
            )
        sections.append(Section(_("Attention checks"), checks))
    if impact := _impact(outcome, group_by, part(progress, 0.4, 0.9)):
        sections.append(Section(_("Impact of the removals"), impact))
    progress(0.9)
    software = (_("Python and NumPy"), f"{platform.python_version()}, {np.__version__}")
    sections += [
        Section(
            _("Methods paragraph"),
            [Paragraph(methods_paragraph(outcome)), *(Paragraph(r, minor=True) for r in references())],
        ),
        Section(
            _("Settings and versions"), [Figures(["", ""], [list(row) for row in (*settings_of(outcome), software)], 2)]
        ),
    ]
    if identify:
        sections.append(Section(_("People removed or decided by hand"), [_people(outcome)]))
    return Report(_("Screening report"), f"{screening.table.path.name} · {dt.date.today().isoformat()}", sections)


def references() -> list[str]:
    return [f"The Heed developers. Heed (Version {__version__}) [Computer software].", _OZAKI, _WARD]


def methods_paragraph(outcome: Outcome) -> str:
    screening, cut = outcome.screening, outcome.decisions.cut
    scores, inputs = screening.scores, screening.scores.inputs
    passers, failers = scores.curve.rates(outcome.threshold)
    figures = {
        "version": __version__,
        "rows": len(screening.table),
        "left_out": int((screening.causes != INCLUDED).sum()),
        "people": len(screening),
        "items": len(screening.item_names if inputs.window is None else inputs.window),
        "time": _(" and from response times") if inputs.timed.any() else "",
        "surveys": len(scores.model.card.sources),
        "threshold": figure(outcome.threshold, 3),
        "level": level_name(cut).lower() if isinstance(cut, Level) else "",
        "passers": percent(passers, 0),
        "failers": percent(failers, 0),
        "flagged": int(outcome.flagged.sum()),
        "share": percent(outcome.flagged.mean()),
        "checks": int((outcome.removed & ~outcome.flagged & ~outcome.by_hand).sum()),
        "spared": int((outcome.flagged & ~outcome.removed).sum()),
        "added": int((outcome.removed & ~outcome.flagged & outcome.by_hand).sum()),
        "kept": len(selected_records(outcome, Selection.KEPT)),
    }
    sentences = [
        (
            figures["left_out"],
            _("Of {rows:,} records, we excluded {left_out:,} as previews, tests, spam, unfinished or ineligible."),
        ),
        (True, _("We screened {people:,} respondents for inattentive responding with Heed {version}.")),
        (
            scores.model.method == Method.PAPER,
            _(
                "Following Ozaki (2024), a tree ensemble estimated each respondent's probability of failing an "
                "attention check from {items} consecutive rating items{time}."
            ),
        ),
        (
            scores.model.method == Method.DEFAULT,
            _(
                "Extending the supervised approach of Ozaki (2024), it estimates each respondent's probability of "
                "failing an attention check from how far their answers to {items} rating items depend on item "
                "content{time}."
            ),
        ),
        (
            True,
            _("The model was trained on {surveys} surveys with attention checks; checks were not used as predictors."),
        ),
        (
            figures["level"],
            _("We used the {level} level of screening (cf. Ward & Meade, 2023), a probability of {threshold} or more."),
        ),
        (not figures["level"], _("We flagged respondents with a probability of {threshold} or more.")),
        (
            True,
            _(
                "In cross-validation, this threshold flagged {passers} of those who passed all checks and "
                "{failers} of those who failed any."
            ),
        ),
        (True, _("Here it flagged {flagged:,} ({share}).")),
        (outcome.decisions.remove_failers, _("We removed a further {checks:,} for failing an attention check.")),
        (
            outcome.by_hand.any(),
            _("On individual review, we retained {spared:,} of those flagged and removed {added:,} others."),
        ),
        (True, _("The final sample comprised {kept:,} respondents.")),
    ]
    return " ".join(text.format(**figures) for applies, text in sentences if applies)


def _impact(outcome: Outcome, group_by: int | None, progress: Progress) -> list[Paragraph | Figures | Chart]:
    screening = outcome.screening
    scales = Scales(screening, reversed_items(screening, outcome.decisions), part(progress, 0, 0.7))
    blocks: list[Paragraph | Figures | Chart] = []
    if scales.names:
        after = scales.figures(~outcome.removed, part(progress, 0.7, 1))
        blocks += [
            Paragraph(_("Each figure is for everyone scored → for those kept. Each grid counts as one scale.")),
            scales.table(after),
        ]
        if reverse := [name for name, turned in zip(screening.item_names, scales.reverse, strict=True) if turned]:
            blocks.append(Paragraph(_("Scored in reverse: {items}.").format(items="; ".join(reverse)), minor=True))
    if len(scales.names) > 1:
        blocks += [
            Paragraph(_("The correlations between scales that change most:")),
            scales.correlation_table(after, 8),
        ]
    group_by = screening.mapping.column(Role.DEVICE) if group_by is None else group_by
    if group_by is not None:
        blocks += [Paragraph(_("Who is removed:")), groups_by(screening, group_by).table(outcome)]
    return blocks


def _people(outcome: Outcome) -> Figures:
    screening = outcome.screening
    people = np.flatnonzero(outcome.removed | outcome.by_hand)
    rows = [
        [
            screening.name(person),
            outcome.verdict(person),
            reasons,
            outcome.choice(person).note,
            percent(screening.probability[person], 0),
        ]
        for person, reasons in zip(people.tolist(), outcome.explanations(people), strict=True)
    ]
    return Figures([_("Respondent"), _("Decision"), _("Reasons"), _("Note"), _("Probability")], rows, text_columns=4)
