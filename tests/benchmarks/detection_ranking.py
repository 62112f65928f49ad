"""How well people are ranked on the public surveys, leaving one group out."""

import warnings

import ier
import numpy as np

from engine.base.errors import TooLittleData
from engine.detector.inputs import inputs_of
from engine.detector.model import Level, Method
from engine.detector.scoring import predict
from engine.training.metrics import auc, recall_at
from engine.training.train import Recipe, prepare, train
from tests.benchmarks.detection_models import KEPT_ASIDE
from tests.benchmarks.measuring import show


def run(detectors):
    paper = train("", prepare(detectors.surveys, Method.PAPER), Recipe(Method.PAPER))
    real(detectors.surveys, {Method.DEFAULT: detectors.trained, Method.PAPER: paper})
    smaller(detectors.surveys, detectors.trained)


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

    rows = [[survey.name, *values] for survey, *values in zip(surveys, *per_survey, strict=True)]
    show("AUC by survey", ["Survey", *methods], rows)
    curve = trained[Method.PAPER].model.timed_curve
    thresholds = {level: curve.threshold(level) for level in Level} | {"0.5": 0.5}
    rows = [[name, threshold, *curve.rates(threshold)] for name, threshold in thresholds.items()]
    show("The paper's model", ["Level", "Threshold", "Passers flagged", "Failers caught"], rows)


def smaller(surveys, trained):
    """Random people and a random run of items, scored by the fold that had not seen that survey."""
    random, rows = np.random.default_rng(0), []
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
            results.append(
                [*both(scores, failed), (scores[~failed].round(4) >= held.fits[0][0].threshold(Level.MODERATE)).mean()]
            )
        rows.append([people, items or "all", *np.mean(results, 0)])
    show("Smaller surveys", ["People", "Items", "AUC", "Recall", "Passers flagged at moderate"], rows)
