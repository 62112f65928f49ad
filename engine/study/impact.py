"""What removing people does to the scales."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices
from engine.features.keying import infer_reversed, keyed_answers, scale_items
from engine.features.moments import moments, summed
from engine.features.runs import tally
from engine.mapping.cells import key_of, number_of
from engine.plan.verdicts import Verdicts
from engine.study.decisions import Decisions
from engine.study.screening import Screening

NOTABLE_SHIFT = 0.1
"""In standard deviations: half of what Cohen calls a small effect, and so enough to change a conclusion."""
_CHUNK_PEOPLE = 10_000


@dataclass(frozen=True, eq=False)
class ScaleFigures:
    """One value per scale, for one set of people."""

    alpha: Floats
    mean: Floats
    sd: Floats
    correlations: Floats


class Scales:
    """Each grid of two or more items as a scale, keyed once so that any set of people can then be measured quickly."""

    def __init__(self, screening: Screening, reverse: Flags, progress: Progress = unwatched) -> None:
        survey = screening.survey
        self.reverse = reverse
        self.items = [items for items in scale_items(survey) if len(items) > 1]
        grids = [screening.grid_of(items[0]) for items in self.items]
        self.names = [grid.name for grid in grids]
        self._answers, self._scores = [], np.empty((len(self.items), len(survey)), np.float32)
        self._lowest, self._step = np.ones((2, len(grids)))
        for number, (items, grid) in enumerate(zip(self.items, grids, strict=True)):
            progress(number / len(grids))
            self._answers.append(answers := keyed_answers(survey.items(items), reverse[items]))
            count = tally(answers.T >= 0)
            means = np.maximum(answers, 0).sum(1, np.int32) / np.maximum(count, 1)
            self._scores[number] = np.where(count * 2 >= len(items), means, np.nan)
            # Means are in the file's own codes where those are evenly spaced, and else count from 1.
            codes = [number_of(key_of(point)) or 0 for point in grid.scale.points]
            steps = np.diff(codes)
            if grid.scale.numbered and len(steps) and steps[0] > 0 and np.allclose(steps, steps[0], rtol=1e-3):
                self._lowest[number], self._step[number] = codes[0], steps.mean()

    def figures(self, people: Flags, progress: Progress = unwatched) -> ScaleFigures:
        """A person's score is the mean of their answers if they gave half; alpha is from pairwise covariances."""
        alphas: list[float] = []
        chosen = np.flatnonzero(people)
        for answers in self._answers:
            progress(len(alphas) / len(self._answers))
            covariance, size = moments(answers.T.take(chosen, 1).T).covariance, answers.shape[1]
            total = covariance.sum()
            alphas.append(size / (size - 1) * (1 - np.trace(covariance) / total) if total > 1e-9 else np.nan)
        chunks = (self._scores.take(chosen[some], 1).T.astype(float) for some in slices(len(chosen), _CHUNK_PEOPLE))
        scores = summed((np.fmax(chunk, 0), ~np.isnan(chunk)) for chunk in chunks)
        sd = np.sqrt(np.maximum(scores.covariance.diagonal(), 0))
        return ScaleFigures(
            np.array(alphas), scores.mean * self._step + self._lowest, sd * self._step, scores.correlation
        )


@dataclass(frozen=True, eq=False)
class Impact:
    scales: Scales
    before: ScaleFigures
    """Of everyone who is not left out."""
    after: ScaleFigures

    @property
    def shifts(self) -> Floats:
        """How far each scale's mean moves, in its standard deviations before the removals."""
        return (self.after.mean - self.before.mean) / np.where(self.before.sd > 0, self.before.sd, np.nan)


def impact_of(scales: Scales, verdicts: Verdicts, progress: Progress = unwatched) -> Impact:
    before = scales.figures(~verdicts.left_out, part(progress, 0, 0.5))
    return Impact(scales, before, scales.figures(verdicts.kept, part(progress, 0.5, 1)))


def reversed_items(screening: Screening, decisions: Decisions) -> Flags:
    survey = screening.respondents.survey
    inferred = infer_reversed(survey) if len(survey) else np.zeros(len(screening.item_columns), bool)
    chosen = zip(screening.item_columns, inferred, strict=True)
    return np.array([decisions.keying.get(position, bool(guess)) for position, guess in chosen], bool)
