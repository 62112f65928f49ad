"""What a model's card says."""

from engine.base.language import _, figure, percent
from engine.detector.model import Model
from engine.reports.detector.names import learner_name
from engine.reports.figures import Figures


def card_lines(model: Model) -> list[str]:
    card = model.card
    learner = learner_name(card.learner)
    made = _("{learner}, trained on {date} with Heed {version}, on {people:,} people in {surveys} surveys.")
    how = _("Within those surveys") if card.validation == "within" else _("On surveys that it had not seen")
    return [
        made.format(
            learner=learner,
            date=card.made,
            version=card.version,
            people=sum(s.people for s in card.sources),
            surveys=len(card.sources),
        ),
        _(
            "{how}, it caught {recall} of those who failed a check while flagging 5% of those who passed. Of one who "
            "failed and one who passed, it picked the right one {times} times in 100."
        ).format(how=how, times=figure(100 * card.auc, 0), recall=percent(card.recall, 0)),
    ]


def card_table(model: Model) -> Figures:
    rows = [[source.name, source.group, f"{source.people:,}", f"{source.failers:,}"] for source in model.card.sources]
    return Figures([_("Survey"), _("Group"), _("People"), _("Failed")], rows, text_columns=2)
