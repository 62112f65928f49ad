"""The detector's probability."""

from engine.base.arrays import Ints
from engine.base.language import _
from engine.mapping.stems import own_wording
from engine.reports.detector.reasons import reasons
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {
        "probability": Wording(
            _("probability of inattention"), Measure.SHARE, _reasons, phrase=_("a probability of {amount}")
        )
    }


def item_wordings(screening: Screening) -> list[str]:
    """What reasons call each item: its own words if the file has them."""
    table = screening.table
    return [own_wording(table.labels[position] or table.names[position]) for position in screening.item_columns]


def _reasons(screening: Screening, _sign: Sign, records: Ints) -> list[list[Sentence]]:
    assert screening.scores
    found = reasons(screening.scores, screening.score_places[records], item_wordings(screening))
    faint = [Sentence("faint", _("several small signs, none of them strong"))]
    return [[Sentence(reason.kind, reason.text) for reason in own] or faint for own in found]
