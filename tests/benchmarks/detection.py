"""Who is caught: on the public surveys, leaving one group out, and on simulated ones."""

import warnings
from dataclasses import replace

import ier
import numpy as np

from build_scripts.public_surveys import public_surveys
from engine.base.errors import TooLittleData
from engine.detector.inputs import inputs_of
from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import predict, score
from engine.features.keying import infer_reversed, keyed_answers
from engine.training.metrics import auc, recall_at
from engine.training.simulator import CARELESS, HONEST_STYLES, Design, careless_mix, simulate
from engine.training.train import Recipe, prepare, train
from tests.benchmarks.measuring import show

KEPT_ASIDE = "lindsay"
SIMULATIONS = {
    "Everyone attentive": Design(),
    "Everyone attentive, weak scales": Design(loadings=(0.4, 0.6)),
    "Symptom scales, one in eight honestly 'never'": Design(symptom_scales=5, shares={"never": 0.125}),
    "30% careless": Design(shares=careless_mix(0.3)),
    "30% careless, no time": Design(shares=careless_mix(0.3), timed=False),
    "30% careless, no reversed items": Design(shares=careless_mix(0.3), reversed_share=0),
    "10% careless": Design(shares=careless_mix(0.1)),
    "3% careless": Design(shares=careless_mix(0.03)),
}


def run():
    if surveys := public_surveys():
        trained = {method: train("", prepare(surveys, method), Recipe(method)) for method in Method}
        real(surveys, trained)
        smaller(surveys, trained[Method.DEFAULT])
    simulated()


def composite(survey):
    values = np.where(survey.answers < 0, np.nan, survey.answers + 1.0)
    with warnings.catch_warnings(action="ignore"):
        scores = ier.composite(np.where(np.isnan(values), np.nanmedian(values, 0), values))
    return np.nan_to_num(scores, nan=np.nanmedian(scores))


def both(scores, failed):
    return auc(scores, failed), recall_at(scores, failed)


def real(surveys, trained):
    def pairs(method, scores="probability"):
        each = trained[method]
        return [
            (getattr(h, scores), w.examples.inputs.survey) for h, w in zip(each.held_out, each.workings, strict=True)
        ]

    methods = {
        "Heed's default": pairs(Method.DEFAULT),
        "Heed's default, without time": pairs(Method.DEFAULT, "untimed"),
        "The paper's model": pairs(Method.PAPER),
        "insufficient-effort composite": [(composite(s.survey), s.survey) for s in surveys],
    }
    aside = np.array([survey.group == KEPT_ASIDE for survey in surveys])
    rows, per_survey = [], []
    for name, scored in methods.items():
        failures = [survey.checks_failed.sum(1) for _, survey in scored]
        any_check = np.array([both(scores, count > 0) for (scores, _), count in zip(scored, failures, strict=True)])
        several = [
            both(s[n != 1], n[n != 1] > 1) for (s, _), n in zip(scored, failures, strict=True) if (n > 1).sum() >= 5
        ]
        rows.append([name, *any_check.mean(0), *any_check[aside].mean(0), *np.mean(several, 0)])
        per_survey.append(any_check[:, 0])
    headings = [
        "Method",
        "AUC",
        "Recall",
        "AUC, group kept aside",
        "Recall, kept aside",
        "AUC, failed 2+",
        "Recall, failed 2+",
    ]
    show(f"Public surveys ({len(several)} have five or more people who failed two checks)", headings, rows)

    against = []
    for scores, survey in pairs(Method.DEFAULT):
        checks = survey.checks_failed
        each = []
        for check in range(checks.shape[1] if checks.shape[1] > 1 else 0):
            own, others = checks[:, check], np.delete(checks, check, 1).any(1)
            # A check flags the share of passers that it does; Heed is also held to that same share.
            alarms = own[~others].mean()
            each.append(
                [
                    auc(own * 1.0, others),
                    own[others].mean(),
                    *both(scores, others),
                    recall_at(scores, others, alarms),
                    alarms,
                ]
            )
        against += [np.nanmean(each, 0)] if each else []
    headings = ["One check: AUC", "Its recall", "Heed: AUC", "Recall at 5%", "Recall at the check's rate", "That rate"]
    show("Predicting the survey's other checks", headings, [np.mean(against, 0).tolist()])

    threshold = trained[Method.DEFAULT].model.timed_curve.threshold(Level.MODERATE)
    flagged = [float((h.probability[~h.failed] >= threshold).mean()) for h in trained[Method.DEFAULT].held_out]
    rows = [[survey.name, *values] for survey, *values in zip(surveys, *per_survey, flagged, strict=True)]
    show("AUC by survey", ["Survey", *methods, "Passers flagged at moderate"], rows)
    curves = {method: each.model.timed_curve for method, each in trained.items()}
    rows = [
        [method, level, curve.threshold(level), *curve.rates(curve.threshold(level))]
        for method, curve in curves.items()
        for level in Level
    ]
    rows.append([Method.PAPER, "0.5", 0.5, *curves[Method.PAPER].rates(0.5)])
    show("Levels", ["Model", "Level", "Threshold", "Passers flagged", "Failers caught"], rows)

    shares = []
    for held, behind in zip(trained[Method.DEFAULT].held_out, trained[Method.DEFAULT].workings, strict=True):
        survey = behind.examples.inputs.survey
        known = np.where(survey.answers < 0, np.nan, survey.answers / (survey.categories - 1))
        keyed = np.where(
            survey.answers < 0, np.nan, keyed_answers(survey, infer_reversed(survey)) / (survey.categories - 1)
        )
        scale_scores = [
            np.nansum(keyed[:, survey.grids == grid] - 0.5, 1) / (survey.grids == grid).sum()
            for grid in set(survey.grids)
        ]
        styles = [
            np.isin(known, (0, 1)).mean(1),
            (np.abs(known - 0.5) <= 0.17).mean(1),
            np.nanmean(known, 1),
            np.abs(scale_scores).mean(0),
        ]
        tops = [~held.failed & (style >= np.quantile(style[~held.failed], 0.9)) for style in styles]
        shares.append([(held.probability[top] >= threshold).mean() for top in tops])
    headings = ["Most end points", "Most middle answers", "Most agreeing", "Most extreme scale scores"]
    show("Real passers flagged at moderate, among the tenth with", headings, [np.mean(shares, 0).tolist()])


