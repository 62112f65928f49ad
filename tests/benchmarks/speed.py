"""Each step's time as surveys grow, and beside `insufficient-effort` and R's `careless`."""

import sys
import time
import warnings
from dataclasses import replace
from pathlib import Path

import ier
import numpy as np
from threadpoolctl import threadpool_limits

from engine.detector.model import Method, bundled_model
from engine.features.classic import classic_indices
from engine.mapping.guess import guess_mapping
from engine.study.decisions import Decisions, decide
from engine.study.export import ExportOptions, export
from engine.study.impact import Scales, reversed_items
from engine.study.report import screening_report
from engine.study.screening import screen
from engine.study.study_file import Work, save_study
from engine.tables.read import read_table
from tests.benchmarks.inputs import SIZES, folder, size_name, survey_file
from tests.benchmarks.measuring import HEED, process, r_has, seconds, show, show_by_size

NARROWER = (300, 250)
_R_CARELESS = """
library(careless); x <- read.csv(commandArgs(TRUE)[1])[-(1:2)]
cat(system.time({longstring(x); irv(x); mahad(x, plot=FALSE); evenodd(x, rep(10, 10))
    psychsyn(x, 0.5); psychant(x, -0.5)})[3])
"""


def run():
    against_peers()
    times = {size: steps(survey_file(*size)) for size in (*SIZES, NARROWER)}
    columns = {size_name(size): {step: f"{took:.2f}" for step, took in times[size].items()} for size in SIZES}
    for name, (small, large) in {"Rows × 10": SIZES[2:4], "Items × 10": (NARROWER, SIZES[4])}.items():
        columns[name] = {step: f"{took / times[small][step]:.1f}×" for step, took in times[large].items()}
    show_by_size("The engine's steps: seconds by people × items, and their growth", "Step", columns)


def as_shipped(work, repeats):
    """With BLAS on one thread, as main.py sets it. The peers keep their own defaults."""
    with threadpool_limits(1, "blas"):
        return seconds(work, repeats)


def steps(path):
    times = {}

    def timed(name, work):
        results = {}
        with threadpool_limits(1, "blas"):
            times[name] = np.median([seconds(lambda: results.update(last=work())) for _ in range(3)])
        return results["last"]

    table = timed("Read CSV", lambda: read_table(path))
    mapping = timed("Guess the mapping", lambda: guess_mapping(table))
    screening = timed("Score, default", lambda: screen(table, mapping, bundled_model(Method.DEFAULT)))
    timed("Score, paper", lambda: screen(table, mapping, bundled_model(Method.PAPER)))
    outcome = decide(screening, Decisions())
    timed("Classic indices", lambda: classic_indices(screening.survey))
    timed("Impact", lambda: Scales(screening, reversed_items(screening, outcome.decisions)).figures(~outcome.removed))
    timed("Report content", lambda: screening_report(outcome))
    timed("Save study", lambda: save_study(Work(screening, outcome.decisions), folder() / "s.heedstudy"))
    timed("Reasons, and write CSV", lambda: export(outcome, folder() / "out.csv", ExportOptions()))
    return times


def file_to_file(path, runs):
    ours = [*HEED, "screen", path, "--out", folder() / "out.csv"]
    theirs = [Path(sys.executable).with_name("ier"), "screen", path, "--output", folder() / "ier.csv"]
    theirs += ["--id-column", "id", "--exclude-column", "duration", "--format", "csv"]
    return np.median([[process(*command)[0] for command in (ours, theirs)] for _ in range(runs)], 0)


def against_peers():
    rows = [
        [f"{size_name(size)}{remark}, file to file", "`ier screen`", *file_to_file(survey_file(*size, *kind), runs)]
        for size, kind, remark, runs in (
            (SIZES[0], (), "", 9),
            (SIZES[1], (), "", 9),
            (SIZES[2], (), "", 9),
            (SIZES[2], ("blanks",), " with a tenth blank", 9),
            (SIZES[3], (), "", 3),
            (SIZES[4], (), "", 3),
        )
    ]
    path, small = survey_file(*SIZES[2]), survey_file(*SIZES[1])
    table = read_table(path)
    survey = screen(table, guess_mapping(table), bundled_model(Method.DEFAULT)).survey
    values = np.asfortranarray(survey.answers + 1.0)  # As from pandas, and the order in which the peer is fastest.

    def their_indices():
        for index in (ier.longstring_scores, ier.irv, ier.mahad, ier.psychsyn, ier.psychant, ier.person_total):
            index(values)
        ier.evenodd(values, [10] * 10)

    def both():
        time.sleep(0.2)  # The peer's BLAS threads go on spinning for a while.
        return as_shipped(lambda: classic_indices(replace(survey)), 1), seconds(their_indices)

    with warnings.catch_warnings(action="ignore"):
        times = np.median([both() for _ in range(15)], 0)
    rows.append([f"Classic indices, {size_name(SIZES[2])}", "`insufficient-effort`", *times])
    if r_has("careless"):
        few = survey.people(slice(10_000))
        rows.append(
            [
                "Classic indices, 10,000 × 100",
                "R `careless`",
                as_shipped(lambda: classic_indices(few), 5),
                float(process("Rscript", "-e", _R_CARELESS, small)[2]),
            ]
        )
    show(
        "Beside the peers, seconds",
        ["Job", "Peer", "Heed", "Peer's time", "Ratio"],
        [[*row, f"{row[3] / row[2]:.1f}×"] for row in rows],
    )
