"""The 13 predictors of Ozaki (2024), on a window of consecutive rating items."""

import math
from collections.abc import Callable

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices, spread
from engine.features.moments import Moments, moments, with_blanks
from engine.features.runs import longest_run, repeats
from engine.mapping.survey import Survey

RATING_PREDICTORS = ("LS", "R2C", "R3C", "AC", "MAC", "maha", "maha_p", "maha2", "maha2_p", "absdevi")
TIME_PREDICTORS = ("time", "time_m")
PREDICTORS = (*RATING_PREDICTORS, *TIME_PREDICTORS, "nitems")
OLD_PREDICTORS = ("time", "LS", "maha", "maha_p")
MIN_WINDOW = 4
_MIN_REFERENCE = 3
_SAMPLE_ROWS = 20_000
_CHUNK_PEOPLE = 50_000
_STRETCH = 100


def choose_window(survey: Survey) -> Ints:
    """The items to use: where the user put the window, or else by the paper's rule.

    The paper wants reverse-worded items or several constructs, which shows as a low mean correlation. Windows
    that nearly everyone answered come first, and among them those with one number of categories.
    """
    items = len(survey.categories)
    length = min(survey.window_length, items)
    if survey.window_start is not None:
        return np.arange(length) + min(survey.window_start, items - length)
    answers = survey.answers[:: 1 + len(survey) // _SAMPLE_ROWS]
    # Only neighbours are compared, so a long questionnaire is taken a stretch at a time.
    stretches = [moments(answers[:, at : at + _STRETCH + length]).correlation for at in range(0, items, _STRETCH)]
    answered = (answers >= 0).mean(0)
    pairs = np.triu_indices(length, 1)

    def demerits(start: int) -> tuple[bool, bool, float]:
        window = slice(start, start + length)
        mixed = len(set(survey.categories[window].tolist())) > 1
        patchy = bool(answered[window].min() < 0.8 * answered.max())
        correlations = stretches[start // _STRETCH][start % _STRETCH :, start % _STRETCH :][pairs]
        # A constant item tells nothing, so it counts as if it only repeated the others.
        return patchy, mixed, float(np.nan_to_num(correlations, nan=1).mean())

    return np.arange(length) + min(range(items - length + 1), key=demerits)


def predictors(survey: Survey, window: Ints, progress: Progress = unwatched) -> dict[str, Floats]:
    """One value per person for each of `PREDICTORS`; NaN where it cannot be known."""
    inside = survey.items(window)

    def for_everyone(measure: Callable[[Survey], dict[str, Floats]], start: float, end: float) -> dict[str, Floats]:
        chunks = slices(len(inside), _CHUNK_PEOPLE)
        found = spread(lambda chunk: measure(inside.people(chunk)), chunks, part(progress, start, end))
        return {name: np.concatenate([each[name] for each in found]) for name in found[0]}

    patterns = for_everyone(_patterns, 0, 0.4)
    varied = inside.answers[patterns["LS"] < 1]
    if len(varied) < _MIN_REFERENCE:
        raise TooLittleData(_("Almost everyone gave one answer to all the items in the window. Move the window."))
    reference = moments(varied)
    means = np.maximum(inside.answers, 0).sum(0) / np.maximum((inside.answers >= 0).sum(0), 1)
    timed = survey.seconds[~np.isnan(survey.seconds)]
    found = {
        **patterns,
        **for_everyone(lambda people: _distances(people, reference, means), 0.5, 1),
        "time": np.minimum(survey.seconds, upper_whisker(timed)) / survey.n_questions,
        "time_m": np.full(len(survey), np.median(timed) if len(timed) else np.nan),
        "nitems": np.full(len(survey), float(survey.n_questions)),
    }
    return {name: found[name] for name in PREDICTORS}


def _patterns(inside: Survey) -> dict[str, Floats]:
    """LS, AC and MAC take the paper's form for windows of differing length: divided by the number of items J.

    For a person with blanks, J is the number that they answered.
    """
    answered = np.where(inside.answered > 0, inside.answered, np.nan)
    categories = ((inside.answers >= 0) @ inside.categories) / answered
    # Answered items close up, so that a blank does not hide a straight line.
    seen = inside.as_seen(inside.answers)
    seen = np.take_along_axis(seen, np.argsort(seen < 0, axis=1, kind="stable"), 1)
    adjacent = (np.abs(np.diff(seen, axis=1)) == 1) & (seen[:, 1:] >= 0)
    used = np.count_nonzero(np.diff(np.sort(seen, 1), axis=1, prepend=-1), 1)
    return {
        "LS": (longest_run(repeats(seen)) + 1) / answered,
        "R2C": np.where(answered > 0, used <= 2, np.nan),
        "R3C": np.where(answered > 0, used <= 3, np.nan),
        "AC": categories * adjacent.sum(1) / answered,
        "MAC": categories * longest_run(adjacent) / answered,
    }


def _distances(inside: Survey, reference: Moments, means: Floats) -> dict[str, Floats]:
    values = with_blanks(inside.answers)
    deviations = values - reference.mean
    first, second = np.triu_indices(len(means), 1)
    closest = np.argmax(np.nan_to_num(reference.correlation[first, second], nan=-2))
    pair = np.array([first[closest], second[closest]])
    maha, maha_p = _mahalanobis(deviations, reference.covariance)
    maha2, maha2_p = _mahalanobis(deviations[:, pair], reference.covariance[np.ix_(pair, pair)])
    answered = np.where(inside.answered > 0, inside.answered, np.nan)
    absdevi = np.nansum(np.abs(values - means) / inside.categories, 1) / answered
    return {"maha": maha, "maha_p": maha_p, "maha2": maha2, "maha2_p": maha2_p, "absdevi": absdevi}


def upper_whisker(values: Floats) -> float:
    """As R's `boxplot`: the largest value within 1.5 box lengths above Tukey's upper hinge."""
    if not len(values):
        return np.nan
    ordered = np.sort(values)
    half = (len(ordered) + 1) // 2
    low, high = np.median(ordered[:half]), np.median(ordered[-half:])
    return float(ordered[ordered <= high + 1.5 * (high - low)][-1])


def _mahalanobis(deviations: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    """The squared distance ÷ J², and the chi-square p of the distance itself, over the items that a person answered.

    Constant items, and directions in which a small sample does not vary, add nothing and take no degree of freedom.
    """
    covariance = np.nan_to_num(covariance)
    known = ~np.isnan(deviations) & (np.diag(covariance) > 1e-9)
    distances, freedom = np.full(len(deviations), np.nan), np.zeros(len(deviations), int)
    packed = np.packbits(known, axis=1)
    order = np.lexsort(packed.T)
    for rows in np.split(order, np.flatnonzero((np.diff(packed[order], axis=0) != 0).any(1)) + 1):
        items = np.flatnonzero(known[rows[0]])
        if len(items):
            variances, directions = np.linalg.eigh(covariance[np.ix_(items, items)])
            real = variances > 1e-8 * variances[-1]
            distances[rows] = ((deviations[np.ix_(rows, items)] @ directions[:, real]) ** 2 / variances[real]).sum(1)
            freedom[rows] = real.sum()
    return distances / np.maximum(known.sum(1), 1) ** 2, chi_square_p(distances, freedom)


def chi_square_p(values: Floats, freedom: Ints) -> Floats:
    """The upper tail, which for whole degrees of freedom is a short sum. Loading SciPy takes longer than scoring does.

    With h half the value, it is Σ e⁻ʰ hᵃ / Γ(a + 1) over a = freedom / 2 - 1, freedom / 2 - 2, … while a ≥ 0, and
    for odd degrees erfc(√h) as well.
    """
    half, odd = np.maximum(values / 2, np.finfo(float).tiny), freedom % 2 == 1
    p = np.where(np.isnan(values), np.nan, 0)
    p[odd] = list(map(math.erfc, np.sqrt(half[odd]).tolist()))
    for twice in range(int(freedom.max(initial=0)) - 1):
        h = half[rows := (freedom >= twice + 2) & (odd == twice % 2)]
        p[rows] += np.exp(twice / 2 * np.log(h) - h - math.lgamma(twice / 2 + 1))
    return p
