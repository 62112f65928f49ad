import pytest

from engine.plan.verdicts import Verdict
from engine.reports.survey.summary import question_text
from engine.signs.answers import STOPPED_EARLY
from engine.study.decisions import Decisions
from engine.study.questions import open_questions
from tests.samples import outcome_of, plain_rows, with_columns

STOPPERS = [4, 30, 31]


@pytest.fixture
def rows():
    rows = [
        [*row, *more[2:]] for row, more in zip(plain_rows(), plain_rows(spell=lambda code: str(6 - code)), strict=True)
    ]
    rows[0][14:] = [f"{'cd'[item // 6]}_{item % 6 + 1}" for item in range(12)]
    half = len(rows[0]) // 2
    for record in STOPPERS:
        rows[record + 1][half:] = [""] * (len(rows[0]) - half)
    return rows


def test_heed_asks_about_people_who_stop_in_a_file_that_does_not_say_who_finished(write_rows, rows):
    outcome = outcome_of(write_rows(rows))
    (question,) = open_questions(outcome)
    assert question_text(outcome.screening, question).startswith("3 people stopped before the last")
    assert not outcome.verdicts.left_out.any()


def test_a_yes_leaves_them_out_as_unfinished(write_rows, rows):
    verdicts = outcome_of(write_rows(rows), decisions=Decisions(premises={STOPPED_EARLY: True})).verdicts
    assert verdicts.decided_by("unfinished").nonzero()[0].tolist() == STOPPERS
    assert (verdicts.verdict[STOPPERS] == Verdict.LEFT_OUT).all()


def test_people_who_answered_a_later_question_did_not_stop(write_rows, rows):
    assert open_questions(outcome_of(write_rows(with_columns(rows, age=range(20, 50))))) == []
