"""Each step's time as surveys grow, and beside `insufficient-effort` and R's `careless`."""

import gc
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
from engine.reports.survey.export import ExportOptions, export
from engine.reports.survey.report import screening_report
from engine.study.decisions import Decisions
from engine.study.impact import Scales, reversed_items
from engine.study.outcome import decide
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
    growth()


def as_shipped(work, repeats):
    """With BLAS on one thread and no garbage collection, as Heed runs. The peers keep their own defaults."""
    gc.disable()
    try:
        with threadpool_limits(1, "blas"):
            return seconds(work, repeats)
    finally:
        gc.enable()


def growth():
    """Ten runs of the small size alternate with one of the large, so that both meet the same swings of the machine."""
    columns = {}
    for small, large in (SIZES[2:4], (NARROWER, SIZES[4])):
        few, many = steps(survey_file(*small)), steps(survey_file(*large))
        times = {}
        for name in few:
            rounds = [
                (sum(as_shipped(few[name], 1) for _ in range(10)) / 10, as_shipped(many[name], 1))
                for _ in range(1 if name == "Score, paper" and large[0] > 100_000 else 3)
            ]
            times[name] = np.median(rounds, 0)
        for index, size in enumerate((small, large)):
            columns[size_name(size)] = {name: f"{pair[index]:.3f}" for name, pair in times.items()}
        columns["Growth" + " " * len(columns)] = {name: f"{pair[1] / pair[0]:.1f}×" for name, pair in times.items()}
    show_by_size("The engine's steps: seconds by people × items, and their growth", "Step", columns)


def steps(path):
    table = read_table(path)
    mapping = guess_mapping(table)
    screening = screen(table, mapping, bundled_model(Method.DEFAULT), Decisions())
    outcome = decide(screening, Decisions())
    return {
        "Read CSV": lambda: read_table(path),
        "Guess the mapping": lambda: guess_mapping(table),
        "Score, default": lambda: screen(table, mapping, bundled_model(Method.DEFAULT), Decisions()),
        "Score, paper": lambda: screen(table, mapping, bundled_model(Method.PAPER), Decisions()),
        "Classic indices": lambda: classic_indices(screening.survey),
        "Impact": lambda: Scales(screening, reversed_items(screening, outcome.decisions)).figures(
            outcome.verdicts.kept
        ),
        "Report content": lambda: screening_report(outcome),
        "Save study": lambda: save_study(Work(screening, outcome.decisions), folder() / "s.heedstudy"),
        "Reasons, and write CSV": lambda: export(outcome, folder() / "out.csv", ExportOptions()),
    }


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
    survey = screen(table, guess_mapping(table), bundled_model(Method.DEFAULT), Decisions()).survey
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
