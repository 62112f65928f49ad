"""Fitting and scoring on one thread, beside R's `mirt` and, if HEED_PEER_PYTHON names a Python with it, PyPI's."""

import os
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from engine.timed.models import ModelKind, fit_model
from engine.timed.parameters import Design
from tests.benchmarks.inputs import timed_test
from tests.benchmarks.measuring import HEED, ONE_THREAD, process, r_has, seconds, show
from tests.timed.test_against_r import PARTIAL, data, new_design

_R = """
suppressMessages(library(mirt)); d <- read.csv(commandArgs(TRUE)[1]); Y <- d[1:60]; T <- as.matrix(d[61:120])
F <- 1 * sweep(T, 2, pmin(colMeans(T) / 10, 10), ">="); M <- Y; M[F == 0] <- NA
timed <- function(...) cat(system.time(fscores(mirt(..., verbose=FALSE), full.scores.SE=TRUE))[3], "")
timed(Y, mirt.model("F = 1-60\\nPRIOR = (1-60, g, norm, -1.09, 0.5)"), "3PL")
timed(M, 1, "2PL", guess=0.25)
timed(cbind(M, F), mirt.model("A = 1-60\\nE = 61-120\\nCOV = A*E, E*E"), rep(c("2PL", "Rasch"), each=60),
    guess=rep(c(0.25, 0), each=60))
"""
_PYPI = """
import sys, time, warnings, numpy as np, mirt
warnings.simplefilter("ignore")
d = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1); y, t = d[:, :60].astype(int), d[:, 60:]
for data, model in ((y, "3PL"), (np.where(t >= np.minimum(t.mean(0) / 10, 10), y, -1), "2PL")):
    began = time.perf_counter()
    mirt.fscores(mirt.fit_mirt(data, model=model, accelerate="squarem", compute_standard_errors=False), data)
    print(time.perf_counter() - began)
"""


def partial_credit_and_anchors():
    """On the data of tests/reference/partial-credit, whose script times R."""
    if not r_has("mirt"):
        return
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        lines = process("Rscript", PARTIAL / "make.R", "--time", env=ONE_THREAD)[2].splitlines()
    rows, answers = [], data(PARTIAL)
    for name, _took, theirs, *_unit in map(str.split, filter(lambda line: " took " in line, lines)):
        with threadpool_limits(1):
            ours = seconds(partial(fit_model, ModelKind(name.split("_")[1]), *answers, new_design(name)), 5)
        rows.append([name, ours, float(theirs), f"{float(theirs) / ours:.0f}×"])
    show("Fit and scores, 1,500 people and 20 items, seconds", ["Model", "Heed", "R mirt", "Ratio"], rows)


def large_files():
    """Times to the millisecond are nearly all different, which makes reading and writing them the larger part."""
    tenths, made = timed_test(100_000, 100)
    random, exact = np.random.default_rng(0), tenths.with_name("milliseconds.csv")
    times = random.lognormal(*np.where(made.flags == 1, [[[3.4]], [[0.5]]], 0.3)).round(3)
    frames = [pd.DataFrame(values).add_prefix(prefix) for values, prefix in ((made.scores, "r_"), (times, "t_"))]
    pd.concat(frames, axis=1).to_csv(exact, index=False)
    rows = []
    for name, path in (("Tenths of a second", tenths), ("Milliseconds", exact)):
        total, peak, _output = process(*HEED, "test", path, "--out", path.with_suffix(""))
        rows.append([name, f"{total:.1f}", f"{peak:.0f}"])
    show("`heed test` on 100,000 × 100, on all cores", ["Times in", "Seconds", "Peak MB"], rows)


def run():
    partial_credit_and_anchors()
    large_files()
    rows, whole = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for people in (2_000, 20_000, 200_000):
            path, made = timed_test(people, 60)
            with threadpool_limits(1):
                ours = [
                    seconds(
                        lambda kind=kind, made=made: fit_model(
                            kind, made.scores, made.flags, Design.right_or_wrong(made.items.c)
                        ),
                        3,
                    )
                    for kind in ModelKind
                ]
            total, peak, _ = process(*HEED, "test", path, "--out", folder / "out", env=ONE_THREAD)
            r_total, r, pypi = None, [], []
            if people < 100_000 and r_has("mirt"):
                (script := folder / "fit.R").write_text(_R)
                r_total, _, output = process("Rscript", script, path, env=ONE_THREAD)
                r = [float(word) for word in output.split()]
            if people < 100_000 and (python := os.environ.get("HEED_PEER_PYTHON")):
                pypi = [float(word) for word in process(python, "-c", _PYPI, path, env=ONE_THREAD)[2].split()]
            for index, kind in enumerate(ModelKind):
                peers = [times[index] if index < len(times) else "" for times in (r, pypi)]
                ratio = f"{min(filter(None, peers)) / ours[index]:.0f}×" if any(peers) else ""
                rows.append([f"{people:,}", kind.value, ours[index], *peers, ratio])
            whole.append(
                [
                    f"{people:,}",
                    f"{total:.1f}",
                    f"{peak:.0f}",
                    *([f"{r_total:.1f}", f"{r_total / total:.0f}×"] if r_total else ["", ""]),
                ]
            )
    show(
        "Fit and scores, 60 items, seconds",
        ["People", "Model", "Heed", "R mirt", "PyPI mirt", "Against the fastest"],
        rows,
    )
    show("`heed test` as a whole process", ["People", "Seconds", "Peak MB", "R script, seconds", "Ratio"], whole)
