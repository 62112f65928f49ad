"""The detector's probability."""

from collections import Counter
from functools import cache

from engine.base.arrays import Ints
from engine.base.language import _, shortened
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
    """What reasons call each item: its own words if the file has them, with its column if they are ambiguous."""
    table = screening.table
    names = [table.names[position] for position in screening.item_columns]
    own = [own_wording(table.labels[position] or table.names[position]) for position in screening.item_columns]
    times = Counter(shortened(wording) for wording in own)

    def unmistakable(name: str, wording: str) -> str:
        bare_code = " " not in wording and any(letter.isdigit() for letter in wording)
        if times[shortened(wording)] == 1 and not bare_code:
            return wording
        return name if wording in name and shortened(name) == name else f"{shortened(name, 25)}: {wording}"

    return list(map(unmistakable, names, own))


def _reasons(screening: Screening, _sign: Sign, records: Ints) -> list[list[Sentence]]:
    assert screening.scores
    found = reasons(screening.scores, screening.score_places[records], item_wordings(screening))
    faint = [Sentence("faint", _("several small signs, none of them strong"))]
    sentence_of = cache(lambda reason: Sentence(reason.kind, reason.text))
    return [list(map(sentence_of, own)) or faint for own in found]
