"""Pages answered with few clicks."""

from engine.base.arrays import Ints
from engine.base.language import _, ngettext
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {"few_clicks": Wording(_("under half as many clicks as answers on a page"), Measure.YES_NO, _clicked)}


def _clicked(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    def sentence(record: int) -> Sentence:
        clicks, answers = (int(sign.facts[name][record]) for name in ("clicks", "answers"))
        message = ngettext(
            "gave {answers:,} answers on one page with {n:,} click",
            "gave {answers:,} answers on one page with {n:,} clicks",
            clicks,
        )
        return Sentence("clicks", message.format(answers=answers, n=clicks))

    return [[sentence(record)] if sign.value[record] == 1 else [] for record in records.tolist()]
