"""Timing and tables for the benchmarks."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
HEED = [sys.executable, str(ROOT / "main.py")]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
# A child's peak memory starts at its parent's size, so a small launcher stands between.
_LAUNCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(bool(status))
"""


def show(title, headings, rows):
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(
            "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |",
            flush=True,
        )


def show_by_size(title, heading, columns):
    """From each size's cells by row. The first size has every row."""
    rows = [[name, *(cells.get(name, "") for cells in columns.values())] for name in next(iter(columns.values()))]
    show(title, [heading, *columns], rows)


def time_and_memory(elapsed, megabytes):
    return f"{elapsed:.{1 + (elapsed < 1)}f} ({megabytes:,.0f})"


def seconds(work, repeats=1):
    """The best of `repeats`."""
    best = np.inf
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - began)
    return best


def process(*command, env=None):
    """Seconds, peak MB and output of a whole process. Needs Linux."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, capture_output=True, text=True, env=os.environ | (env or {}), check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    elapsed, megabytes = done.stderr.splitlines()[-1].split()
    return float(elapsed), float(megabytes), done.stdout


def r_has(*packages):
    loads = ";".join(f"library({name})" for name in packages)
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(["Rscript", "-e", loads], capture_output=True).returncode
    )
