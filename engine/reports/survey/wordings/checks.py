"""Attention checks."""

from engine.base.arrays import Ints
from engine.base.language import _, ngettext
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {
        "checks_failed": Wording(
            _("attention checks failed"),
            Measure.COUNT,
            _failed,
            column="heed_failed_checks",
            phrase=_("failed {amount} of the checks"),
        ),
        "checks_failed_share": Wording(
            _("share of checks failed"), Measure.SHARE, _failed, phrase=_("failed {amount} of the checks answered")
        ),
    }


def _failed(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    def text(failed: int, answered: int) -> str:
        message = ngettext(
            "failed {failed} of {n} attention check", "failed {failed} of {n} attention checks", answered
        )
        return message.format(failed=failed, n=answered)

    counts = zip(*(sign.facts[name][records].astype(int).tolist() for name in ("failed", "answered")), strict=True)
    return [[Sentence("checks", text(failed, answered))] for failed, answered in counts]
