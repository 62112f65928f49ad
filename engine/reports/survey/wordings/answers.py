"""How much a record answered."""

from engine.base.arrays import Ints
from engine.base.language import _, ngettext
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {
        "answered": Wording(_("questions answered"), Measure.COUNT, _count, phrase=_("answered {amount} questions")),
        "answered_share": Wording(
            _("answers, as a share of the median finisher's"),
            Measure.SHARE,
            _share,
            phrase=_("answered {amount} as much as the median finisher"),
        ),
    }


def _count(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    counts = sign.value[records].astype(int).tolist()
    texts = (ngettext("answered {n:,} question", "answered {n:,} questions", n).format(n=n) for n in counts)
    return [[Sentence("answered", text)] for text in texts]


def _share(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    def text(count: int) -> str:
        return ngettext(
            "answered {n:,} question, where the median finisher answered {median:,.0f}",
            "answered {n:,} questions, where the median finisher answered {median:,.0f}",
            count,
        ).format(n=count, median=sign.facts["median"])

    return [[Sentence("answered", text(count))] for count in sign.facts["answered"][records].tolist()]
