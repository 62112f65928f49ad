"""What each person named first, second and third from a list. The list's codes look like ratings."""

from itertools import groupby

from engine.mapping.candidates import Candidate
from engine.mapping.evidence import MIN_GRID

# Of this many people, someone would give two ratings the same answer.
_FEWEST_PAIRS = 12
# Fewer people name a second thing than a first.
_MOST_NAMING_ANOTHER = 0.9


def without_mentions(candidates: list[Candidate]) -> list[Candidate]:
    """Without any question whose columns fill from the left, and whose first two nobody answered alike."""
    questions = [list(rows) for _stem, rows in groupby(candidates, lambda each: each.stem or each.position)]
    return [each for rows in questions if len(rows) < 2 or not _are_mentions(rows) for each in rows]


def _are_mentions(rows: list[Candidate]) -> bool:
    first, second = rows[:2]
    totals = [each.answers.total for each in rows]
    if not _FEWEST_PAIRS <= totals[1] < _MOST_NAMING_ANOTHER * totals[0] or totals != sorted(totals, reverse=True):
        return False
    if len(first.answers.given) < MIN_GRID or not first.answers.given & second.answers.given:
        return False
    pairs = zip(first.column.cells(), second.column.cells(), strict=True)
    return not any(one == other and one.strip() not in ("", *second.answers.missing) for one, other in pairs)
