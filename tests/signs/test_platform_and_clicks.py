import numpy as np
import pytest

from engine.mapping.editing import with_role
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from tests.samples import plain_rows, with_columns
from tests.signs.samples import marked, signs_in, signs_of


def one_in(usual, odd):
    """The cell of record 7 differs."""
    return [odd if record == 7 else usual for record in range(150)]


@pytest.mark.parametrize(
    ("heading", "usual", "suspect", "computer"),
    [
        ("Q_RecaptchaScore", "0.5", "0.4000000059", False),
        ("Q_RelevantIDFraudScore", "25", "30", False),
        ("Q_RelevantIDDuplicateScore", "70", "75", True),
        ("Q_BallotBoxStuffing", "", "true", True),
        ("Q_DuplicateRespondent", "FALSE", "TRUE", True),
    ],
)
def test_a_platform_s_score_is_suspect_from_its_cut_off(write_rows, heading, usual, suspect, computer):
    sign = signs_in(write_rows(with_columns(plain_rows(), **{heading: one_in(usual, suspect)})))["platform_score"]
    assert marked(sign) == [7]
    assert sign.shared_computer[7] == computer


@pytest.mark.parametrize("missing", ["", "-99"])
def test_a_missing_bot_score_is_not_a_low_one(write_rows, missing):
    path = write_rows(with_columns(plain_rows(), Q_RecaptchaScore=one_in("0.9", missing)))
    assert marked(signs_in(path)["platform_score"]) == []


@pytest.mark.parametrize(("usual", "suspect"), [("no", "yes"), ("0.9", "0.1"), ("0.1", "0.9"), ("10", "90")])
def test_a_score_that_the_user_names_is_read_by_its_values(write_rows, usual, suspect):
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows(), vendor=one_in(usual, suspect))))
    mapping = with_role(mapping, [14], Role.PLATFORM_SCORE, table.columns)
    assert marked(signs_of(table, mapping)["platform_score"]) == [7]


def with_clicks(position, cells):
    rows = plain_rows()
    for row, cell in zip(rows, ["t_Click Count", *cells], strict=True):
        row.insert(position, cell)
    return rows


@pytest.mark.parametrize("position", [2, 8, 14])
def test_under_half_as_many_clicks_as_answers_is_a_sign_wherever_the_timer_stands(write_rows, position):
    sign = signs_in(write_rows(with_clicks(position, one_in("7", "2"))))["few_clicks"]
    assert marked(sign) == [7]
    assert sign.facts["answers"][7] == 6


@pytest.mark.parametrize("clicks", ["3", ""])
def test_half_as_many_clicks_or_no_count_is_no_sign(write_rows, clicks):
    assert marked(signs_in(write_rows(with_clicks(8, one_in("7", clicks))))["few_clicks"]) == []


def test_a_timer_of_a_page_without_ratings_gives_no_sign(write_rows):
    assert "few_clicks" not in signs_in(write_rows(with_clicks(8, np.resize(["0", "1"], 150))))
