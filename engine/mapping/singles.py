"""Questions in ones and twos, which count as ratings only by the company that they keep."""

import numpy as np

from engine.mapping.candidates import Candidate, FoundGrid
from engine.mapping.cells import key_of
from engine.mapping.doubts import Doubt, DoubtKey
from engine.mapping.evidence import MIN_GRID, are_counts, could_be_ratings, goes_with, kind_of_group
from engine.mapping.kinds import AnswerKind, qualifies_yes_and_no
from engine.mapping.languages import meanings

_MAY_STAND_ALONE = (AnswerKind.RATING, AnswerKind.CODES, AnswerKind.UNKNOWN, AnswerKind.HOW_OFTEN)
# Bare codes must go with the items this strongly, since much else goes with them weakly.
_STRONGLY = 0.3
# Questions count as neighbours across one other column, such as a box for comments.
_NEAR = 2
# With fewer, the cells may as well be strays.
_FEWEST_ANSWERS = 5
_USUAL_RANGES = {("1", "5"), ("1", "7"), ("0", "10"), ("1", "10")}


def may_stand_alone(candidate: Candidate) -> bool:
    answers = candidate.answers
    varies = len(answers.given) > 1 and answers.total >= _FEWEST_ANSWERS
    return (
        varies
        and answers.kind in _MAY_STAND_ALONE
        and not (candidate.is_background or candidate.named_as("background"))
    )


def completes(small: FoundGrid, siblings: list[FoundGrid]) -> bool:
    """Whether a row or two of a question are ratings, though on another scale than the rest."""
    if not all(map(may_stand_alone, small.members)) or not could_be_ratings(small):
        return False
    kind = kind_of_group(small)
    return kind == AnswerKind.RATING or (
        kind == AnswerKind.CODES and not (small.grid.doubt or are_counts(small)) and _goes_with(small, siblings)
    )


def belonging(singles: list[FoundGrid], grids: list[FoundGrid]) -> list[FoundGrid]:
    """Those that use a grid's labels, that stand in a row of ratings, or that go with the items."""
    items = {member.position for grid in grids for member in grid.members}
    labelled = {frozenset(_labels(grid)) for grid in grids if not grid.grid.scale.numbered}
    possible = list(filter(could_be_ratings, singles))
    # In a small sample, everybody may have chosen one of two answers.
    worded = [each for each in singles if _has_clear_words(each) and (each in possible or _are_two_degrees(each))]
    in_company = _in_rows(items | {member.position for single in worded for member in single.members})

    def belongs(single: FoundGrid) -> bool:
        first, last, points = single.members[0].position, single.members[-1].position, single.grid.scale.points
        if single in worded:
            put_to_most = np.isnan(single.points).mean() < 0.5
            return first in in_company or (len(points) > 3 and put_to_most and _goes_with(single, grids))
        if single not in possible or kind_of_group(single) != AnswerKind.CODES or are_counts(single):
            return False
        enclosed = bool(items & {first - 1, first - _NEAR}) and bool(items & {last + 1, last + _NEAR})
        if (
            enclosed
            and (points[0], points[-1]) in _USUAL_RANGES
            and not single.grid.doubt
            and _goes_with(single, grids)
        ):
            return True
        return _goes_with(single, [grid for grid in grids if grid.grid.scale.points == points], _STRONGLY)

    return [single for single in singles if any(_labels(single) <= labels for labels in labelled) or belongs(single)]


def _goes_with(single: FoundGrid, grids: list[FoundGrid], least: float = 0.2) -> bool:
    nearest = sorted(grids, key=lambda grid: abs(grid.members[0].position - single.members[0].position))[:10]
    return bool(nearest) and bool(goes_with(single.points, np.hstack([grid.points for grid in nearest]), least).all())


def _has_clear_words(single: FoundGrid) -> bool:
    guessed = Doubt(DoubtKey.ORDER_FROM_DATA) in list(single.grid.doubt)
    answers = single.members[0].answers
    labels = tuple(answers.labels or answers.worded.values())
    return kind_of_group(single) == AnswerKind.RATING and not guessed and not qualifies_yes_and_no(labels)


def _are_two_degrees(single: FoundGrid) -> bool:
    """Such as "good" and "very good", but not "agree" and "disagree"."""
    read = meanings(tuple(map(key_of, single.grid.scale.points)))
    return len(read) == 2 and (read[0].place or 0) * (read[1].place or 0) > 0


def _in_rows(positions: set[int]) -> set[int]:
    """Those that stand in a row of three or more."""
    rows: list[list[int]] = []
    for position in sorted(positions):
        if rows and position - rows[-1][-1] <= _NEAR:
            rows[-1].append(position)
        else:
            rows.append([position])
    return {position for row in rows if len(row) >= MIN_GRID for position in row}


def _labels(found: FoundGrid) -> set[str]:
    return {point.casefold() for point in found.grid.scale.points}
