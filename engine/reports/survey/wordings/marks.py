"""The file's own marks."""

from engine.base.arrays import Ints
from engine.base.language import _, listed, ngettext, shortened
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.answers import STOPPED_EARLY
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    subjects = {
        "preview": _("marked as a preview or a test"),
        "spam": _("marked as spam"),
        "screened_out": _("screened out, or over quota"),
        "no_consent": _("did not consent to take part"),
        "unfinished": _("did not finish"),
        "not_a_record": _("a row of totals or headings"),
    }
    return {key: Wording(subject, Measure.YES_NO, _said, _question) for key, subject in subjects.items()}


def _said(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    return [[Sentence(sign.key, wordings()[sign.key].subject)]] * len(records)


def _question(screening: Screening, sign: Sign) -> str:
    assert sign.premise
    table, records = screening.table, sign.premise.records
    if sign.premise.key == STOPPED_EARLY:
        return ngettext(
            "{n:,} person stopped before the last {closing:,} questions that most people answered. "
            "Leave them out as unfinished?",
            "{n:,} people stopped before the last {closing:,} questions that most people answered. "
            "Leave them out as unfinished?",
            records.sum(),
        ).format(n=records.sum(), closing=sign.facts["closing"])
    position = next(rule.column for rule in sign.facts["rules"] if not rule.enabled)
    cells = [text.strip() or _("(blank)") for text in table.columns[position].take(records).used(3)]
    return ngettext(
        "{n:,} record has {cells} under “{column}”. Does that mean “{meaning}”?",
        "{n:,} records have {cells} under “{column}”. Does that mean “{meaning}”?",
        records.sum(),
    ).format(
        n=records.sum(),
        cells=listed(cells),
        column=shortened(table.names[position]),
        meaning=wordings()[sign.key].subject,
    )
