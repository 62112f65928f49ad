import pytest

from engine.base.language import set_language
from engine.cli.commands import WindowServices, run
from engine.mapping.doubts import DoubtKey, doubt_of
from engine.mapping.mapping import MAPPING_FILE, Cause
from engine.mapping.reuse import open_survey
from engine.reports.mapping import cause_name, doubt_lines, doubt_text
from engine.reports.survey.report import screening_report
from tests.samples import outcome_of, plain_rows


@pytest.fixture
def doubted(write_rows):
    """Unknown answers under headings that share nothing."""
    rows = plain_rows(spell=lambda code: "vwxyz"[code - 1])
    rows[0][2:] = [f"Q{number}" for number in range(1, 13)]
    return write_rows(rows)


def test_a_mapping_is_the_same_in_every_language(doubted):
    english = open_survey(doubted)[1]
    set_language("ja")
    assert english.doubts()
    assert open_survey(doubted)[1] == english


def test_a_doubt_survives_saving(doubted, tmp_path):
    MAPPING_FILE.save(open_survey(doubted)[1], tmp_path / "m.json")
    assert MAPPING_FILE.load(tmp_path / "m.json").grids[0].doubt == doubt_of(DoubtKey.ORDER_FROM_DATA)


def test_a_doubt_that_was_saved_as_a_sentence_is_shown(write_rows, tmp_path):
    MAPPING_FILE.save(open_survey(write_rows(plain_rows()))[1], path := tmp_path / "m.json")
    path.write_text(path.read_text().replace('"doubt": []', '"doubt": "Look here."', 1))
    assert doubt_lines(MAPPING_FILE.load(path)) == ["id: Look here."]


@pytest.mark.parametrize("key", DoubtKey)
def test_every_doubt_has_a_sentence(key):
    assert doubt_text(doubt_of(key, "one", "two")).endswith((".", "?"))


def test_every_cause_has_a_name_of_its_own():
    assert len(set(map(cause_name, Cause))) == len(Cause)


def test_a_doubt_reaches_the_batch_summary(doubted, tmp_path):
    run(["batch", str(doubted), "--out", str(tmp_path / "out")], WindowServices(None, None))
    assert "does not know these answers" in (tmp_path / "out" / "heed-summary.csv").read_text("utf-8")


def test_a_doubt_reaches_the_report(doubted):
    assert "does not know these answers" in repr(screening_report(outcome_of(doubted), False))
