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
        "dont_know_share": Wording(
            _("share of ratings with “don't know” or its like"),
            Measure.SHARE,
            _dont_know,
            _question,
            phrase=_("“don't know” or its like for {amount} of the ratings"),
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


def _dont_know(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    text = _("has “don't know” or another non-answer for {times:,.0f} of {n:,.0f} ratings")
    counts = zip(*(sign.facts[name][records].tolist() for name in ("declined", "ratings")), strict=True)
    return [[Sentence("dont_know", text.format(times=times, n=ratings))] for times, ratings in counts]


def _question(_screening: Screening, sign: Sign) -> str:
    assert sign.premise
    return _(
        "{n:,} people have “don't know” or another non-answer for nearly every rating, as they would if the "
        "questions did not apply to them. Should that count as a doubt?"
    ).format(n=sign.premise.records.sum())
