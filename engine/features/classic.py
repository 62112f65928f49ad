"""The classic indices of careless responding, by the conventions of R's `careless` 1.2.2.

| Index | Formula | Source |
|---|---|---|
| `longstring` | The longest run of one answer | Johnson (2005) |
| `irv` | The SD of the person's answers | Dunn et al. (2018) |
| `mahalanobis` | dᵀ S⁻¹ d, for deviations d from the item means | Meade and Craig (2012) |
| `even_odd` | -2r / (1 + r), for r between the means of each scale's odd and even items | Johnson (2005) |
| `synonyms`, `antonyms` | r over pairs of items that correlate beyond ±0.6 | Meade and Craig (2012) |
| `person_total` | r between the answers and the item means | Curran (2016) |
| `seconds_per_item` | Total time ÷ questions | Huang et al. (2012) |

They take the items in column order and go on where R stops: a constant item, or fewer people than items. Every
correlation comes from sums, and the sums from matrix products, so that no step loops over people or pairs.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.keying import infer_reversed, scale_items
from engine.features.moments import Moments, moments
from engine.features.runs import dot, longest_run, repeats, tally
from engine.mapping.survey import Survey

INDICES = ("longstring", "irv", "mahalanobis", "even_odd", "synonyms", "antonyms", "person_total", "seconds_per_item")
PAIR_CORRELATION = 0.6
_LEAST_PAIRS = 3
"""Two points always correlate perfectly."""
_LEAST_SCALES = 2
"""R gives an even-odd index from two scales all the same."""
_CHUNK_CELLS = 300_000
"""Few enough to stay in the processor's cache."""
_RUN_PEOPLE = 50_000
_SINGULAR = 1e-10
"""A direction with less than this share of the largest variance has none."""


@dataclass(frozen=True, eq=False)
class _Answers:
    """Some people, as items × people with 0 for a blank."""

    values: Floats
    deviations: Floats
    answered: Floats
    """1 or 0. Without blanks, one column stands for everyone."""


