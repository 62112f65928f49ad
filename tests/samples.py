"""Small made-up inputs for the tests."""

import csv
from dataclasses import replace
from functools import cache

import numpy as np

from engine.detector.model import Method, bundled_model
from engine.mapping.reuse import open_survey
from engine.mapping.survey import Survey, survey_of
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.screening import screen
from engine.training.simulator import Design, careless_mix, simulate
from resources import EXAMPLE_SURVEY


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@cache
def ratings(people=150, scales=2, items=6, categories=5, seed=1):
    """Answers from 1 upwards."""
    return simulate(Design(people, scales, items, categories, shares=careless_mix(0.1)), seed).survey.answers + 1


def plain_rows(people=150, spell=str, **design):
    """An id, a duration and two grids; `spell` turns a code into a cell."""
    answers = ratings(people, **design)
    heading = ["id", "duration", *(f"{'ab'[item // 6]}_{item % 6 + 1}" for item in range(12))]
    return [
        heading,
        *([f"p{n}", str(200 + 7 * n % 131), *(spell(int(code)) for code in row)] for n, row in enumerate(answers)),
    ]


def with_columns(rows, **columns):
    return [
        [*row, *(name if n == 0 else cells[(n - 1) % len(cells)] for name, cells in columns.items())]
        for n, row in enumerate(rows)
    ]


def check_heading(number):
    """Of a check whose right answer, 2, is certain."""
    return f"Attention check {number}: please select 2 here"


def read_survey(path):
    table, mapping, _ = open_survey(path)
    return mapping, survey_of(table, mapping)[0]


def survey_from(answers, categories=5, seconds=None, grids=None, **details):
    """From answers that count from 1, with 0 for a blank."""
    answers = np.asarray(answers, np.int8) - 1
    people, items = answers.shape
    nothing = np.zeros((people, 0), bool)
    survey = Survey(
        answers,
        np.broadcast_to(categories, items).copy(),
        np.zeros(items, int) if grids is None else np.asarray(grids),
        np.full(people, np.nan) if seconds is None else np.asarray(seconds, float),
        np.zeros((people, 0)),
        items,
        nothing,
        nothing,
    )
    return replace(survey, **details)


def outcome_of(path=EXAMPLE_SURVEY, method=Method.DEFAULT, decisions=None):
    table, mapping, _ = open_survey(path)
    decisions = decisions or Decisions()
    return decide(screen(table, mapping, bundled_model(method), decisions), decisions)
