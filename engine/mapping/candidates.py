"""Columns that may be rating items, and the groups that may be grids."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats
from engine.mapping.answers import ColumnAnswers, points_of
from engine.mapping.cells import number_of
from engine.mapping.kinds import AnswerKind
from engine.mapping.mapping import Grid
from engine.mapping.stems import Stem
from engine.mapping.words import question_pattern, spaced
from engine.tables.table import Column


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column with few enough different answers to be a rating."""

    position: int
    name: str
    label: str
    stem: Stem | None
    answers: ColumnAnswers
    column: Column

    @property
    def has_rating_labels(self) -> bool:
        return self.answers.kind == AnswerKind.RATING

    def named_as(self, pattern: str) -> bool:
        """Whether a short heading has such a word: in a whole sentence it would be the topic, not the kind."""
        words = self._words
        short = (
            len(words.split()) <= 4
            and not words.startswith(("i ", "my ", "ich ", "je "))
            and len(words) <= (40 if words.isascii() else 12 + 7 * words.count(" "))
        )
        return short and bool(question_pattern(pattern).search(words))

    @cached_property
    def _words(self) -> str:
        return spaced(self.name)

    @cached_property
    def is_background(self) -> bool:
        asked = question_pattern("background_question").search(spaced(self.label or self.name))
        return (bool(asked) or self.named_as("background")) and not self.has_rating_labels

    @cached_property
    def is_computed(self) -> bool:
        """A mean, by its fractions; or a total or a timer, by its name."""
        numbers = (*self.answers.codes, *(number_of(label) or 0 for label in self.answers.labels))
        if sum(bool(number % 0.5) for number in numbers) > (1 if self.answers.labels else 0):
            return True
        numbered_row = self.name.strip()[-1:].isdigit() and self.stem is not None
        return not (self.answers.labels or self.answers.worded) and (
            self.named_as("timer") or (self.named_as("score") and not numbered_row)
        )


@dataclass(frozen=True, eq=False)
class FoundGrid:
    grid: Grid
    members: list[Candidate]

    @cached_property
    def points(self) -> Floats:
        """People × items, NaN for no answer."""
        points = np.stack([points_of(member.column, self.grid.scale) for member in self.members], 1)
        return np.where(points < 0, np.nan, points).astype(np.float32)
