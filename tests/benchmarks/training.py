"""The whole validation at the paper's size, beside a plain R script on the same cores."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from engine.base.threads import CORES
from engine.detector.model import Method
from engine.reports.detector.names import learner_name
from engine.training.evaluation import evaluate
from engine.training.fitting import Learner
from engine.training.labelled import LabelledSurvey
from engine.training.simulator import CARELESS, Design, careless_mix, simulate
from engine.training.train import Recipe, prepare, train
from tests.benchmarks.measuring import ONE_THREAD, process, r_has, seconds, show

_R = """
suppressMessages({library(randomForest); library(xgboost); library(parallel)})
d <- read.csv(commandArgs(TRUE)[1]); x <- as.matrix(d[1:13]); cores <- as.integer(commandArgs(TRUE)[2])
timed <- function(fold) cat(system.time(mclapply(0:15, function(s) fold(d$survey != s), mc.cores=cores))[3], "")
timed(function(rows) {
    fits <- lapply(c(2, 3, 4, 6), function(m) randomForest(x[rows, ], factor(d$y[rows]), ntree=500, mtry=m))
    predict(fits[[which.min(sapply(fits, function(f) f$err.rate[500, 1]))]], x[!rows, ], type="prob")
})
timed(function(rows) {
    data <- xgb.DMatrix(x[rows, ], label=d$y[rows], nthread=1)
    settings <- function(depth) list(objective="binary:logistic", max_depth=depth, nthread=1)
    losses <- lapply(1:6, function(depth) xgb.cv(settings(depth), data, 200, nfold=10,
        early_stopping_rounds=10, verbose=0)$evaluation_log$test_logloss_mean)
    depth <- which.min(sapply(losses, min))
    predict(xgb.train(settings(depth), data, which.min(losses[[depth]])), x[!rows, ])
})
"""


def noisy_survey(number):
    """187 failers and 187 passers, with labels about as noisy as real checks."""
    made = simulate(Design(374, 4 + number % 4, shares=careless_mix(0.3)), number)
    tendency = np.isin(made.kinds, CARELESS) + np.random.default_rng(number).normal(0, 0.7, 374)
    return LabelledSurvey(str(number), str(number), made.survey, tendency > np.median(tendency), np.ones(374, bool))


def run():
    surveys = [noisy_survey(number) for number in range(16)]
    examples, learners = prepare(surveys, Method.PAPER), (Learner.FOREST, Learner.BOOSTING)
    ours = [seconds(lambda learner=learner: train("", examples, Recipe(Method.PAPER, learner))) for learner in learners]
    theirs = []
    if r_has("randomForest", "xgboost"):
        with tempfile.TemporaryDirectory() as folder:
            frames = [
                pd.DataFrame(each.inputs.features).assign(y=each.failed * 1, survey=each.name) for each in examples
            ]
            pd.concat(frames).to_csv(data := Path(folder) / "predictors.csv", index=False)
            (script := Path(folder) / "train.R").write_text(_R)
            theirs = [float(word) for word in process("Rscript", script, data, CORES, env=ONE_THREAD)[2].split()]
    rows = []
    for index, name in enumerate([*(learner_name(learner) for learner in learners), "Both"]):
        own, peer = (sum(times) if name == "Both" else times[index] if times else 0 for times in (ours, theirs))
        rows.append([name, f"{own:.0f}", *([f"{peer:.0f}", f"{peer / own:.1f}×"] if peer else ["", ""])])
    rows.append(
        ["Heed's method, with all its tables", f"{seconds(lambda: evaluate('', surveys, Recipe(), ())):.0f}", "", ""]
    )
    show("Leave-one-survey-out, 16 surveys of 374, seconds", ["Learner", "Heed", "R", "Ratio"], rows)
