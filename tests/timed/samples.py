"""Made-up timed tests, and short ways to read them."""

from functools import cache
from pathlib import Path

import numpy as np

from engine.tables.read import read_table
from engine.timed.analysis import analyse
from engine.timed.editing import with_options
from engine.timed.guess import guess_layout
from engine.timed.responses import responses_of
from engine.timed.settings import Settings
from engine.timed.simulation import Condition, Plan, generate
from resources import EXAMPLE_TEST
from tests.samples import read_rows

CASES = Path(__file__).parent / "cases"
_ROWS = np.array(read_rows(EXAMPLE_TEST)[1:121])
SCORES, SECONDS = _ROWS[:, 2:26].astype(int), _ROWS[:, 26:].astype(float)


def layout_of(path):
    return guess_layout(read_table(path))


def read(path, options=None):
    table = read_table(path)
    layout = guess_layout(table)
    return responses_of(table, layout if options is None else with_options(layout, options))


def analysed(path, options=None, **settings):
    return analyse(read(path, options), Settings(**settings))


@cache
def case(name, options=None):
    return analysed(CASES / f"{name}.csv", options)


def is_the_example(found):
    return np.array_equal(found.scores, SCORES) and np.allclose(found.seconds, SECONDS, rtol=0.01)


def wide(answer="r_{}", time="t_{}", scores=SCORES, seconds=SECONDS):
    heading = ["id", *(name.format(item + 1) for item in range(scores.shape[1]) for name in (answer, time))]
    pairs = [
        [cell for pair in zip(*person, strict=True) for cell in pair] for person in zip(scores, seconds, strict=True)
    ]
    return [heading, *([f"p{n}", *cells] for n, cells in enumerate(pairs))]


def long(heading=("student_id", "item", "response", "rt"), scores=SCORES):
    rows = [[f"p{n}", f"i{item}", scores[n, item], SECONDS[n, item]] for n in range(120) for item in range(24)]
    return [list(heading), *rows]


def with_column(rows, name, cell):
    """`cell` takes a row's number from 0."""
    return [[*rows[0], name], *([*row, cell(n)] for n, row in enumerate(rows[1:]))]


def simulated(seed=0, people=400, items=12, correlation=0.6, **plan):
    condition = Condition(correlation, 0, effort_difficulty=-2)
    return generate(Plan(people=people, items=items, **plan), condition, np.random.default_rng(seed))


def rows_of(made):
    return wide(scores=made.scores, seconds=np.where(made.flags == 1, 40.5, 1.5))
