"""How well the number of options is judged, on simulated tests whose true options are known."""

from itertools import product

import numpy as np

from engine.timed.items import Items
from engine.timed.layout import TimedItem
from engine.timed.models import ModelKind, fit_model
from engine.timed.options import judged_options
from engine.timed.parameters import Design
from tests.benchmarks.measuring import show

MAKE_UPS = {"Four options": [4], "Five options": [5], "True or false": [2], "Constructed": [0], "Half and half": [4, 0]}
SEEDS = range(100, 110)


def one_test(make_up, people, items, rapid_share, seed):
    """The share of items judged right, and the share of people whom that, and assuming four, move by over 0.3 SD."""
    random = np.random.default_rng(seed)
    options = np.resize(make_up, items)

    def chance(counts):
        return (counts > 0) / np.maximum(counts, 1)

    a = random.lognormal(0.15, 0.3, items)
    curves = Items(a, (-a * random.normal(0, 1, items))[:, None], chance(options))
    rapid = (random.random((people, 1)) < 0.15) & (random.random((people, items)) < rapid_share / 0.15)
    chances = np.where(rapid, curves.c, curves.expected_scores(random.normal(size=people)).T)
    scores, flags = (random.random(rapid.shape) < chances).astype(np.int8), (~rapid).astype(np.int8)
    judged = judged_options([TimedItem("", "", None)] * items, scores, np.where(rapid, 1.0, 40.0))
    true, *others = (
        fit_model(ModelKind.MODERATED, scores, flags, Design.right_or_wrong(chance(counts))).theta
        for counts in (options, judged, np.full(items, 4))
    )
    return np.mean(judged == options), *(np.mean(np.abs(theta - true) > 0.3) for theta in others)


def run():
    rows = []
    for (name, make_up), people, rapid in product(MAKE_UPS.items(), (300, 2_000), (0, 0.04)):
        means = np.mean([one_test(make_up, people, 24, rapid, seed) for seed in SEEDS], 0)
        rows.append([name, f"{people:,}", f"{rapid:.0%}", *(f"{mean:.1%}" for mean in means)])
    headings = ["Test", "People", "Rapid", "Items judged right", "Moved, judged", "Moved, assuming four"]
    show("Options judged from the data, 24 items", headings, rows)
