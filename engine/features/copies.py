"""Rows that are too alike for chance in this survey.

Identical rows are not enough: honest people who answer "never" throughout match each other. So each shared answer
counts by how unlikely it was, given the earlier row's other answers, and the total is a log likelihood ratio of
"copied" against "answered independently", as in record linkage (Fellegi and Sunter, 1969). Arrays are items × people.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.content import ContentModel, fit_content
from engine.features.measures import CHUNK_CELLS
from engine.features.near_rows import nearest_earlier
from engine.features.runs import tally

_FEWEST_PEOPLE, _FEWEST_ITEMS = 10, 12
_SAMPLE = 1_500
_MOST_ITEMS = 200
_LEAST_AGREEMENT = 0.65
_BAR_PER_ITEM = 0.21
"""People of one household, or of one interviewer, are a little alike on every item, which adds up in a long survey."""
_TWIN_AGREEMENT = 0.75
"""The later of two rows this alike is kept out of the fit, or copies would make each other look predictable."""
_CROWD = 6
"""But where this many different rows are each like the next, strangers meet there, and the fit has to learn that."""
_FEWEST_CHANGES, _MOST_CHANGES = 0.005, 0.3
_LONGEST_PATTERN = 10
_LONG_RUN = 12
_PATTERNED = 0.8
"""A row that repeats itself this regularly is a straight line or a zigzag, which strangers share."""
_BEYOND_PATTERN = 3.0
"""The log likelihood ratio, 20 to 1, by which two rows must agree better in place than shifted."""
_WITH_THE_CROWD = 0.6
"""Choosing the most popular answer this often is a habit."""
_SUREST = 0.98
_BY_CHANCE = 0.003
"""An upper bound on the share of honest people who match someone by chance. Real surveys show less, since
each chance is given all other answers, and so too high."""
_EXACT_BAR, _NEAR_BAR = -2.0, 3.5
"""The lowest bars for the log ratio, less log(people). Honest people who answer alike still differ here and there."""
_NEAR_CHANGE, _FAR_CHANGE = 0.85 / 0.65, 0.15 / 0.35
"""Where a copy differs it is taken to be by one point 17 times in 20; where strangers do, 13 times in 20."""
_TRIAL_CHANGES = (0.1, 0.2)


@dataclass(frozen=True)
class Pairs:
    """People, each with an earlier one."""

    later: Ints
    earlier: Ints

    def only(self, chosen: Flags) -> "Pairs":
        return Pairs(self.later[chosen], self.earlier[chosen])


def agreement(answers: Ints, pairs: Pairs) -> tuple[Ints, Ints]:
    """On how many items each pair agree, and how many both answered."""
    return _agreeing(answers.take(pairs.later, 1), answers.take(pairs.earlier, 1))


def _agreeing(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    both = (one >= 0) & (other >= 0)
    return tally(both & (one == other)), tally(both)


def telling_items(answers: Ints) -> Ints:
    """In a very long survey, the items that most people answered say enough."""
    answered = (answers[:, :: len(answers.T) // _SAMPLE + 1] >= 0).sum(1)
    return np.sort(np.argsort(-answered, kind="stable")[:_MOST_ITEMS])


def sample_of(people: int) -> Ints:
    return np.linspace(0, people - 1, min(people, _SAMPLE)).astype(int)


def find_copies(answers: Ints, categories: Ints, progress: Progress = unwatched) -> Pairs:
    items, people = answers.shape
    if people < _FEWEST_PEOPLE or items < _FEWEST_ITEMS:
        return Pairs(np.zeros(0, int), np.zeros(0, int))
    pairs = Pairs(*nearest_earlier(answers, part(progress, 0, 0.7)))
    same, shared = agreement(answers, pairs)
    share = same / np.maximum(shared, 1)
    weights = np.zeros(people)
    weights[sample := sample_of(people)] = 1
    weights[_likely_copies(pairs, share, people)] = 0
    close = (share >= _LEAST_AGREEMENT) & (shared >= _FEWEST_ITEMS)
    close[close] = _beyond_their_pattern(answers, pairs.only(close), share[close], shared[close])
    pairs, share = pairs.only(close), share[close]
    if not close.any() or weights.sum() < 2:
        return pairs.only(share > 1)
    model = fit_content(answers.take(sample, 1), categories, weights[sample], part(progress, 0.7, 0.8))
    fitted = np.flatnonzero(weights)
    exact_bar, near_bar = _bars(model, answers.take(fitted, 1), categories, people)

    def ratios_of(some: slice) -> Floats:
        earlier, later = answers.take(pairs.earlier[some], 1), answers.take(pairs.later[some], 1)
        chances = _chances(model, earlier, categories, weights[pairs.earlier[some]])
        both, apart = (earlier >= 0) & (later >= 0), np.abs(earlier - later)
        near = apart <= np.maximum(categories // 10, 1)[:, None]
        steps = (np.where(near, np.log(_NEAR_CHANGE), np.log(_FAR_CHANGE)) * (both & (apart > 0))).sum(0)
        return _log_ratios(chances, apart == 0, both) + steps - np.log(people)

    ratios = np.concatenate(spread(ratios_of, slices(len(share), CHUNK_CELLS // items), part(progress, 0.9, 1)))
    near_bars = np.maximum(near_bar, _BAR_PER_ITEM * shared[close] - np.log(people))
    return pairs.only(ratios > np.where(share == 1, exact_bar, near_bars))


def _likely_copies(pairs: Pairs, share: Floats, people: int) -> Ints:
    """Exact repeats, and close twins that are not part of a crowd."""
    twins, exact = pairs.only(share >= _TWIN_AGREEMENT), share[share >= _TWIN_AGREEMENT] == 1
    first = np.arange(people)
    first[twins.later] = twins.earlier
    while (first[first] != first).any():
        first = first[first]
    different_rows = 1 + np.bincount(first[twins.later[~exact]], minlength=people)
    return twins.later[exact | (different_rows[first[twins.later]] < _CROWD)]


def _beyond_their_pattern(answers: Ints, pairs: Pairs, share: Floats, shared: Ints) -> Flags:
    """Strangers who draw one line or zigzag, with slips and gaps, agree just as well when one row is shifted along it.

    A copy agrees with its original far better in place than shifted.
    """
    one, other = answers.take(pairs.later, 1), answers.take(pairs.earlier, 1)
    shifted: Floats = np.zeros(len(share))
    for lag in range(1, min(_LONGEST_PATTERN, len(answers) // 2) + 1):
        same, both = np.add(_agreeing(one[lag:], other[:-lag]), _agreeing(one[:-lag], other[lag:]))
        shifted = np.maximum(shifted, same / np.maximum(both, 1))
    share, shifted = (np.clip(each, 1e-6, 1 - 1e-6) for each in (share, np.minimum(shifted, share)))
    divergence = share * np.log(share / shifted) + (1 - share) * np.log((1 - share) / (1 - shifted))
    return shared * divergence > _BEYOND_PATTERN


def _log_ratios(chances: Floats, same: Flags, both: Flags) -> Floats:
    """Σ log((1 - e) / p) over the same answers + Σ log(e / (1 - p)) over the rest, e being the share that differ."""
    changes = np.clip((both & ~same).sum(0) / np.maximum(both.sum(0), 1), _FEWEST_CHANGES, _MOST_CHANGES)
    changes = changes.astype(np.float32)
    ratios = np.where(same, np.maximum((1 - changes) / chances, 1), np.minimum(changes / (1 - chances), 1))
    return (np.log(ratios) * both).sum(0)


def _chances(model: ContentModel, answers: Ints, categories: Ints, weights: Floats) -> Floats:
    """The chance that a stranger with the same views and habits gives each of these answers."""
    cells = model.cells(answers, weights)
    chances = model.by_cell(model.chances)[cells]
    points, top = np.arange(model.chances.shape[2]), categories[:, None, None] - 1
    answered, popular = tally(answers >= 0), model.popularity.argmax(1)[:, None]

    def habit(favoured: Flags) -> Floats:
        expected = model.by_cell((model.chances * favoured).sum(2, keepdims=True))[cells]
        return _habit(model.by_cell(favoured)[cells], expected, answered)

    chances *= habit((points == 0) | (points == top)) * habit(2 * points == top)
    chances *= np.where(tally(answers == popular) >= _WITH_THE_CROWD * answered, habit(points == popular[:, None]), 1)
    # Many people give up part of the way, and go straight down from there.
    run = np.zeros(answers.shape[1], np.int16)
    for item in range(1, len(answers)):
        run = np.where(answers[item] == answers[item - 1], run + 1, 0)
        chances[item, run >= _LONG_RUN] = _SUREST
    for lag in range(1, min(_LONGEST_PATTERN, len(answers) // 2) + 1):
        both = (answers[lag:] >= 0) & (answers[:-lag] >= 0)
        repeats = both & (answers[lag:] == answers[:-lag])
        rate = repeats.sum(0) / np.maximum(both.sum(0), 1)
        rows = np.flatnonzero(rate >= _PATTERNED)
        chances[lag:, rows] = np.maximum(chances[lag:, rows], repeats[:, rows] * rate[rows])
        chances[:lag, rows] = np.maximum(chances[:lag, rows], rate[rows])
    return np.clip(chances, 1e-3, _SUREST)


def _habit(given: Floats, expected: Floats, answered: Ints) -> Floats:
    """How a person's liking for some answers, such as a scale's ends or the popular ones, changes each chance.

    Their odds are multiplied by one factor, found by two steps of proportional fitting.
    """
    observed, factor = given.sum(0), np.ones(given.shape[1], np.float32)
    for _step in range(2):
        total = (factor * expected / (factor * expected + 1 - expected)).sum(0)
        factor *= (observed + 1) / (answered - observed + 1) * (answered - total + 1) / (total + 1)
    return np.where(given > 0, factor, 1) / (factor * expected + 1 - expected)


def _bars(model: ContentModel, answers: Ints, categories: Ints, people: int) -> tuple[float, float]:
    """For exact and for near copies. A short survey needs higher bars, since many of its rows match by chance.

    If a copy of someone would have the log ratio r, then e⁻ʳ strangers are expected to match them as well.
    """
    chances = _chances(model, answers, categories, np.ones(answers.shape[1]))
    draws = np.random.default_rng(0).random(answers.shape, np.float32)

    def bar(changes: float, lowest: float) -> float:
        ratios = np.sort(_log_ratios(chances, draws >= changes, answers >= 0) - np.log(people))[::-1]
        too_many = np.cumsum(np.exp(-np.maximum(ratios, lowest))) > _BY_CHANCE * len(ratios)
        return max(float(ratios[too_many].max(initial=lowest)), lowest)

    return bar(0, _EXACT_BAR), max(bar(changes, _NEAR_BAR) for changes in _TRIAL_CHANGES)
