"""A timed test's report."""

import datetime as dt

import numpy as np

from engine import __version__
from engine.base.language import _, percent
from engine.reports.document import Paragraph, Report, Section
from engine.reports.figures import Figures
from engine.reports.timed import tables
from engine.reports.timed.charts import comparison_charts, time_charts
from engine.reports.timed.findings import findings, headline, options_matter
from engine.reports.timed.names import item_model_name, model_name, rule_text
from engine.reports.timed.reading import doubt_texts
from engine.timed.analysis import Analysis
from engine.timed.groups import groups_of
from engine.timed.settings import Settings

_LIU = (
    "Liu, Y., Li, Z., Liu, H., & Luo, F. (2019). Modeling test-taking non-effort in MIRT models. "
    "Frontiers in Psychology, 10."
)


def timed_report(analysis: Analysis, settings: Settings, validity: Figures | None = None) -> Report:
    lines = [headline(analysis), *findings(analysis, settings), *doubt_texts(analysis.responses.layout)]
    sections = [Section(_("Findings"), [Paragraph(line) for line in lines])]
    if groups := groups_of(analysis, settings):
        title = _("By “{column}”").format(column=settings.group)
        sections.append(
            Section(title, [tables.group_table(groups, settings), Paragraph(tables.group_note(groups), minor=True)])
        )
    if analysis.rapid_total:
        worst = int(np.nan_to_num(analysis.rtf, nan=1).argmin())
        sections.append(Section(_("The item with most guessing"), list(time_charts(analysis, worst))))
    model = model_name(analysis.score_model(settings), settings.item_model)
    sections += [
        Section(_("Thresholds"), [tables.threshold_table(analysis)]),
        Section(
            _("Items under the {model} model").format(model=model),
            [tables.item_table(analysis, settings), Paragraph(tables.item_key(), minor=True)],
        ),
        Section(
            _("The three models"),
            [tables.model_table(analysis), Paragraph(tables.model_note(), minor=True), *comparison_charts(analysis)],
        ),
    ]
    if validity:
        sections.append(Section(_("Convergent validity"), [validity]))
    chosen = Figures(["", ""], [list(row) for row in tables.settings_of(analysis, settings)], 2)
    sections += [
        Section(_("Methods paragraph"), [Paragraph(_methods(analysis, settings)), Paragraph(_LIU, minor=True)]),
        Section(_("Settings and versions"), [chosen]),
    ]
    return Report(
        _("Timed test report"), f"{analysis.responses.table.path.name} · {dt.date.today().isoformat()}", sections
    )


def _methods(analysis: Analysis, settings: Settings) -> str:
    responses = analysis.responses
    sentences = [
        _(
            "We analysed {people:,} people's answers to {items} items with Heed {version}, following Liu et al. "
            "(2019). "
            "A response counted as rapid if its time was below a threshold ({rule}); {share} were. We fitted the "
            "{plain}, effort-moderated and two-dimensional MIRT models by marginal maximum likelihood{priors}, and "
            "report EAP abilities from the {model} model."
        ).format(
            people=len(analysis.rte),
            items=len(analysis.rtf),
            version=__version__,
            rule=rule_text(settings.flagging),
            share=percent(analysis.rapid_share, 2),
            plain=item_model_name(settings.item_model),
            priors=_(" with weak priors") if settings.priors.weak else "",
            model=model_name(analysis.score_model(settings), settings.item_model),
        )
    ]
    if (responses.steps > 1).any():
        sentences.append(_("Items with more than two scores followed the generalised partial credit model."))
    if responses.judged.any() and options_matter(settings):
        sentences.append(
            _("The number of options, which sets the chance of a lucky guess, was estimated from the data.")
        )
    if analysis.anchored.any():
        sentences.append(
            _("Anchor items kept their earlier parameters, and the mean and variance of ability were estimated.")
        )
    return " ".join(sentences)
