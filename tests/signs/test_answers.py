import numpy as np
import pytest

from engine.plan.defaults import DEFAULT_PLAN
from engine.plan.plan import Plan
from engine.plan.verdicts import Verdict
from engine.reports.survey.people import reasons_of
from engine.reports.survey.summary import question_text
from engine.signs.answers import STOPPED_EARLY
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.questions import open_questions
from engine.study.study_file import STUDY_FILE, Work, restore, save_study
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


def with_ratings(people, cell, ratings=12):
    rows = plain_rows()
    for person in people:
        rows[person + 1][2 : 2 + ratings] = [cell] * ratings
    return rows


@pytest.mark.parametrize("cell", ["Don't know", "Not applicable", "わからない", "Keine Ahnung", "99"])
@pytest.mark.parametrize("ratings", [11, 12])
def test_dont_know_for_nearly_every_rating_is_worth_a_look(write_rows, cell, ratings):
    outcome = outcome_of(write_rows(with_ratings([7, 8, 9], cell, ratings)))
    assert np.flatnonzero(outcome.matches.met["dont_know"]).tolist() == [7, 8, 9]
    assert outcome.worth_a_look[7]
    assert reasons_of(outcome, np.array([7])) == [
        [f"has “don't know” or another non-answer for {ratings} of 12 ratings"]
    ]


@pytest.mark.parametrize(("cell", "ratings"), [("Don't know", 6), ("", 11), ("NA", 11)])
def test_blanks_and_one_grid_of_dont_know_are_no_doubt(write_rows, cell, ratings):
    outcome = outcome_of(write_rows(with_ratings([7, 8, 9], cell, ratings)))
    assert not np.any(outcome.matches.met.get("dont_know", False))


def test_heed_asks_where_the_ratings_did_not_apply_to_many(write_rows):
    path = write_rows(with_ratings(range(40), "Not applicable"))
    outcome = outcome_of(path)
    (question,) = open_questions(outcome)
    assert question_text(outcome.screening, question).startswith("40 people have “don't know” or another")
    assert not outcome.matches.met["dont_know"].any()
    assert outcome_of(path, decisions=Decisions(premises={question.premise.key: True})).worth_a_look[:40].all()


def test_a_study_saved_without_the_rule_does_not_gain_it(write_rows, tmp_path):
    plan = Plan(tuple(rule for rule in DEFAULT_PLAN.rules if rule.key != "dont_know"))
    saved = outcome_of(write_rows(with_ratings([7], "Don't know")), decisions=Decisions(plan))
    save_study(Work(saved.screening, saved.decisions), path := tmp_path / "s.heedstudy")
    work = restore(STUDY_FILE.load(path), saved.screening.table)
    opened = decide(work.screening, work.decisions)
    assert (opened.verdicts.verdict == saved.verdicts.verdict).all()
    assert not opened.worth_a_look[7]
