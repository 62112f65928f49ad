"""Simulated surveys with known careless people: the built-in example, and the detector's safety checks."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats, Ints
from engine.mapping.survey import Survey

CARELESS = ("random", "straight", "middle", "zigzag", "gave_up")
HONEST_STYLES = ("extreme_style", "midpoint_style", "agreeing_style", "scale_extreme", "never")


@dataclass(frozen=True)
class Design:
    people: int = 600
    scales: int = 5
    items_per_scale: int = 10
    categories: int = 5
    reversed_share: float = 0.3
    loadings: tuple[float, float] = (0.55, 0.85)
    symptom_scales: int = 0
    """How many of the scales ask about rare troubles: four answers, none reversed, most people low."""
    shares: dict[str, float] = field(default_factory=dict)
    """The share of people of each kind in `CARELESS` and `HONEST_STYLES`; the rest are plainly attentive."""
    fast_share: float = 0.5
    """How many of the careless also hurry."""
    timed: bool = True
    item_means: tuple[float, float] | None = None
    """The mean and SD of the items' means, in SDs from the midpoint. By default, whole scales differ as well."""


@dataclass(frozen=True, eq=False)
class Simulated:
    survey: Survey
    kinds: NDArray[np.str_]
    reversed_items: NDArray[np.bool_]
    onsets: Ints
    """The first item answered carelessly; -1 for honest people."""


def careless_mix(share: float) -> dict[str, float]:
    return dict.fromkeys(CARELESS, share / len(CARELESS))


def simulate(design: Design, seed: int) -> Simulated:
    random = np.random.default_rng(seed)
    counts = [round(share * design.people) for share in design.shares.values()]
    kinds = random.permutation(np.repeat([*design.shares, "attentive"], [*counts, design.people - sum(counts)]))
    grids = np.repeat(np.arange(design.scales), design.items_per_scale)
    symptom = grids >= design.scales - design.symptom_scales
    categories = np.where(symptom, 4, design.categories)
    reverse = (random.random(len(grids)) < design.reversed_share) & ~symptom
    answers = _honest_answers(design, kinds, grids, symptom, reverse, random)

    careless = np.isin(kinds, CARELESS)
    onsets = np.where(careless, 0, -1)
    for person in np.flatnonzero(careless):
        kind = kinds[person]
        if kind == "gave_up":
            onsets[person] = round(len(grids) * random.uniform(0.4, 0.6))
            kind = random.choice(["random", "straight"])
        answers[person, onsets[person] :] = careless_answers(kind, categories, random)[onsets[person] :]

    # Hurrying shortens only the part that was answered carelessly.
    seconds = 5.5 * len(grids) * random.lognormal(0, 0.35, design.people)
    hurried = careless & (random.random(design.people) < design.fast_share)
    honest_part = np.maximum(onsets, 0) / len(grids)
    seconds[hurried] *= (honest_part + (1 - honest_part) * random.uniform(0.2, 0.5, design.people))[hurried]
    nothing = np.zeros((design.people, 0), bool)
    survey = Survey(
        answers=answers,
        categories=categories,
        grids=grids,
        seconds=np.round(seconds) if design.timed else np.full(design.people, np.nan),
        page_seconds=np.zeros((design.people, 0)),
        n_questions=len(grids),
        checks_answered=nothing,
        checks_failed=nothing,
    )
    return Simulated(survey, kinds, reverse, onsets)


def careless_answers(kind: str, categories: Ints, random: np.random.Generator) -> Ints:
    top, steps = categories - 1, np.arange(len(categories)) + random.integers(12)
    if kind == "random":
        return np.asarray(random.integers(categories))
    if kind == "straight":
        return np.minimum(np.floor(random.random() * categories), top).astype(int)
    if kind == "middle":
        return np.clip(np.round(top / 2 + random.normal(0, 0.16, len(top)) * top), 0, top).astype(int)
    if random.random() < 0.5:
        return np.abs(steps % (2 * top) - top)
    low, high = np.sort(random.choice(categories.min(), 2, replace=False))
    return low + (high - low) * (steps % 2)


def _honest_answers(
    design: Design,
    kinds: NDArray[np.str_],
    grids: Ints,
    symptom: NDArray[np.bool_],
    reverse: NDArray[np.bool_],
    random: np.random.Generator,
) -> Ints:
    """A graded-response model with correlated traits, in which everyone has a slight style of their own."""
    people, items = design.people, len(grids)
    traits = 0.5 * random.normal(size=(people, 1)) + 0.87 * random.normal(size=(people, design.scales))
    far = kinds == "scale_extreme"
    traits[far] = random.choice([-2.3, 2.3], (far.sum(), 1)) + 0.3 * traits[far]
    loadings = random.uniform(*design.loadings, items)
    leaning = random.normal(0.3, 0.3, design.scales)[grids] + random.normal(0, 0.35, items)
    if design.item_means:
        leaning = random.normal(*design.item_means, items)
    feeling: Floats = traits[:, grids] * loadings + random.normal(size=(people, items)) * np.sqrt(1 - loadings**2)
    feeling = np.where(reverse, -1, 1) * (feeling + np.where(symptom, 0, leaning))
    agreeing = random.normal(0, 0.12, people) + 0.6 * (kinds == "agreeing_style")
    boldness = random.lognormal(0, 0.15, people) * np.select(
        [kinds == "extreme_style", kinds == "midpoint_style"], [2.2, 0.55], 1
    )
    styled = (feeling + agreeing[:, None]) * boldness[:, None]
    size = design.categories
    answers = np.digitize(styled, (np.arange(1, size) - size / 2) * 4 / size)
    rarity = random.normal(0, 0.3, items)
    answers[:, symptom] = np.digitize(feeling - rarity, [-0.1, 0.8, 1.5])[:, symptom]
    answers[np.ix_(kinds == "never", symptom)] = 0
    return answers.astype(np.int8)
