import pytest

from engine.mapping.reuse import open_survey
from engine.plan.columns import column_position
from engine.plan.matcher import Matcher
from engine.plan.plan import Comparison, Condition
from engine.tables.read import read_table


@pytest.fixture
def holding(write_rows):
    """The cells of a column for which a condition holds."""

    def run(cells, comparison, value="", platform=()):
        rows = [["id", "x", *platform], *([f"p{n}", cell, *["1"] * len(platform)] for n, cell in enumerate(cells))]
        table, mapping, _ = open_survey(write_rows(rows))
        holds = Matcher(table, mapping, {}).holds(Condition(Comparison(comparison), value, column="X"))
        return [cell for cell, met in zip(cells, holds, strict=True) if met]

    return run


@pytest.mark.parametrize(
    ("comparison", "value", "expected"),
    [
        ("less", "18", ["9", "17.5"]),
        ("at most", "18", ["9", "17.5", "18"]),
        ("more", 18.0, ["100"]),
        ("at least", "18", ["18", "100"]),
        ("is", "18.0", ["18"]),
        ("is not", "18", ["9", "17.5", "100", "", "Old"]),
        ("blank", "", [""]),
        ("not blank", "", ["9", "17.5", "18", "100", "Old"]),
        ("contains", "OL", ["Old"]),
        ("less", "young", []),
    ],
)
def test_each_comparison(holding, comparison, value, expected):
    assert holding(["9", "17.5", "18", "100", "", "Old"], comparison, value) == expected


def test_a_platform_s_code_for_no_answer_is_not_a_low_number(holding):
    qualtrics = ("ResponseId", "Finished", "UserLanguage")
    assert holding(["17", "-99", "40"], "less", "18", qualtrics) == ["17"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-29 23:59:00", "2024-03-01 09:00:00", "2024-03-02 00:00:00"],
        ["29/02/2024 23:59", "01/03/2024 09:00", "02/03/2024 00:00"],
        ["2/29/2024 11:59 PM", "3/1/2024 9:00 AM", "3/2/2024 12:00 AM"],
        ["29.02.2024", "01.03.2024", "02.03.2024"],
        ["2024年2月29日 23:59", "2024年3月1日 9:00", "2024年3月2日 0:00"],
    ],
)
@pytest.mark.parametrize(("comparison", "place"), [("before", 0), ("after", 2)])
def test_a_day_is_neither_before_nor_after_itself(holding, cells, comparison, place):
    assert holding(cells, comparison, "2024-03-01") == [cells[place]]


def test_a_time_of_day_can_be_given(holding):
    cells = ["2024-03-01 08:59:59", "2024-03-01 09:00:00", "", "soon", "1999"]
    assert holding(cells, "before", "2024-03-01 09:00") == cells[:1]


@pytest.mark.parametrize(("heading", "position"), [("Age", 0), ("age", 1), ("AGE", 0)])
def test_headings_that_differ_only_in_case_are_told_apart(write_rows, heading, position):
    table = read_table(write_rows([["Age", "age"], ["30", "40"], ["31", "41"]]))
    assert column_position(table, heading) == position
