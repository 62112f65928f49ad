"""The classic indices of careless responding, by the conventions of R's `careless` 1.2.2.

They take the items in column order and go on where R stops: a constant item, or fewer people than items.
"""

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.keying import infer_reversed, scale_items
from engine.features.moments import Moments, moments
from engine.features.runs import longest_run, repeats, tally
from engine.mapping.survey import Survey

INDICES = ("longstring", "irv", "mahalanobis", "even_odd", "synonyms", "antonyms", "person_total", "seconds_per_item")
PAIR_CORRELATION = 0.6
_LEAST_PAIRS = 3
_CHUNK_CELLS = 300_000
_RUN_PEOPLE = 50_000


def classic_indices(
    survey: Survey, reverse: Flags | None = None, progress: Progress = unwatched
) -> tuple[dict[str, Floats], dict[str, str]]:
    """Each index per person, NaN where undefined; and the reason for each index that nobody has."""
    reverse = infer_reversed(survey) if reverse is None else reverse
    everyone = moments(survey.answers, part(progress, 0, 0.2))
    mean = np.nan_to_num(everyone.mean)
    progress(0.2)
    inverse = _inverse_covariance(survey.answers, everyone)
    progress(0.25)
    pairs = {
        name: np.tril(strong(everyone.correlation, sign * PAIR_CORRELATION), -1)
        for name, strong, sign in (("synonyms", np.greater, 1), ("antonyms", np.less, -1))
    }
    progress(0.28)
    pairings = {name: _pairing(chosen) for name, chosen in pairs.items()}
    scales = [items for items in scale_items(survey) if len(items) > 1]
    halves = np.zeros((2, len(scales), len(mean)), np.float32)
    for number, items in enumerate(scales):
        halves[0, number, items[0::2]] = halves[1, number, items[1::2]] = 1
    # A reversed answer is the top of its scale less the answer.
    signed, tops = (halves * terms.astype(np.float32) for terms in (1 - 2 * reverse, (survey.categories - 1) * reverse))

    def measure(chunk: slice) -> list[np.ndarray]:
        answers = np.ascontiguousarray(survey.answers[chunk].T)
        values, deviations = answers.astype(np.float32), answers.astype(float)
        deviations -= mean[:, None]
        answered = np.ones((len(mean), 1), np.float32)  # Without blanks, one column stands for everyone.
        if answers.min(initial=0) < 0:
            answered = (answers >= 0).astype(np.float32)
            values *= answered
            deviations *= answered
        count, means, mean_squares = np.stack([np.ones_like(mean), mean, mean**2]) @ answered.astype(float)
        total, squares = values.sum(0).astype(float), np.einsum("jn,jn->n", values, values)
        with np.errstate(divide="ignore", invalid="ignore"):
            return [
                np.sqrt((squares - total**2 / count) / (count - 1)),
                np.where(count > 0, np.einsum("jn,jn->n", inverse @ deviations, deviations), np.nan),
                _even_odd(*((signed @ values + tops @ answered) / (halves @ answered).astype(float))),
                *(_pair_correlation(values, answered, *pairing) for pairing in pairings.values()),
                _correlation(count, total, means, squares, mean_squares, mean @ deviations + mean_squares),
            ]

    measured = spread(measure, slices(len(survey), max(100, _CHUNK_CELLS // len(mean))), part(progress, 0.3, 0.9))
    chunks = slices(len(survey), _RUN_PEOPLE)
    runs = spread(lambda chunk: longest_run(repeats(survey.answers[chunk])), chunks, part(progress, 0.9, 1))
    found = (
        np.where(survey.answered > 0, np.concatenate(runs) + 1.0, np.nan),
        *map(np.concatenate, zip(*measured, strict=True)),
        survey.seconds / survey.n_questions,
    )
    indices = dict(zip(INDICES, found, strict=True))
    missing = {}
    if len(scales) < 2:
        missing["even_odd"] = _("The even-odd index compares two or more scales, and this survey has only one.")
    if pairs["synonyms"].sum() < _LEAST_PAIRS:
        missing["synonyms"] = _("The synonyms index needs three pairs of items that correlate above 0.6.")
    if pairs["antonyms"].sum() < _LEAST_PAIRS:
        missing["antonyms"] = _("The antonyms index needs three pairs of items that correlate below -0.6.")
    if np.isnan(survey.seconds).all():
        missing["seconds_per_item"] = _("The speed index needs a response time.")
    return indices, missing


def _inverse_covariance(answers: Ints, everyone: Moments) -> Floats:
    """The pseudo-inverse. With fewer people than items it comes from the smaller problem, with a blank at the mean."""
    if len(answers) >= answers.shape[1]:
        return np.linalg.pinv(np.nan_to_num(everyone.covariance), 1e-10, hermitian=True)
    deviations = np.where(answers >= 0, answers - everyone.mean, 0)
    solved = np.linalg.pinv(deviations @ deviations.T, 1e-10, hermitian=True) @ deviations
    return (len(answers) - 1) * solved.T @ solved


def _even_odd(odd: Floats, even: Floats) -> Floats:
    """From scales × people: the means of each half, NaN where it is blank. As in R, high is careless."""
    both = ~np.isnan(odd + even)
    odd, even = np.where(both, odd, 0), np.where(both, even, 0)
    squares, even_squares, products = (np.einsum("sn,sn->n", a, b) for a, b in ((odd, odd), (even, even), (odd, even)))
    split = _correlation(tally(both).astype(float), odd.sum(0), even.sum(0), squares, even_squares, products, least=2)
    return -np.maximum(2 * split / (1 + split), -1)


def _pairing(pairs: Flags) -> tuple[Ints, Floats]:
    """The items that are in any pair, and a matrix over them with a 1 for each pair."""
    used = np.flatnonzero(pairs.any(0) | pairs.any(1))
    return used, pairs[np.ix_(used, used)].astype(np.float32)


def _pair_correlation(values: Floats, answered: Floats, used: Ints, pairs: Floats) -> Floats:
    """Sums over pairs as matrix products, so that the cost does not grow with the number of pairs."""
    values, answered = values[used], answered[used]
    squared = values * values
    seen, firsts, first_squares = pairs @ answered, pairs @ values, pairs @ squared
    terms = (
        (seen, answered),
        (firsts, answered),
        (seen, values),
        (first_squares, answered),
        (seen, squared),
        (firsts, values),
    )
    return _correlation(*(np.einsum("jn,jn->n", a, b).astype(float) for a, b in terms))


def _correlation(
    count: Floats, a: Floats, b: Floats, aa: Floats, bb: Floats, ab: Floats, least: int = _LEAST_PAIRS
) -> Floats:
    """Pearson's r from sums."""
    spread_a, spread_b = aa - a * a / count, bb - b * b / count
    defined = (count >= least) & (spread_a > 1e-9) & (spread_b > 1e-9)
    return np.where(defined, np.clip((ab - a * b / count) / np.sqrt(spread_a * spread_b), -1, 1), np.nan)
