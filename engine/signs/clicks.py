"""Pages answered with far fewer clicks than answers, as a form-filling program does."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.mapping.cells import numbers_in
from engine.mapping.mapping import Role
from engine.signs.sign import Respondents, Sign

_FEWEST_ANSWERS = 4
_CLICKS_PER_ANSWER = 0.5
_CLICKED_ALL = 0.75
"""Ratings were on a timer's page only if this share of people clicked at least once for each."""


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    """The facts are the `clicks` and `answers` of each record's page with the fewest clicks for each answer."""
    counters = respondents.mapping.columns(Role.CLICKS)
    items = np.array(respondents.mapping.columns(Role.ITEM), int)
    people = len(respondents.records)
    lowest, facts = np.full(people, np.inf), np.zeros((2, people))
    for before, position, after in zip([-1, *counters], counters, [*counters[1:], np.inf], strict=False):
        column = respondents.table.columns[position]
        clicks = numbers_in(list(column.texts), False)[column.codes[respondents.records]]
        clicks[clicks < 0] = np.nan
        above = np.flatnonzero((items > before) & (items < position))[::-1]
        below = np.flatnonzero((items > position) & (items < after))
        answers = _answers_on_page(respondents, clicks, above)
        answers = answers if answers.any() else _answers_on_page(respondents, clicks, below)
        rate = np.where(answers >= _FEWEST_ANSWERS, clicks / np.maximum(answers, 1), np.nan)
        lower = rate < lowest
        lowest[lower], facts[:, lower] = rate[lower], (clicks[lower], answers[lower])
    if np.isinf(lowest).all():
        return []
    value = respondents.by_record(np.where(np.isinf(lowest), np.nan, lowest < _CLICKS_PER_ANSWER))
    return [Sign("few_clicks", value, dict(zip(("clicks", "answers"), map(respondents.by_record, facts), strict=True)))]


def _answers_on_page(respondents: Respondents, clicks: Floats, items: Ints) -> Ints:
    """An export does not show where pages end, so grids are added, nearest first, while most people's clicks allow."""
    survey = respondents.survey
    answers = np.zeros(len(clicks), int)
    for grid in np.split(items, np.flatnonzero(np.diff(survey.grids[items])) + 1):
        more = answers + (survey.answers[:, grid] >= 0).sum(1)
        counted = ~np.isnan(clicks) & (more > answers)
        if not counted.any() or np.mean(clicks[counted] >= more[counted]) < _CLICKED_ALL:
            break
        answers = more
    return answers
