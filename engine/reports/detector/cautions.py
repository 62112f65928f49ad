"""What a user should know before trusting a survey's scores."""

import numpy as np

from engine.base.language import _, ngettext
from engine.detector.calibration import telling_power
from engine.detector.model import Level
from engine.detector.scoring import Scores
from engine.features.answer_features import AnswerFeatures

_RELATED = 0.2
"""Items go together if the median item has a partner with at least this correlation, over what chance gives."""
_MUCH = 0.2
"""Above the share that the moderate level flags in any of the public surveys."""
_FEW_ITEMS = 20
_FEW_PEOPLE = 50


def cautions(scores: Scores) -> list[str]:
    inputs, found = scores.inputs, []
    people, items = inputs.survey.answers.shape
    if inputs.answers and telling_power(inputs.answers) < 0.5:
        found.append(_why_little_shows(inputs.answers))
        if scores.model.calibration:
            found[-1] += " " + _("Heed flags only blatant cases here.")
    elif inputs.answers and items < _FEW_ITEMS:
        found.append(_("With only {items} rating items, many careless people will be missed.").format(items=items))
    if people < _FEW_PEOPLE:
        found.append(_("With only {people} people to compare, the scores are rough.").format(people=people))
    if not inputs.timed.any():
        found.append(_("There is no response time, so people are judged on their answers alone."))
    separate = [piece.device for piece in scores.model.parts if piece.device]
    if separate and (others := int((~np.isin(inputs.devices, separate)).sum())):
        message = ngettext(
            "{people:,} person has a device without a model of its own, so the model for all devices scored them.",
            "{people:,} people have a device without a model of its own, so the model for all devices scored them.",
            others,
        )
        found.append(message.format(people=others))
    return found


def much_looks_bad(scores: Scores) -> bool:
    """At the moderate level, whatever the user has chosen."""
    return bool((scores.probability >= scores.threshold(Level.MODERATE)).mean() >= _MUCH)


def _why_little_shows(answers: AnswerFeatures) -> str:
    # The largest of J correlations that are truly 0 is about √(2 log J / n).
    by_chance = np.sqrt(2 * np.log(len(answers.correlation)) / answers.weights.sum())
    if np.median(np.abs(answers.correlation).max(0)) < max(_RELATED, 1.25 * by_chance):
        return _("The rating items show little relation to each other, so careless answers look much like honest ones.")
    return _(
        "An attentive person answers all of these ratings much alike, as when they are all worded one way, "
        "so careless answers are hard to tell from honest ones."
    )
