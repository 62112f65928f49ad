"""The options of `heed test` that correct how a file is read and scored."""

import json

import pandas as pd
import pytest

from engine.cli.commands import WindowServices, run
from tests.timed.samples import CASES


@pytest.fixture
def heed_test(tmp_path):
    def heed_test(name, *options, out="out"):
        """Its fit.json, or None if it refused."""
        arguments = ["test", str(CASES / f"{name}.csv"), "--out", str(tmp_path / out), *map(str, options)]
        refused = run(arguments, WindowServices(None, None))
        return None if refused else json.loads((tmp_path / out / "fit.json").read_text())

    return heed_test


def test_missing_codes_reach_answers_and_times(heed_test):
    assert (
        heed_test("missing-9-10000", "--only-missing", "", "--missing-times", "", "--missing", "9,10000")["people"]
        == 197
    )


def test_missing_codes_may_be_negative(heed_test):
    assert "-8" in heed_test("control", "--missing", "-99,-8")["reading"]["missing"]


def test_giving_the_unit_keeps_the_logarithm(heed_test):
    assert heed_test("log-times", "--unit", "minutes")["rapid_answers"] == 110


def test_zero_times_can_be_missing(heed_test):
    assert heed_test("zero-seconds", "--zero-times", "missing")["rapid_answers"] == 0


def test_skips_can_be_ignored(heed_test):
    assert heed_test("rapid-omits", "--omitted", "ignored")["rapid_answers"] == 0


def test_a_long_file_s_columns_can_be_named(heed_test):
    assert heed_test("long-y", "--long", "ID,item,y,RT")["rapid_answers"] == 110


def test_a_saved_mapping_keeps_its_filter(heed_test, tmp_path):
    first = heed_test("long-pre-post", "--where", "run!=pre", "--save-mapping", tmp_path / "m.json")
    assert heed_test("long-pre-post", "--mapping", tmp_path / "m.json")["mirt"] == first["mirt"]


def test_an_earlier_items_file_fixes_the_items(heed_test, tmp_path):
    heed_test("control", out="last")
    heed_test("rapid-never-right", "--anchor", tmp_path / "last" / "items.csv")
    last, this = (
        pd.read_csv(tmp_path / folder / "items.csv").filter(regex="^[abc]_(3pl|mod|mirt)") for folder in ("last", "out")
    )
    pd.testing.assert_frame_equal(this, last, atol=1e-5)


def test_the_earlier_items_file_is_never_written_over(heed_test, tmp_path):
    heed_test("control")
    assert heed_test("control", "--anchor", tmp_path / "out" / "items.csv") is None


def test_a_group_column_gives_a_file_of_groups(heed_test, tmp_path):
    heed_test("control", "--group", "Y1")
    assert pd.read_csv(tmp_path / "out" / "groups.csv").people.tolist() == [35, 165]


@pytest.mark.parametrize("options", [("--scale", "500"), ("--group", "school"), ("--where", "run"), ("--long", "a,b")])
def test_an_unusable_option_is_refused(heed_test, options):
    assert heed_test("control", *options) is None
