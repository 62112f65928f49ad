"""Finding people to look at, and what there is to know about one."""

from enum import StrEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.language import _, shortened, spoken_time
from engine.mapping.mapping import Role
from engine.mapping.survey import Survey
from engine.study.decisions import Outcome
from engine.study.screening import Screening

_BORDERLINE_EACH_SIDE = 15
_SAMPLE_ROWS = 20_000


class View(StrEnum):
    EVERYONE = "everyone"
    REMOVED = "removed"
    KEPT = "kept"
    BORDERLINE = "borderline"
    FAILED = "failed"
    BY_HAND = "by_hand"

    @property
    def label(self) -> str:
        labels = (
            _("Everyone"),
            _("Removed"),
            _("Kept"),
            _("Borderline cases"),
            _("Failed a check"),
            _("Decided by hand"),
        )
        return labels[list(View).index(self)]


def people_in(outcome: Outcome, view: View, ranking: Ints) -> Ints:
    """In the order of `ranking`, which is everyone from most to least doubtful."""
    if view == View.EVERYONE:
        return ranking
    if view == View.BORDERLINE:
        flagged = int(outcome.flagged.sum())
        return ranking[max(0, flagged - _BORDERLINE_EACH_SIDE) : flagged + _BORDERLINE_EACH_SIDE]
    chosen = {View.REMOVED: outcome.removed, View.KEPT: ~outcome.removed, View.BY_HAND: outcome.by_hand}
    return ranking[chosen.get(view, outcome.screening.failed_checks > 0)[ranking]]


def matching(outcome: Outcome, text: str) -> Flags:
    """Who has `text` in their id or note, or as their row number."""
    screening, wanted = outcome.screening, text.strip().casefold()
    lines = [line for line, choice in outcome.decisions.choices.items() if wanted in choice.note.casefold()]
    if (position := screening.mapping.column(Role.ID)) is None:
        number = wanted.removeprefix(_("Row {n}").format(n="").casefold()).strip()
        return np.isin(screening.lines, [*lines, int(number)] if number.isdecimal() and len(number) < 10 else lines)
    column = screening.table.columns[position]
    found = np.array([wanted in cell.casefold() for cell in column.texts], bool)
    return found[column.codes[screening.records]] | np.isin(screening.lines, lines)


def answer_shares(survey: Survey) -> Floats:
    """Items × categories: the share of people who gave each answer."""
    answers, width = survey.answers[:: 1 + len(survey) // _SAMPLE_ROWS], int(survey.categories.max())
    counts = np.array([np.bincount(item[item >= 0], minlength=width) for item in answers.T])
    return counts / np.maximum(counts.sum(1, keepdims=True), 1)


def facts_about(screening: Screening, person: int) -> list[str]:
    survey, pace = screening.survey, screening.scores.inputs.pace
    facts = [_("No time was recorded.")]
    if pace.timed[person]:
        text = _("Took {own}. The median is {median}, and {share:.0%} of people were quicker.")
        quicker = float((pace.seconds[pace.timed] < pace.seconds[person]).mean())
        facts = [text.format(own=spoken_time(pace.seconds[person]), median=spoken_time(pace.median), share=quicker)]
    facts.append(
        _("Answered {n} of {items} rating items.").format(
            n=int((survey.answers[person] >= 0).sum()), items=len(survey.categories)
        )
    )
    for number, position in enumerate(screening.mapping.columns(Role.CHECK)):
        if survey.checks_failed[person, number]:
            field, given = (
                screening.mapping.fields[position],
                screening.table.columns[position].text(screening.records[person]),
            )
            facts.append(
                _("Failed “{check}”: gave {given}, not {right}.").format(
                    check=shortened(field.name, 30), given=given, right=", ".join(field.right)
                )
            )
    if screening.saw_checks[person] and not screening.failed_checks[person]:
        facts.append(_("Passed every attention check."))
    return facts