def smaller(surveys, trained):
    """Random people and a random run of items, scored by the fold that had not seen that survey."""
    random, threshold, rows = np.random.default_rng(0), trained.model.timed_curve.threshold(Level.MODERATE), []
    for people, items in (
        (30, 8),
        (30, 20),
        (30, None),
        (100, 8),
        (100, 20),
        (100, None),
        (300, 8),
        (300, 20),
        (300, None),
    ):
        results = []
        for labelled, held in zip(surveys, trained.workings, strict=True):
            scores, failed = [], []
            for _ in range(1_500 // people):
                chosen, total = random.permutation(len(labelled.failed))[:people], len(labelled.survey.categories)
                run = np.arange(items or total) + random.integers(total - (items or total) + 1)
                try:
                    inputs = inputs_of(labelled.survey.people(chosen).items(run), Method.DEFAULT)
                except TooLittleData:
                    continue
                scores.append(predict(held.fits[0][0], inputs, np.arange(len(inputs.people))))
                failed.append(labelled.failed[chosen][inputs.people])
            scores, failed = np.concatenate(scores), np.concatenate(failed)
            results.append([*both(scores, failed), (scores[~failed] >= threshold).mean()])
        rows.append([people, items or "all", *np.mean(results, 0)])
    show("Smaller surveys", ["People", "Items", "AUC", "Recall", "Passers flagged at moderate"], rows)


def flags(design):
    made = [simulate(design, seed) for seed in range(10)]
    scores = [score(each.survey, bundled_model(Method.DEFAULT)) for each in made]
    flagged = np.concatenate([each.probability >= each.curve.threshold(Level.MODERATE) for each in scores])
    return flagged, np.concatenate([each.kinds for each in made])


def simulated():
    rows = []
    for name, design in SIMULATIONS.items():
        flagged, kinds = flags(design)
        careless = np.isin(kinds, CARELESS)
        rows.append([name, flagged[careless].mean() if careless.any() else "", flagged[~careless].mean()])
    show("Simulated surveys at the moderate level", ["Survey", "Careless caught", "Others flagged"], rows)
    styles = dict.fromkeys(HONEST_STYLES[:4], 0.05)
    for title, shares in (("Honest styles", styles), ("Honest styles among 30% careless", styles | careless_mix(0.3))):
        flagged, kinds = flags(replace(Design(), shares=shares))
        show(f"{title}: share flagged", list(shares), [[flagged[kinds == kind].mean() for kind in shares]])
