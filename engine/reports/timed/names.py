"""The words for a timed test's keys: its models, threshold rules, doubts and reasons for not scoring."""

from engine.base.language import _
from engine.reports.charts import Tone
from engine.timed.layout import Doubt, TimedLayout
from engine.timed.models import ModelKind
from engine.timed.thresholds import Flagging, Rule

TONES = {ModelKind.THREE_PL: Tone.ALERT, ModelKind.MODERATED: Tone.PLAIN, ModelKind.MIRT: Tone.SECOND}


def model_name(kind: ModelKind) -> str:
    return {ModelKind.THREE_PL: _("3PL"), ModelKind.MODERATED: _("Moderated"), ModelKind.MIRT: _("MIRT")}[kind]


def rule_text(flagging: Flagging) -> str:
    text = {
        Rule.NORMATIVE: _("NT{percent:g}: {percent:g}% of the item's mean time, at most 10 s"),
        Rule.FIXED: _("{seconds:g} s for every item"),
        Rule.CUMP: _("CUMP: the last whole second at which cumulative accuracy is at or below chance"),
        Rule.MIXTURE: _("the dip between two normal curves fitted to log time"),
    }[flagging.rule].format(percent=flagging.percent, seconds=flagging.seconds)
    return _("{rule}; {n} set by hand").format(rule=text, n=len(flagging.by_hand)) if flagging.by_hand else text


def doubt_texts(layout: TimedLayout) -> list[str]:
    """A doubt that is no key is a sentence from a version 1 mapping, and is shown as it is."""
    texts: dict[str, str] = {
        Doubt.PAIRED_IN_ORDER: _(
            "The headings do not show which time belongs to which answer, so they are paired in order."
        ),
        Doubt.MILLISECONDS: _("The headings name no unit. The times are so large that they are read as milliseconds."),
    }
    return [texts.get(doubt, doubt) for doubt in layout.doubts]


def unscored_text(cause: str) -> str:
    texts = {
        "preview": _("preview"),
        "test": _("test response"),
        "spam": _("spam"),
        "screened_out": _("screened out"),
        "unfinished": _("did not finish"),
        "totals": _("row of totals"),
        "no_answers": _("no answers"),
        "no_times": _("total time is zero or missing"),
    }
    return _("not scored: {cause}").format(cause=texts.get(cause, _("left out by your rule")))
