"""Which items are worded in reverse."""

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.features.moments import moments
from engine.mapping.survey import Survey

_SAMPLE_ROWS = 20_000


def scale_items(survey: Survey) -> list[Ints]:
    """The items of each grid, in order of appearance."""
    return [np.flatnonzero(survey.grids == grid) for grid in dict.fromkeys(survey.grids.tolist())]


def infer_reversed(survey: Survey) -> Flags:
    """Items that load against the majority of their grid on its first principal component."""
    reverse = np.zeros(len(survey.grids), bool)
    for items in scale_items(survey):
        answers = survey.answers[:: 1 + len(survey) // _SAMPLE_ROWS, items]
        # Straight-liners make every correlation more positive, which hides reversed items.
        varied = answers.max(1, initial=0) > np.where(answers < 0, 127, answers).min(1, initial=127)
        answers = answers[varied] if varied.mean() > 0.5 else answers
        loadings = np.linalg.eigh(np.nan_to_num(moments(answers).correlation))[1][:, -1]
        clear = np.abs(loadings) > 0.15 * np.abs(loadings).max()
        majority = np.sign(loadings[clear]).sum() or loadings[clear][0]
        reverse[items] = clear & (loadings * majority < 0)
    return reverse


def keyed_answers(survey: Survey, reverse: Flags) -> Ints:
    answers = survey.answers
    return answers + ((survey.categories - 1).astype(np.int8) - answers - answers) * (reverse & (answers >= 0))
