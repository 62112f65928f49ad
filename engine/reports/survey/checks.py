"""The survey's attention checks: who failed each, and how far the detector agrees."""

import numpy as np

from engine.base.language import _, figure, listed, ngettext, percent, shortened, whole
from engine.mapping.checks import check_results
from engine.mapping.mapping import Role
from engine.reports.figures import Figures
from engine.reports.survey.people import cell_text
from engine.signs.checks import counts
from engine.study.outcome import Outcome
from engine.study.screening import Screening
from engine.training.metrics import auc

_QUESTION_LENGTH = 110
_MOST_ANSWERS = 50


def check_table(outcome: Outcome) -> Figures:
    screening, people = outcome.screening, ~outcome.verdicts.left_out
    rows = []
    for number, position in enumerate(screening.mapping.columns(Role.CHECK)):
        field = screening.mapping.fields[position]
        answered, failed = (
            flags[:, number] & people for flags in (screening.survey.checks_answered, screening.survey.checks_failed)
        )
        rows.append(
            [
                shortened(field.name),
                ", ".join(field.right) or _("not set"),
                _("yes") if counts(screening.mapping, position) else _("not confirmed"),
                *(whole(flags.sum()) for flags in (answered, failed, failed & outcome.verdicts.removed)),
            ]
        )
    headings = [
        _("Attention check"),
        _("Right answer"),
        _("Counts"),
        _("Answered"),
        _("Failed"),
        _("Of these, removed"),
    ]
    return Figures(headings, rows, text_columns=3)


def answer_table(outcome: Outcome, position: int) -> Figures:
    """The answers to one check, commonest first, and what became of the people who gave each."""
    screening, people = outcome.screening, np.flatnonzero(~outcome.verdicts.left_out)
    codes = screening.table.columns[position].codes[people]
    answered, failed = check_results(screening.table.columns[position], screening.mapping.fields[position].right)
    _codes, firsts, sizes = np.unique(codes, return_index=True, return_counts=True)
    rows = []
    for place in np.argsort(-sizes, kind="stable")[:_MOST_ANSWERS]:
        record, removed = people[firsts[place]], outcome.verdicts.removed[people][codes == codes[firsts[place]]]
        result = (_("✕ fails") if failed[record] else _("✓ passes")) if answered[record] else "–"
        answer = shortened(cell_text(screening, position, record), 80) or _("(blank)")
        rows.append([answer, result, whole(sizes[place]), whole(removed.sum())])
    return Figures([_("Answer"), _("Result"), _("People"), _("Of these, removed")], rows, text_columns=2)


def check_agreement(outcome: Outcome) -> str:
    """How far the detector, which never looks at the checks, agrees with those that count."""
    screening = outcome.screening
    share = screening.values("checks_failed_share")
    seen = ~np.isnan(share) & ~outcome.verdicts.left_out
    if not seen.any():
        return _("No check has a confirmed right answer, so nobody fails one.")
    if not (share[seen] > 0).any():
        return _("Nobody failed a check.")
    if (share[seen] > 0).all():
        return _("Everyone failed a check. Are the right answers right?")
    text = _("{failers:,} of {people:,} failed at least one check.").format(
        failers=(share[seen] > 0).sum(), people=seen.sum()
    )
    scored = seen & ~np.isnan(screening.probability)
    failed, flagged = share[scored] > 0, outcome.flagged[scored]
    if failed.all() or not failed.any():
        return text
    agreement = _(
        "Without seeing the checks, the detector flags {caught} of them and {others} of those who passed. "
        "It ranks a failer above a passer {auc} times in 100 (chance would be 50)."
    ).format(
        caught=percent(flagged[failed].mean(), 0),
        others=percent(flagged[~failed].mean(), 0),
        auc=figure(100 * auc(screening.probability[scored], failed), 0),
    )
    return f"{text} {agreement}"


def check_question(screening: Screening, position: int) -> str:
    field, wording = screening.mapping.fields[position], shortened(screening.wording(position), _QUESTION_LENGTH)
    if not field.right:
        return _("“{check}” looks like an attention check. Which answers pass?").format(check=wording)
    number = screening.mapping.columns(Role.CHECK).index(position)
    failers = int(screening.respondents.survey.checks_failed[:, number].sum())
    return ngettext(
        "Is “{check}” an attention check that only {answers} passes? {n:,} person gave another answer.",
        "Is “{check}” an attention check that only {answers} passes? {n:,} people gave another answer.",
        failers,
    ).format(check=wording, answers=listed(list(field.right)), n=failers)
