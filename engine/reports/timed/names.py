"""The words for a timed test's keys: its models, threshold rules, responses and reasons for not scoring."""

from engine.base.language import _, pgettext
from engine.reports.charts import Tone
from engine.reports.mapping import cause_name
from engine.timed.answer_cells import Response
from engine.timed.models import ModelKind
from engine.timed.responses import Responses
from engine.timed.settings import ItemModel
from engine.timed.thresholds import Flagging, Rule

TONES = {ModelKind.THREE_PL: Tone.ALERT, ModelKind.MODERATED: Tone.PLAIN, ModelKind.MIRT: Tone.SECOND}


def item_model_name(item_model: ItemModel) -> str:
    return {ItemModel.THREE_PL: _("3PL"), ItemModel.TWO_PL: _("2PL"), ItemModel.RASCH: _("Rasch")}[item_model]


def model_name(kind: ModelKind, item_model: ItemModel = ItemModel.THREE_PL) -> str:
    """The model that counts every answer goes by the name of its items' curve."""
    return {ModelKind.MODERATED: _("Moderated"), ModelKind.MIRT: _("MIRT")}.get(kind, item_model_name(item_model))


def rule_text(flagging: Flagging) -> str:
    text = {
        Rule.NORMATIVE: _("NT{percent:g}: {percent:g}% of the item's mean time, at most 10 s"),
        Rule.FIXED: _("{seconds:g} s for every item"),
        Rule.CUMP: _("CUMP: the last whole second at which cumulative accuracy is at or below chance"),
        Rule.MIXTURE: _("the dip between two normal curves fitted to log time"),
    }[flagging.rule].format(percent=flagging.percent, seconds=flagging.seconds)
    return _("{rule}; {n} set by hand").format(rule=text, n=len(flagging.by_hand)) if flagging.by_hand else text


def response_name(response: Response) -> str:
    return {
        Response.ANSWERED: pgettext("test item", "Answered"),
        Response.OMITTED: _("Omitted"),
        Response.NOT_REACHED: _("Not reached"),
        Response.NOT_GIVEN: _("Not given"),
    }[response]


def unscored_text(cause: str) -> str:
    own = {"no_answers": _("no answers"), "no_times": _("total time is zero or missing"), "few": _("too few answers")}
    return _("not scored: {cause}").format(cause=own.get(cause) or cause_name(cause))


def person_name(responses: Responses, person: int) -> str:
    record, position = responses.records[person], responses.id_column
    if position is None:
        return _("Row {n}").format(n=responses.table.lines[record])
    return responses.table.columns[position].text(record)
