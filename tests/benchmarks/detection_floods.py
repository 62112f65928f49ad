"""Careless or copied rows planted in real surveys, with real people's times, so that speed gives nothing away."""

from dataclasses import replace

import numpy as np

from engine.detector.model import Method, bundled_model
from engine.training.simulator import Design, careless_answers, simulate
from tests.benchmarks.detection_models import NAMES, SEED, flags
from tests.benchmarks.measuring import show

KINDS = (
    "random",
    "straight",
    "copies of a random row",
    "copies of a real row",
    "mix",
    "near copies",
    "agreeing at random",
)
SHARES = (0.05, 0.15, 0.3, 0.5, 0.7)


def planted_rows(kind, count, survey, random):
    if kind == "mix":
        rows = np.vstack([planted_rows(each, count, survey, random) for each in KINDS[:3]])
        return random.permutation(rows)[:count]
    if kind == "near copies":
        copies, noise = (planted_rows(each, count, survey, random) for each in ("copies of a random row", "random"))
        return np.where(random.random(copies.shape) < 0.1, noise, copies)
    if kind == "agreeing at random":
        top = survey.categories - 1
        return np.clip(np.round(top * random.normal(0.72, 0.18, (count, len(top)))), 0, top)
    if kind == "copies of a real row":
        return np.tile(random.choice(survey.answers[survey.answered == survey.answered.max()]), (count, 1))
    if kind == "copies of a random row":
        return np.tile(careless_answers("random", survey.categories, random), (count, 1))
    return np.array([careless_answers(kind, survey.categories, random) for _ in range(count)])


def flooded(survey, kind, share, random):
    """The planted rows come last."""
    count = round(len(survey) * share / (1 - share))
    longer = survey.people(np.concatenate([np.arange(len(survey)), random.integers(len(survey), size=count)]))
    return replace(
        longer, answers=np.vstack([survey.answers, planted_rows(kind, count, survey, random)]).astype(np.int8)
    )


def run(detectors, seed=SEED):
    random, rows = np.random.default_rng(seed), []
    for kind in KINDS:
        for share in SHARES:
            found = []
            for labelled in detectors.surveys:
                survey, real = flooded(labelled.survey, kind, share, random), len(labelled.failed)
                both = [flags(survey, model) for model in detectors.both(labelled)]
                found.append([[each[real:].mean(), each[:real][~labelled.failed].mean()] for each in both])
            (caught, passers), released = np.transpose(found, (1, 2, 0))
            met = int(((caught >= 0.9) & (passers <= 0.08)).sum())
            rows.append([kind, f"{share:.0%}", caught.mean(), caught.min(), passers.mean(), passers.max(), met])
            rows[-1] += released.mean(1).tolist()
    headings = ["Removed", "Worst survey", "Real passers flagged", "Worst survey", "Surveys within both targets"]
    show("Floods", ["Planted", "Of the file", *headings, f"{NAMES[1]}: removed", "Passers"], rows)
    honest_lines(seed)


def honest_lines(seed):
    """People who honestly give the lowest or the highest answer throughout, where nothing is worded in reverse."""
    rows = []
    for name, design, point in (
        ("'Never' on symptom scales", Design(scales=3, symptom_scales=3), 0),
        ("Top marks", Design(scales=3, reversed_share=0, item_means=(1.1, 0.2)), 4),
    ):
        for share in (0.05, 0.3):
            found = []
            for number in range(5):
                survey, honest = simulate(design, seed + number).survey, round(share * design.people)
                survey.answers[:honest] = point
                floods = [flooded(survey, kind, 0.3, np.random.default_rng(seed)) for kind in KINDS[:2]]
                found.append([flags(each, bundled_model(Method.DEFAULT))[:honest].mean() for each in (survey, *floods)])
            rows.append([name, f"{share:.0%}", *np.mean(found, 0)])
    headings = ["Who", "Of the people", "Flagged", "With 30% random rows", "With 30% straight lines"]
    show("Honest straight lines in simulated surveys", headings, rows)
