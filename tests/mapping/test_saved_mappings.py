import numpy as np
import pytest

from engine.base.errors import UnreadableFile, UnusableMapping
from engine.mapping import editing
from engine.mapping.mapping import MAPPING_FILE, Role
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.reports.mapping import change_text
from tests.samples import plain_rows, ratings, with_columns


def test_next_week_s_export_is_read_the_same_and_changes_are_named(write_rows, tmp_path):
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows(), Status=["IP Address"])))
    MAPPING_FILE.save(editing.with_role(mapping, [2], Role.OTHER, table.columns), tmp_path / "m.json")
    later = with_columns(plain_rows(), Status=["Spam", *["IP Address"] * 149], extra=["x"])
    later = [[row[-1], *row[:13], row[14]] for row in later]
    later[9][4] = "6"
    table, mapping, changes = open_survey(
        write_rows(later, "later.csv", "utf-16", delimiter="\t"), MAPPING_FILE.load(tmp_path / "m.json")
    )
    expected = ratings()[1:, 1:11].copy()
    expected[7, 0] = 0
    assert np.array_equal(survey_of(table, mapping)[0].answers + 1, expected)
    assert [word in change_text(change) for word, change in zip(("“b_6”", "“extra”", "“6”"), changes, strict=True)] == [
        True
    ] * 3


def test_a_mapping_that_does_not_fit_is_refused(write_rows):
    mapping = open_survey(write_rows(plain_rows()))[1]
    with pytest.raises(UnusableMapping, match="codes and the other labels"):
        open_survey(write_rows(plain_rows(spell=lambda code: "vwxyz"[code - 1])), mapping)
    with pytest.raises(UnusableMapping, match="same survey"):
        open_survey(write_rows([["id", "x"], ["a", 1]]), mapping)


def test_a_mapping_holds_nothing_about_a_respondent(write_rows, tmp_path):
    MAPPING_FILE.save(
        open_survey(write_rows(with_columns(plain_rows(), comment=["my secret"])))[1], tmp_path / "m.json"
    )
    assert not any(text in (tmp_path / "m.json").read_text() for text in ("secret", "p17", str(tmp_path)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer Heed"),
        ('"grid": 0', '"grid": 9', "damaged"),
        ("heed-mapping", "other", "not a Heed"),
        ("{", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_mapping_gets_a_message(write_rows, tmp_path, old, new, cause):
    MAPPING_FILE.save(open_survey(write_rows(plain_rows()))[1], path := tmp_path / "m.json")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(UnreadableFile, match=cause):
        MAPPING_FILE.load(path)
