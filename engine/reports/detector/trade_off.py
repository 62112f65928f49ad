"""What a threshold costs and catches."""

from engine.base.language import _, figure
from engine.detector.scoring import Scores


def trade_off(scores: Scores, threshold: float) -> str:
    passers, failers = scores.curve.rates(threshold)
    text = _(
        "In the model's validation, this setting flagged {passers} of every 100 people who passed their attention "
        "checks, and caught {failers} of every 100 who failed one."
    )
    return text.format(passers=_per_hundred(passers), failers=_per_hundred(failers))


def _per_hundred(share: float) -> str:
    return figure(100 * share, 1 if 0 < share < 0.0095 else 0)