def classic_indices(
    survey: Survey, reverse: Flags | None = None, progress: Progress = unwatched
) -> tuple[dict[str, Floats], list[str]]:
    """Each index per person, NaN where undefined; and the indices that this survey cannot have."""
    reverse = infer_reversed(survey) if reverse is None else reverse
    everyone = moments(survey.answers, part(progress, 0, 0.2))
    means = np.nan_to_num(everyone.mean)
    progress(0.2)
    inverse = _inverse_covariance(survey.answers, everyone)
    progress(0.25)
    synonyms = _Pairs(np.tril(everyone.correlation > PAIR_CORRELATION, -1))
    antonyms = _Pairs(np.tril(everyone.correlation < -PAIR_CORRELATION, -1))
    halves = _Halves(survey, reverse)

    def measure(chunk: slice) -> dict[str, Floats]:
        answers = _answers(survey.answers[chunk], means)
        with np.errstate(divide="ignore", invalid="ignore"):
            irv, person_total = _spread_and_person_total(answers, means)
            distance = dot(inverse @ answers.deviations, answers.deviations)
            return {
                "irv": irv,
                "mahalanobis": np.where(answers.answered.any(0), distance, np.nan),
                "even_odd": halves.even_odd(answers),
                "synonyms": synonyms.correlation(answers),
                "antonyms": antonyms.correlation(answers),
                "person_total": person_total,
            }

    measured = spread(measure, slices(len(survey), max(100, _CHUNK_CELLS // len(means))), part(progress, 0.3, 0.9))
    found = {name: np.concatenate([chunk[name] for chunk in measured]) for name in measured[0]}
    chunks = slices(len(survey), _RUN_PEOPLE)
    seen = survey.as_seen(survey.answers)
    runs = spread(lambda chunk: longest_run(repeats(seen[chunk])), chunks, part(progress, 0.9, 1))
    found["longstring"] = np.where(survey.answered > 0, np.concatenate(runs) + 1.0, np.nan)
    found["seconds_per_item"] = survey.seconds / survey.n_questions
    impossible = {
        "even_odd": halves.scales < _LEAST_SCALES,
        "synonyms": synonyms.count < _LEAST_PAIRS,
        "antonyms": antonyms.count < _LEAST_PAIRS,
        "seconds_per_item": np.isnan(survey.seconds).all(),
    }
    return {name: found[name] for name in INDICES}, [name for name in impossible if impossible[name]]


def _answers(rows: Ints, means: Floats) -> _Answers:
    answers = np.ascontiguousarray(rows.T)
    values, deviations = answers.astype(np.float32), answers.astype(float)
    deviations -= means[:, None]
    if answers.min(initial=0) >= 0:
        return _Answers(values, deviations, np.ones((len(means), 1), np.float32))
    answered = (answers >= 0).astype(np.float32)
    values *= answered
    deviations *= answered
    return _Answers(values, deviations, answered)


def _spread_and_person_total(answers: _Answers, means: Floats) -> tuple[Floats, Floats]:
    count, mean_total, mean_squares = np.stack([np.ones_like(means), means, means**2]) @ answers.answered.astype(float)
    total, squares = answers.values.sum(0).astype(float), dot(answers.values, answers.values)
    products = means @ answers.deviations + mean_squares
    sd = np.sqrt((squares - total**2 / count) / (count - 1))
    return sd, _correlation(count, total, mean_total, squares, mean_squares, products)


def _inverse_covariance(answers: Ints, everyone: Moments) -> Floats:
    """The pseudo-inverse. With fewer people than items it comes from the smaller problem, with a blank at the mean."""
    if len(answers) >= answers.shape[1]:
        return np.linalg.pinv(np.nan_to_num(everyone.covariance), _SINGULAR, hermitian=True)
    deviations = np.where(answers >= 0, answers - everyone.mean, 0)
    solved = np.linalg.pinv(deviations @ deviations.T, _SINGULAR, hermitian=True) @ deviations
    return (len(answers) - 1) * solved.T @ solved


class _Halves:
    """The odd and the even items of each scale, as (odd, even) × scales × items."""

    def __init__(self, survey: Survey, reverse: Flags) -> None:
        scales = [items for items in scale_items(survey) if len(items) > 1]
        self.scales = len(scales)
        self._members = np.zeros((2, len(scales), len(reverse)), np.float32)
        for number, items in enumerate(scales):
            self._members[0, number, items[0::2]] = 1
            self._members[1, number, items[1::2]] = 1
        # A reversed answer is the top of its scale less the answer.
        self._signs = self._members * np.where(reverse, -1, 1).astype(np.float32)
        self._tops = self._members * np.where(reverse, survey.categories - 1, 0).astype(np.float32)

    def even_odd(self, answers: _Answers) -> Floats:
        """Stepped up by the Spearman-Brown formula. As in R, high is careless."""
        totals = self._signs @ answers.values + self._tops @ answers.answered
        odd, even = totals / (self._members @ answers.answered).astype(float)
        both = ~np.isnan(odd + even)
        odd, even = np.where(both, odd, 0), np.where(both, even, 0)
        sums = (odd.sum(0), even.sum(0), dot(odd, odd), dot(even, even), dot(odd, even))
        split = _correlation(tally(both).astype(float), *sums, least=_LEAST_SCALES)
        return -np.maximum(2 * split / (1 + split), -1)


class _Pairs:
    """Pairs of items, as a matrix of second item × first item over those that are in any pair."""

    def __init__(self, chosen: Flags) -> None:
        self.count = int(chosen.sum())
        self._used = np.flatnonzero(chosen.any(0) | chosen.any(1))
        self._matrix = chosen[np.ix_(self._used, self._used)].astype(np.float32)

    def correlation(self, answers: _Answers) -> Floats:
        """Between the first and the second answers of the pairs that a person answered in full."""
        values, answered = answers.values[self._used], answers.answered[self._used]
        squared = values * values
        partners, firsts, first_squares = self._matrix @ answered, self._matrix @ values, self._matrix @ squared
        return _correlation(
            count=dot(partners, answered).astype(float),
            a=dot(firsts, answered).astype(float),
            b=dot(partners, values).astype(float),
            aa=dot(first_squares, answered).astype(float),
            bb=dot(partners, squared).astype(float),
            ab=dot(firsts, values).astype(float),
        )


def _correlation(
    count: Floats, a: Floats, b: Floats, aa: Floats, bb: Floats, ab: Floats, least: int = _LEAST_PAIRS
) -> Floats:
    """Pearson's r from the sums of two variables, of their squares and of their products."""
    spread_a, spread_b = aa - a * a / count, bb - b * b / count
    defined = (count >= least) & (spread_a > 1e-9) & (spread_b > 1e-9)
    return np.where(defined, np.clip((ab - a * b / count) / np.sqrt(spread_a * spread_b), -1, 1), np.nan)
