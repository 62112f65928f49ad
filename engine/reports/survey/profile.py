"""One person's time, checks and open text, in words."""

from typing import NamedTuple

import numpy as np

from engine.base.language import _, ngettext, percent, shortened, spoken_time
from engine.features.runs import longest_run, repeats
from engine.features.text_quality import Fault
from engine.mapping.mapping import Role
from engine.mapping.stems import own_wording
from engine.reports.survey.people import cell_text
from engine.reports.survey.wordings.text import fault_names
from engine.signs.checks import counts
from engine.study.screening import Screening

_LONGEST_WORDING = 160

_NOTABLE_RUN = 10
"""A reviewer should know of it, also where honest people answer so and the detector lets it pass."""


class CheckLine(NamedTuple):
    text: str
    failed: bool


class WrittenAnswer(NamedTuple):
    question: str
    text: str
    finding: str


def question_text(screening: Screening, position: int) -> str:
    """What was asked, without the column's name or the question above its grid."""
    return own_wording(screening.table.labels[position] or screening.table.names[position])


def facts_about(screening: Screening, record: int) -> list[str]:
    survey, facts = screening.survey, [_("No time was recorded.")]
    others = screening.respondents.survey.seconds
    if (seconds := survey.seconds[record]) > 0 and len(others := others[others > 0]):
        text = _("Took {own}. The median is {median}, and {share} of people were quicker.")
        quicker = percent(float((others < seconds).mean()), 0)
        facts = [text.format(own=spoken_time(seconds), median=spoken_time(float(np.median(others))), share=quicker)]
    if items := len(survey.categories):
        text = ngettext("Answered {n} of {items} rating item.", "Answered {n} of {items} rating items.", items)
        facts.append(text.format(n=int(survey.answered[record]), items=items))
        person = survey.people(np.array([record]))
        if (run := int(longest_run(repeats(person.as_seen(person.answers)))[0]) + 1) >= _NOTABLE_RUN:
            facts.append(_("Chose the same position on the scale {n} times in a row.").format(n=run))
    return facts


def check_lines(screening: Screening, record: int) -> list[CheckLine]:
    survey, mapping, lines = screening.survey, screening.mapping, []
    for number, position in enumerate(mapping.columns(Role.CHECK)):
        given, counted = cell_text(screening, position, record).strip(), counts(mapping, position)
        failed = counted and bool(survey.checks_failed[record, number])
        if failed:
            message = _("✕ Failed “{check}”: gave “{given}”, not “{right}”.")
        elif counted and survey.checks_answered[record, number]:
            message = _("✓ Passed “{check}”.")
        elif given and not counted:
            message = _("? Gave “{given}” to “{check}”, which does not count, as its right answer is not confirmed.")
        else:
            continue
        check = shortened(question_text(screening, position).rstrip(".。"), _LONGEST_WORDING)
        text = message.format(check=check, given=given, right=", ".join(mapping.fields[position].right))
        lines.append(CheckLine(text, failed))
    return lines


def written_answers(screening: Screening, record: int) -> list[WrittenAnswer]:
    findings: dict[str, str] = {}
    if sign := screening.signs.get("poor_text"):
        judged, names = sign.facts["text"], fault_names()
        for answer in np.flatnonzero(judged.records == record).tolist():
            findings[judged.answers.texts[judged.answers.given[answer]]] = names[Fault(judged.quality.faults[answer])]
    return [
        WrittenAnswer(shortened(question_text(screening, position), _LONGEST_WORDING), text, findings.get(text, ""))
        for position in screening.mapping.columns(Role.TEXT)
        if (text := screening.table.columns[position].text(record)).strip()
    ]
