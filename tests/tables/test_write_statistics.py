import datetime as dt

import pandas as pd
import pyreadstat
import pytest

from engine.tables.output import Output
from engine.tables.read import read_table
from engine.tables.table import Column
from engine.tables.write import write_table
from tests.tables.outputs import output, whole_file

LABELS = {"q": {1: "Nie", 5: "Immer", 99: "Weiß nicht"}}
OWN_FORMAT = ["formats.sav", "formats.dta", "legal-names.sav", "unicode-names.dta", "sav-impossible-date.sav"]
DETAILS = (
    *("column_names", "column_labels", "file_label", "notes", "original_variable_types"),
    *("variable_value_labels", "missing_ranges", "variable_measure"),
)


def raw(path):
    read = pyreadstat.read_sav if path.suffix == ".sav" else pyreadstat.read_dta
    return read(path, user_missing=True, disable_datetime_conversion=True)


def details_of(path):
    return {name: getattr(raw(path)[1], name) for name in DETAILS}


@pytest.fixture
def spss(tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame({"q": [1.0, 5, 99, None], "code": ["1".ljust(40), "2", "", "3"]}),
        tmp_path / "in.sav",
        column_labels={"q": "Wie oft?"},
        variable_value_labels=LABELS,
        missing_ranges={"q": [99]},
        variable_measure={"q": "ordinal"},
    )
    return tmp_path / "in.sav"


@pytest.fixture
def stata(tmp_path):
    details = {"variable_value_labels": {"q": {1: "Never", "a": "Refused"}}, "missing_user_values": {"q": ["a"]}}
    pyreadstat.write_dta(pd.DataFrame({"q": [1, "a", 2]}), tmp_path / "in.dta", file_label="Welle 2", **details)
    return tmp_path / "in.dta"


@pytest.fixture(params=[*OWN_FORMAT, "spss", "stata"])
def original(request, cases):
    return cases / request.param if "." in request.param else request.getfixturevalue(request.param)


def test_its_own_format_keeps_every_value(original, saved):
    assert raw(saved(original, original.suffix))[0].equals(raw(original)[0])


def test_its_own_format_keeps_names_labels_formats_and_notes(original, saved):
    assert details_of(saved(original, original.suffix)) == details_of(original)


def test_spss_value_labels_reach_stata(spss, saved):
    assert raw(saved(spss, ".dta"))[1].variable_value_labels == LABELS


def test_stata_missing_codes_are_missing_in_spss(stata, saved):
    assert pyreadstat.read_sav(saved(stata, ".sav"))[0]["q"].isna().tolist() == [False, True, False]


def test_stata_missing_codes_keep_their_labels_in_spss(stata, saved):
    assert raw(saved(stata, ".sav"))[1].variable_value_labels["q"][-901] == "Refused"


@pytest.mark.parametrize("suffix", [".sav", ".dta"])
def test_any_heading_becomes_a_legal_name_and_stays_as_the_label(saved, suffix):
    headings = ["How old? (years)", "how old? (years)", "1st", "with", "年齢", "x" * 70, "?", "@home", "m²"]
    table = read_table(saved(output(**{heading: ["1"] for heading in headings}), suffix))
    assert [label or name for name, label in zip(table.names, table.labels, strict=True)] == headings


def test_names_that_stata_reserves_are_saved_as_labels(cases, saved):
    table = read_table(saved(cases / "reserved-names.csv", ".dta"))
    assert table.names[:2] == ["vstr1", "vstr2"]
    assert table.labels[:2] == ["str1", "str2"]


@pytest.mark.parametrize(("cells", "display"), [(["3", "5"], "F8.0"), (["0.1234", "1"], "F8.4"), (["1" * 12], "F12.0")])
def test_spss_shows_numbers_as_they_were_written(saved, cells, display):
    assert raw(saved(output(a=cells), ".sav"))[1].original_variable_types["a"] == display


@pytest.mark.parametrize(
    ("cells", "kind"),
    [(["1", "NA"], "double"), (["1", " ", ""], "double"), (["1", "NA", ""], "string"), (["1", "N/A"], "string")],
)
def test_a_word_is_a_blank_only_if_that_loses_nothing(saved, cells, kind):
    assert raw(saved(output(a=cells), ".sav"))[1].readstat_variable_types["a"] == kind


def test_a_stamp_at_midnight_does_not_turn_its_column_into_text(saved):
    column = Column.of_cells([dt.date(2024, 3, 1), dt.datetime(2024, 3, 1, 9, 5)])
    assert raw(saved(Output(["a"], [""], [column]), ".sav"))[1].original_variable_types["a"] == "DATETIME20"


def test_a_time_zone_moves_to_the_label(saved):
    assert read_table(saved(output(Timestamp=["2025/06/25 10:13:31 PM PST"]), ".sav")).labels == ["Timestamp (PST)"]


@pytest.mark.parametrize(("cells", "labels"), [(["m", "f"], {"m": "Male", "f": "Female"}), (["", ""], {"no": "None"})])
def test_labelled_text_stays_text_by_way_of_a_workbook(saved, tmp_path, cells, labels):
    frame = pd.DataFrame({"n": [1, 2], "code": cells})
    pyreadstat.write_sav(frame, tmp_path / "in.sav", variable_value_labels={"code": labels})
    again, about = raw(saved(saved(tmp_path / "in.sav", ".xlsx"), ".sav"))
    assert again["code"].tolist() == cells
    assert about.variable_value_labels == {"code": labels}


def test_long_names_with_value_labels_are_saved_for_stata(tmp_path):
    names = [f"how_often_do_you_feel_like_this_{n:02}" for n in range(12)]
    labels = {name: {1: "Never", 2: "Often"} for name in names}
    frame = pd.DataFrame(dict.fromkeys(names, (1.0, 2.0)))
    pyreadstat.write_sav(frame, tmp_path / "in.sav", variable_value_labels=labels)
    write_table(whole_file(tmp_path / "in.sav"), tmp_path / "out.dta")
    assert list(raw(tmp_path / "out.dta")[1].variable_value_labels.values()) == list(labels.values())
