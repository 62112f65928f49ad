"""Survey + Model -> Scores. Nothing here decides who is removed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices
from engine.detector.calibration import standings
from engine.detector.inputs import Inputs, inputs_of
from engine.detector.model import DIGITS, Curve, Level, Model, Part
from engine.detector.trees import Trees
from engine.mapping.survey import Survey

_CHUNK_PEOPLE = 200_000


@dataclass(frozen=True, eq=False)
class Scores:
    model: Model
    inputs: Inputs
    probability: Floats
    """For `inputs.people`."""

    def ranking(self) -> Ints:
        """The most doubtful first. As whole numbers, a million sort in a blink."""
        return np.argsort(np.round(-self.probability * 10**DIGITS).astype(np.int16), kind="stable")

    @cached_property
    def mostly_timed(self) -> bool:
        return bool(self.inputs.timed.mean() >= 0.5)

    @property
    def curve(self) -> Curve:
        return self.model.curve(self.mostly_timed)

    def threshold(self, level: Level) -> float:
        """The probability from which `level` flags people."""
        threshold = self.model.threshold(level, self.mostly_timed)
        if not self.model.capped_levels:
            return threshold
        highest_spared = np.quantile(self.probability, 1 - level.most_flagged, method="higher")
        return max(threshold, round(float(highest_spared) + 10**-DIGITS, DIGITS))

    def contributions(self, people: Ints) -> Floats:
        """People × the model's features: how far each one raised the score above a typical person's."""
        names = self.model.features
        found = np.zeros((len(people), len(names)))
        for piece, rows in assign_parts(self.model.parts, self.inputs, people):
            raised = piece.fitted.contributions(self.inputs.matrix(piece.features, people[rows]))
            if piece.additive:
                everyone = self.inputs.matrix(piece.features, slice(None, None, 1 + len(self.probability) // 500))
                raised -= np.median(piece.additive.contributions(everyone), 0)
            found[rows[:, None], [names.index(name) for name in piece.features]] = raised
        return found


def score(survey: Survey, model: Model, progress: Progress = unwatched) -> Scores:
    split = 0.2 if model.parts[0].trees else 0.95
    inputs = inputs_of(survey, model.method, part(progress, 0, split), model.released)
    return Scores(
        model,
        inputs,
        np.round(predict(model, inputs, np.arange(len(inputs.people)), part(progress, split, 1)), DIGITS),
    )


def predict(model: Model, inputs: Inputs, people: Ints, progress: Progress = unwatched) -> Floats:
    if model.calibration:
        standing = standings(raw_scores(model.parts, inputs), inputs, model.calibration.usual_reach)
        return model.calibration.probability(standing[people])
    probability = np.empty(len(people))
    done = 0
    for piece, own in assign_parts(model.parts, inputs, people):
        for rows in (own[some] for some in slices(len(own), _CHUNK_PEOPLE)):
            watched = part(progress, done / len(people), (done + len(rows)) / len(people))
            watched(0)
            features, fitted = inputs.matrix(piece.features, people[rows]), piece.fitted
            probability[rows] = (
                fitted.probability(features, watched) if isinstance(fitted, Trees) else fitted.probability(features)
            )
            done += len(rows)
    return probability


def raw_scores(parts: tuple[Part, ...], inputs: Inputs) -> Floats:
    """Everyone's sum of contributions, which is about 0 for a typical attentive person, whichever part scores them."""
    scores = np.empty(len(inputs.people))
    for piece, rows in assign_parts(parts, inputs, np.arange(len(scores))):
        scores[rows] = piece.fitted.contributions(inputs.matrix(piece.features, rows)).sum(1)
    return scores


def assign_parts(parts: tuple[Part, ...], inputs: Inputs, people: Ints) -> Iterator[tuple[Part, Ints]]:
    """Each person goes to the most specific part that fits them. Yields positions in `people`."""
    waiting = np.ones(len(people), bool)
    for piece in sorted(parts, key=lambda piece: (not piece.timed, not piece.device)):
        fits = waiting & (inputs.timed[people] | (not piece.timed))
        if piece.device:
            fits &= inputs.devices[people] == piece.device
        if fits.any():
            waiting &= ~fits
            yield piece, np.flatnonzero(fits)
