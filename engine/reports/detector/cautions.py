"""What a user should know before trusting a survey's scores."""

import numpy as np

from engine.base.language import _
from engine.detector.scoring import Scores

_WEAK_FIT = 0.3
_FEW_ITEMS = 20
_FEW_PEOPLE = 50


def cautions(scores: Scores) -> list[str]:
    inputs, found = scores.inputs, []
    people, items = inputs.survey.answers.shape
    if inputs.answers and inputs.answers.typical_fit < _WEAK_FIT:
        found.append(_("The rating items hardly go together, so careless answers are hard to tell from honest ones."))
    elif inputs.answers and items < _FEW_ITEMS:
        found.append(_("With only {items} rating items, only blatant cases can be found.").format(items=items))
    if people < _FEW_PEOPLE:
        found.append(_("With only {people} people to compare, the scores are rough.").format(people=people))
    if not inputs.timed.any():
        found.append(_("There is no response time, so people are judged on their answers alone."))
    separate = [piece.device for piece in scores.model.parts if piece.device]
    if separate and (others := int((~np.isin(inputs.devices, separate)).sum())):
        message = _(
            "{people:,} people have a device without a model of its own, so the model for all devices scored them."
        )
        found.append(message.format(people=others))
    return found
