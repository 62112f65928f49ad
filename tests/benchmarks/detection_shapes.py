"""Whether a questionnaire's shape alone gets people flagged, and who is caught in simulated surveys."""

from dataclasses import replace
from itertools import product

import numpy as np

from engine.detector.model import Method, bundled_model
from engine.training.simulator import CARELESS, HONEST_STYLES, Design, careless_mix, simulate
from tests.benchmarks.detection_models import NAMES, SEED, flags, released_model
from tests.benchmarks.measuring import show

SCALES_AND_ITEMS = ((1, 8), (1, 12), (1, 30), (2, 6), (2, 30), (4, 5), (6, 8), (8, 3), (8, 7))
MEANS = {"like": (0, 0.05), "spread": (0.3, 0.45), "ceiling": (1.3, 0.15), "floor": (-1.3, 0.15)}
PEOPLE = (30, 100, 400, 2_000)
PEOPLE_PER_SHAPE = 600
SIMULATIONS = {
    "Symptom scales, one in eight honestly 'never'": Design(symptom_scales=5, shares={"never": 0.125}),
    "30% careless": Design(shares=careless_mix(0.3)),
    "30% careless, no time": Design(shares=careless_mix(0.3), timed=False),
    "30% careless, no reversed items": Design(shares=careless_mix(0.3), reversed_share=0),
    "10% careless": Design(shares=careless_mix(0.1)),
    "3% careless": Design(shares=careless_mix(0.03)),
}


def models():
    return bundled_model(Method.DEFAULT), released_model()


def attentive(seed=SEED):
    """Every shape of the grid, with the number of points and the strength of the scales drawn at random."""
    random, both, found = np.random.default_rng(seed), models(), []
    for (scales, items), reverse, means, people in product(SCALES_AND_ITEMS, (0, 0.25, 0.5), MEANS, PEOPLE):
        weakest = random.uniform(0.45, 0.75)
        design = Design(people, scales, items, int(random.choice([4, 5, 7])), reverse, (weakest, weakest + 0.15))
        design = replace(design, item_means=MEANS[means])
        timed = [simulate(design, int(random.integers(2**31))).survey for _ in range(-(-PEOPLE_PER_SHAPE // people))]
        for surveys in (timed, [replace(each, seconds=each.seconds * np.nan) for each in timed]):
            shares = [np.mean([flags(survey, model) for survey in surveys]) for model in both]
            found.append((design, shares))
    rows = []
    for people in (*PEOPLE, None):
        shares = np.array([own for design, own in found if people in (design.people, None)]).T
        cells = [cell for own in shares for cell in (own.mean(), own.max(), int((own > 0.02).sum()))]
        rows.append([people or "All", shares.shape[1], *cells])
    headings = [f"{name}: {what}" for name in NAMES for what in ("mean", "worst shape", "shapes over 2%")]
    show("Wholly attentive simulated people flagged at moderate", ["People", "Shapes", *headings], rows)
    return found


def real_grids(detectors):
    """Each grid of 8 or more items as if it were the whole survey."""
    found = {"No time": [], "The survey's time, scaled": []}
    for labelled in detectors.surveys:
        whole = labelled.survey
        for grid in np.flatnonzero(np.bincount(whole.grids) >= 8):
            survey = whole.items(np.flatnonzero(whole.grids == grid))
            items = len(survey.categories)
            survey = replace(survey, n_questions=items, page_seconds=whole.page_seconds[:, :0], pages=())
            for results, scale in zip(found.values(), (np.nan, items / whole.n_questions), strict=True):
                both = [flags(replace(survey, seconds=whole.seconds * scale), m) for m in detectors.both(labelled)]
                results.append([[each[~labelled.failed].mean(), each[labelled.failed].mean()] for each in both])
    rows = [
        [time, name, len(passers), passers.mean(), passers.max(), int((passers > 0.08).sum()), failers.mean()]
        for time, results in found.items()
        for name, (passers, failers) in zip(NAMES, np.transpose(results, (1, 2, 0)), strict=True)
    ]
    show("Single real grids", ["Time", "Model", "Grids", "Passers", "Worst grid", "Over 8%", "Failers"], rows)


def careless(seed=SEED):
    def flagged_and_kinds(design):
        made = [simulate(design, seed + number) for number in range(10)]
        flagged = [flags(each.survey, bundled_model(Method.DEFAULT)) for each in made]
        return np.concatenate(flagged), np.concatenate([each.kinds for each in made])

    rows = []
    for name, design in SIMULATIONS.items():
        flagged, kinds = flagged_and_kinds(design)
        bad = np.isin(kinds, CARELESS)
        rows.append([name, flagged[bad].mean() if bad.any() else "", flagged[~bad].mean()])
    show("Simulated surveys at the moderate level", ["Survey", "Careless caught", "Others flagged"], rows)
    rows = []
    for company, others in (("Attentive people", {}), ("30% careless", careless_mix(0.3))):
        flagged, kinds = flagged_and_kinds(Design(shares=dict.fromkeys(HONEST_STYLES[:4], 0.05) | others))
        rows.append([company, *(flagged[kinds == kind].mean() for kind in HONEST_STYLES[:4])])
    show("Honest styles: share flagged", ["Among", *HONEST_STYLES[:4]], rows)
