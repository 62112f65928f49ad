"""How long a respondent took."""

from functools import cache

from engine.base.arrays import Ints
from engine.base.language import _, figure, spoken_time
from engine.detector.findings import ReasonKind
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {
        "seconds": Wording(_("total time"), Measure.SECONDS, _took, phrase=_("took {amount}")),
        "seconds_per_rating": Wording(
            _("time for each rating"), Measure.SECONDS, _took, _question, phrase=_("{amount} a rating")
        ),
        "median_share": Wording(
            _("time, as a share of the median"), Measure.SHARE, _against_all, phrase=_("{amount} of the median time")
        ),
        "time_share": Wording(
            _("time, as a share of the usual for as many answers"),
            Measure.SHARE,
            _took,
            phrase=_("{amount} of the usual time for as many answers"),
        ),
    }


def _against_all(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    text, median = _("took {own}, where the median is {median}"), spoken_time(sign.facts["median"])
    times = sign.facts["seconds"][records].tolist()
    return [[Sentence(ReasonKind.FAST, text.format(own=spoken_time(own), median=median))] for own in times]


def _took(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    """On the detector's topic of speed, so that a person's reasons do not give their time twice."""

    @cache
    def sentence(seconds: float, ratings: float, usual: float) -> Sentence:
        if ratings > 1:
            message = _("took {own} for {n:,.0f} ratings ({each} s each), where {usual} is usual for as many answers")
        else:
            message = _("took {own}, where {usual} is usual for as many answers")
        each = figure(seconds / max(ratings, 1), 2)
        text = message.format(own=spoken_time(seconds), n=ratings, each=each, usual=spoken_time(usual))
        return Sentence(ReasonKind.FAST, text)

    facts = zip(*(sign.facts[name][records].tolist() for name in ("seconds", "ratings", "usual")), strict=True)
    return [[sentence(*own)] for own in facts]


def _question(_screening: Screening, sign: Sign) -> str:
    assert sign.premise
    if sign.premise.key == "whole_minutes":
        return _("Times are known only to the minute. Should they still be used to find people who were too fast?")
    return _(
        "The median time is {median}, only {each} s for each rating, so the times may be in another unit. "
        "Are they really this short?"
    ).format(median=spoken_time(sign.facts["median"]), each=figure(sign.facts["median_per_rating"]))
