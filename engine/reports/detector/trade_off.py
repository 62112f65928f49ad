"""What a threshold costs and catches: in this survey, if it has checks, and in others like it."""

from engine.base.language import _, figure
from engine.detector.model import RateRange
from engine.detector.scoring import Scores


def trade_off(scores: Scores, threshold: float) -> str:
    return " ".join(filter(None, (in_this_survey(scores, threshold), in_validation(scores, threshold))))


def in_this_survey(scores: Scores, threshold: float) -> str:
    """Empty unless some people failed a check and some passed."""
    survey, flagged = scores.inputs.survey, scores.probability >= threshold
    failed = survey.checks_failed.any(1)
    passed = survey.checks_answered.any(1) & ~failed
    if not (failed.any() and passed.any()):
        return ""
    text = _(
        "In this survey, this setting flags {caught:,} of the {failers:,} who failed an attention check, "
        "and {others:,} of the {passers:,} who passed."
    )
    return text.format(
        caught=flagged[failed].sum(), failers=failed.sum(), others=flagged[passed].sum(), passers=passed.sum()
    )


def in_validation(scores: Scores, threshold: float) -> str:
    like_this = _range_for(scores)
    if like_this is None or like_this.low == like_this.high:
        passers, failers = (like_this.low if like_this else scores.curve).rates(threshold)
        text = _(
            "In the model's validation it flagged on average {passers} of every 100 who passed their attention "
            "checks, and caught {failers} of every 100 who failed one. On another survey both can be very different."
        )
        return text.format(passers=_per_hundred(passers), failers=_per_hundred(failers))
    (least_passers, least), (most_passers, most) = like_this.low.rates(threshold), like_this.high.rates(threshold)
    text = _(
        "On most test surveys ({kind}), it caught {least} to {most} of every 100 who failed an attention check, "
        "and flagged {least_passers} to {most_passers} of every 100 who passed."
    )
    return text.format(
        kind=_kind(like_this),
        least=_per_hundred(least),
        most=_per_hundred(most),
        least_passers=_per_hundred(least_passers),
        most_passers=_per_hundred(most_passers),
    )


def _range_for(scores: Scores) -> RateRange | None:
    """The ranges run from the shortest questionnaires to the longest."""
    items = len(scores.inputs.survey.categories)
    fitting = (
        each
        for each in scores.model.ranges
        if each.timed == scores.mostly_timed and items <= (each.most_items or items)
    )
    return next(fitting, None)


def _kind(rates: RateRange) -> str:
    if rates.most_items is None:
        return _("full length, with times") if rates.timed else _("full length, without times")
    text = (
        _("cut to {n} ratings or fewer, with times") if rates.timed else _("cut to {n} ratings or fewer, without times")
    )
    return text.format(n=rates.most_items)


def _per_hundred(share: float) -> str:
    return figure(100 * share, 1 if 0.0005 <= share < 0.0095 else 0)
