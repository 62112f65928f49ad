import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from build_scripts.public_surveys import described_mapping
from engine.mapping.mapping import Cause, Role
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.tables.output import Output
from engine.tables.write import write_table
from tests.conftest import SHARED
from tests.samples import read_survey

EXPECTED = SHARED / "exports" / "expected.json"
FILES = json.loads(EXPECTED.read_text("utf-8"))["files"] if EXPECTED.exists() else [{"file": "absent"}]
each_file = pytest.mark.parametrize("expected", FILES, ids=lambda expected: expected["file"])


def check(path, expected):
    table, mapping, _ = open_survey(path)
    recorded = tuple(rule for rule in mapping.rules if rule.cause != Cause.NO_CONSENT)
    survey, rows = survey_of(table, replace(mapping, rules=recorded))
    items = set(mapping.columns(Role.ITEM))
    assert len(table) == expected["respondents"]
    assert sorted(set(range(len(table))) - set(rows.tolist())) == expected["incomplete_rows"]
    assert (np.nanmedian(survey.seconds) if (survey.seconds > 0).any() else None) == expected["median_seconds"]
    assert set(expected["items"]) <= items
    assert not set(expected["not_items"]) & items
    return mapping, survey


@each_file
def test_reads_as_expected(shared, expected):
    mapping, survey = check(shared / "exports" / expected["file"], expected)
    assert mapping.columns(Role.CHECK) == [each["position"] for each in expected["checks"]]
    assert (survey.checks_answered & ~survey.checks_failed).sum(0).tolist() == [
        each["passed"] for each in expected["checks"]
    ]
    if expected["made_up"]:
        assert np.array_equal(survey.answers, read_survey(shared / "exports" / "made-up-plain.csv")[1].answers)


def respelled(cell):
    cell = re.sub(r"^(\d{4})-(\d\d)-(\d\d) ", r"\3.\2.\1 ", cell)
    return (
        f" {re.sub(r'^(-?[0-9]+)[.]([0-9]+)$', lambda found: found[1] + ',' + found[2], cell).upper()} " if cell else ""
    )


@each_file
@pytest.mark.parametrize("change", ["respelled", "one header row", "xlsx", "sav"])
def test_reads_the_same_when_saved_again(shared, tmp_path, expected, change):
    table = open_survey(shared / "exports" / expected["file"])[0]
    if table.reading.header_rows == 0 or (change != "respelled" and "legacy" in expected["file"]):
        pytest.skip("this layout keeps its meaning in what the change would drop")
    if change == "sav" and "SurveyMonkey" in expected["platform"]:
        pytest.skip("a variable's name cannot hold these headings")
    records = [list(row) for row in zip(*(column.cells() for column in table.columns), strict=True)]
    if change in ("xlsx", "sav"):
        write_table(Output(table.names, table.labels, table.columns), path := tmp_path / f"again.{change}")
    else:
        rows = (
            [table.names, *records]
            if change == "one header row"
            else [list(map(respelled, row)) for row in table.header + records]
        )
        with (path := tmp_path / "again.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";", lineterminator="\n").writerows(rows)
    check(path, expected)


def test_the_climate_export_s_quirks(climate):
    mapping = open_survey(climate)[1]
    assert "99" not in mapping.grid_of(18).scale.points
    assert [mapping.grid_of(position).scale.points[0] for position in (48, 49)] == ["-3", "1"]
    assert mapping.fields[46].right == ("7",)
    assert not mapping.fields[46].doubt


def test_the_public_surveys_are_guessed_as_their_authors_describe_them(shared):
    for about in sorted((shared / "surveys").glob("*/survey.json")):
        guessed, described = open_survey(about.with_name("data.csv"))[1], described_mapping(about.parent)
        for role in (Role.ITEM, Role.CHECK, Role.DURATION, Role.PAGE_TIME):
            assert guessed.columns(role) == described.columns(role), (about.parent.name, role)
        for position in described.columns(Role.ITEM):
            assert guessed.grid_of(position).scale.points == described.grid_of(position).scale.points, about.parent.name
