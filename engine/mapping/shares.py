"""Questions that share out a whole, such as 100 points. A part of one, on its own, looks like a slider."""

import numpy as np

from engine.mapping.answers import numbers_of
from engine.mapping.candidates import Candidate

_PEOPLE, _FEWEST_PEOPLE = 200, 10
_NEARLY_ALL = 0.9
_LEAST_WHOLE = 20
"""A rating and its reversed copy have one total too, but a smaller one."""


def without_shares(candidates: list[Candidate]) -> list[Candidate]:
    """Without the questions whose rows add up to the same total for nearly everybody."""
    questions: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.stem and candidate.answers.codes:
            questions.setdefault(candidate.stem.key, []).append(candidate)
    shares = {row for rows in questions.values() if _share_a_whole(rows) for row in rows}
    return [candidate for candidate in candidates if candidate not in shares]


def _share_a_whole(rows: list[Candidate]) -> bool:
    if len(rows) < 2 or max(code for row in rows for code in row.answers.codes) < _LEAST_WHOLE:
        return False
    parts = np.array([numbers_of(row.column.take(slice(_PEOPLE)).cells()) for row in rows])
    totals = np.nansum(parts, 0)
    counts = np.unique(totals[totals > 0], return_counts=True)[1]
    return bool(counts.sum() >= _FEWEST_PEOPLE and counts.max() >= _NEARLY_ALL * counts.sum())
