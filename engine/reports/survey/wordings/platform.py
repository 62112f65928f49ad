"""What the survey platform suspects."""

from engine.base.arrays import Ints
from engine.base.language import _, figure, ngettext
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {"platform_score": Wording(_("suspected by the survey platform"), Measure.YES_NO, _marks, _question)}


def _marks(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    messages = {
        "bot": _("has a bot score of {share} from the platform, where under 0.5 is suspect"),
        "seen_before": _("used a computer that the platform had seen in this survey before"),
        "duplicate_score": _(
            "has a duplicate score of {score:g} from the platform, where {limit:g} or more is suspect"
        ),
        "fraud_score": _("has a fraud score of {score:g} from the platform, where {limit:g} or more is suspect"),
        "risk": _("has a risk score of {score:g} from the platform, where {limit:g} or more is suspect"),
        "marked": _("was marked as suspect by the platform"),
    }
    return [
        [
            Sentence(
                "platform_computer" if score.computer else f"platform_{score.key}",
                messages[score.key].format(share=figure(values[record], 2), score=values[record], limit=score.at_least),
            )
            for score, values, met in sign.facts["marks"]
            if met[record]
        ]
        for record in records.tolist()
    ]


def _question(_screening: Screening, sign: Sign) -> str:
    assert sign.premise
    people = int(sign.premise.records.sum())
    return ngettext(
        "The platform had seen {n:,} person's computer before, as it would in a classroom. "
        "Should that count as a doubt?",
        "The platform had seen the computers of {n:,} people before, as it would in a classroom. "
        "Should that count as a doubt?",
        people,
    ).format(n=people)
