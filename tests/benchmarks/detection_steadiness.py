"""How many verdicts change with the order of the rows, one item less, or a tenth more people."""

import numpy as np

from engine.detector.model import Method, bundled_model
from engine.training.simulator import Design, careless_mix, simulate
from tests.benchmarks.detection_models import NAMES, SEED, flags, released_model
from tests.benchmarks.measuring import show

REPEATS = 10


def without_an_item(survey, random):
    items = len(survey.categories)
    return survey, survey.items(np.delete(np.arange(items), random.integers(items))), slice(None)


def without_one_of_fifteen(survey, random):
    return without_an_item(survey.items(np.arange(15) + random.integers(len(survey.categories) - 14)), random)


def with_a_tenth_more(survey, random):
    first = np.sort(random.permutation(len(survey))[: round(len(survey) / 1.1)])
    return survey.people(first), survey, first


CHANGES = {
    "One item less": without_an_item,
    "One item less, of fifteen": without_one_of_fifteen,
    "A tenth more people": with_a_tenth_more,
}


def run(detectors, seed=SEED):
    random, rows = np.random.default_rng(seed), []
    for change, make in CHANGES.items():
        found = []
        for labelled in detectors.surveys:
            for _ in range(REPEATS):
                first, second, common = make(labelled.survey, random)
                pairs = [(flags(first, model), flags(second, model)[common]) for model in detectors.both(labelled)]
                found.append([[len(a), (a != b).sum(), a.sum(), b.sum()] for a, b in pairs])
        for name, (people, flips, before, after) in zip(NAMES, np.transpose(found, (1, 2, 0)), strict=True):
            fewer, more = np.minimum(before, after), np.maximum(before, after)
            doubled = int(((more >= 2 * fewer) & (more - fewer >= 5)).sum())
            shares = ((flips / people).mean(), flips.sum() / people.sum(), (before / people).mean())
            rows.append([change, name, *(f"{share:.2%}" for share in shares), f"{doubled} of {len(flips)}"])
    headings = ["Flips, mean of the surveys", "Of all people", "Flagged", "Doubled or halved, by 5 or more"]
    show("Steadiness at moderate", ["Change", "Model", *headings], rows)

    survey = simulate(Design(6_000, shares=careless_mix(0.1)), seed).survey
    turned = survey.people(slice(None, None, -1))
    both = (bundled_model(Method.DEFAULT), released_model())
    show("Flips from reversing 6,000 rows", NAMES, [[(flags(survey, m) != flags(turned, m)[::-1]).sum() for m in both]])
