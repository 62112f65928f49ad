"""What a survey's answers say about each person's attention, judged against the survey's own attentive people.

| Feature | Formula, before `judged` | Source |
|---|---|---|
| `misfit` | -`Measures.fit` | The personal correlation of Donlon and Fischer (1968), on expected answers |
| `drifting` | log(share of the answers given in a lapse) | |
| `repetition` | longest run ÷ answers | The long string of Johnson (2005) |
| `contradiction` | See `item_pairs.contradiction` | |
| `likeness` | See `resemblance` | |
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.features.blatant import Blatancy, blatancy
from engine.features.careless_styles import Style
from engine.features.crowd import crowd_of
from engine.features.item_pairs import contradiction, correlations
from engine.features.measures import Measures, measure, with_sliders_banded
from engine.features.resemblance import resemblance
from engine.mapping.survey import Survey

ANSWER_FEATURES = ("misfit", "drifting", "repetition", "contradiction", "likeness")


@dataclass(frozen=True, eq=False)
class AnswerFeatures:
    features: dict[str, Floats]
    measures: Measures
    style: Ints
    """The likeliest careless `Style`, or -1 if attentive answering is likelier."""
    sample: Ints
    weights: Floats
    """Who the content model was fitted to, and how much each counted."""
    correlation: Floats
    """Between the items, among those people; 0 on the diagonal."""
    blatancy: Blatancy | None = None
    """The released features have none."""

    @property
    def typical_fit(self) -> float:
        return float(np.average(self.measures.fit[self.sample], weights=self.weights))

    def onset(self, people: Ints) -> Ints:
        """For those who gave up partway, how many items they had seen by then; else -1."""
        style = self.style[people]
        gave_up = np.isin(style, (Style.RANDOM_TAIL, Style.STRAIGHT_TAIL))
        return np.where(gave_up, self.measures.onsets[style, people], -1)


def answer_features(survey: Survey, progress: Progress = unwatched) -> AnswerFeatures:
    progress(0)
    survey = with_sliders_banded(survey)
    crowd = crowd_of(survey, part(progress, 0, 0.25))
    measures = measure(crowd.model, survey, crowd.own_weights, part(progress, 0.25, 0.85))
    items, answered = crowd.model.regression, np.maximum(measures.answered, 1)
    correlation = correlations(items, survey.answers[crowd.sample], crowd.weights)

    def typical(values: Floats) -> float:
        return float(np.average(values[crowd.sample], weights=crowd.weights))

    def judged(values: Floats) -> Floats:
        """Against the typical attentive person, and drawn towards them where the answers say little."""
        return (values - typical(values)) * measures.credence

    found = blatancy(survey, crowd, measures, typical(measures.fit))
    # A row in the sample is left out of its own prediction, but its copies would not be.
    distinct = crowd.sample[crowd.copies[crowd.sample] == 1]
    raw = {
        "misfit": -measures.fit,
        "drifting": np.log(measures.lapse),
        "repetition": measures.longest / answered,
        "contradiction": contradiction(survey, correlation, part(progress, 0.85, 0.95)),
        "likeness": resemblance(items, survey, distinct, measures, part(progress, 0.95, 1))
        if len(distinct)
        else np.zeros(len(survey)),
    }
    features = {name: judged(values) for name, values in raw.items()}
    return AnswerFeatures(features, measures, found.style, crowd.sample, crowd.weights, correlation, found)
