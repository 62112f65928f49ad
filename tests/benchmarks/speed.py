"""Each feature's time as surveys grow, and beside `insufficient-effort` and R's `careless`."""

import sys
import tempfile
import warnings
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
from tests.benchmarks.measuring import HEED, process, r_has, seconds, show, survey_file

SIZES = ((300, 100), (10_000, 100), (100_000, 100), (1_000_000, 100), (300, 2_500))
_R_CARELESS = """
library(careless); x <- read.csv(commandArgs(TRUE)[1])[-(1:2)]
cat(system.time({longstring(x); irv(x); mahad(x, plot=FALSE); evenodd(x, rep(10, 10))
    psychsyn(x, 0.5); psychant(x, -0.5)})[3])
"""


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = {size: survey_file(folder, *size) for size in SIZES}
        against_peers(folder, files[100_000, 100], files[10_000, 100])
        whole = [process(*HEED, "screen", path, "--out", folder / "out.csv")[:2] for path in files.values()]
        columns = [steps(folder, path, people * items) for (people, items), path in files.items()]
        rows = [[step, *(f"{column[step]:.2f}" if step in column else "" for column in columns)] for step in columns[0]]
        rows += [
            ["`heed screen`, whole process", *(f"{time:.1f}" for time, _ in whole)],
            ["Its peak memory, MB", *(f"{peak:.0f}" for _, peak in whole)],
        ]
        show("Seconds by people × items", ["Step", *(f"{people:,} × {items:,}" for people, items in SIZES)], rows)


def as_shipped(work, repeats):
    """With BLAS on one thread, as main.py sets it. The peers keep their own defaults."""
    with threadpool_limits(1, "blas"):
        return seconds(work, repeats)


def steps(folder, path, cells):
    times = {}

    def timed(name, work):
        results = []
        times[name] = as_shipped(lambda: results.append(work()), 2 if cells < 2e6 else 1)
        return results[0]

    table = timed("Read CSV", lambda: read_table(path))
    mapping = timed("Guess the mapping", lambda: guess_mapping(table))
    screening = timed("Score, default", lambda: screen(table, mapping, bundled_model(Method.DEFAULT)))
    if cells <= 1e7:
        timed("Score, paper", lambda: screen(table, mapping, bundled_model(Method.PAPER)))
    outcome = decide(screening, Decisions())
    timed("Classic indices", lambda: classic_indices(screening.survey))
    timed("Impact", lambda: Scales(screening, reversed_items(screening, outcome.decisions)).figures(~outcome.removed))
    timed("Report content", lambda: screening_report(outcome))
    timed("Save study", lambda: save_study(Work(screening, outcome.decisions), folder / "s.heedstudy"))
    for suffix in (".csv", ".sav", ".dta", ".xlsx")[: 1 if cells > 1e7 else 4]:
        timed(f"Write {suffix}", lambda suffix=suffix: export(outcome, folder / f"out{suffix}", ExportOptions()))
        if suffix != ".csv":
            timed(f"Read {suffix}", lambda suffix=suffix: read_table(folder / f"out{suffix}"))
    return times


def against_peers(folder, path, small):
    ours = [*HEED, "screen", path, "--out", folder / "out.csv"]
    theirs = [
        Path(sys.executable).with_name("ier"),
        "screen",
        path,
        "--id-column",
        "id",
        "--exclude-column",
        "duration",
    ]
    theirs += ["--format", "csv", "--output", folder / "ier.csv"]
    heed, peer = np.median([[process(*command)[0] for command in (ours, theirs)] for _ in range(5)], 0)
    rows = [["100,000 × 100, file to file", "`ier screen`", heed, peer]]

    table = read_table(path)
    survey = screen(table, guess_mapping(table), bundled_model(Method.DEFAULT)).survey
    values = survey.answers + 1.0

    def their_indices():
        for index in (ier.longstring_scores, ier.irv, ier.mahad, ier.psychsyn, ier.psychant, ier.person_total):
            index(values)
        ier.evenodd(values, [10] * 10)

    with warnings.catch_warnings(action="ignore"):
        rows.append(
            [
                "Classic indices, 100,000 × 100",
                "`insufficient-effort`",
                as_shipped(lambda: classic_indices(survey), 5),
                seconds(their_indices, 5),
            ]
        )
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
