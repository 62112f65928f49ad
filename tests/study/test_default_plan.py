"""The default plan on whole files: who must go, and honest surveys that could trip it."""

from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import TooLittleData, UnusableMapping
from engine.detector.model import Method, bundled_model
from engine.mapping.mapping import Cause, RowRule
from engine.mapping.reuse import open_survey
from engine.plan.defaults import DEFAULT_PLAN, DETECTOR_PLAN, with_row_rules
from engine.plan.plan import Action, Comparison, Condition, Rule
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.questions import open_questions, with_check_settled
from engine.study.screening import refuse_missing_columns, screen
from tests.samples import check_heading, outcome_of, plain_rows, with_columns


@pytest.fixture
def screened(write_rows):
    return lambda rows, decisions=None: outcome_of(write_rows(rows), decisions=decisions)


def decided(outcome, key):
    return np.flatnonzero(outcome.verdicts.decided_by(key)).tolist()


def met(outcome, key):
    return np.flatnonzero(outcome.matches.met[key]).tolist()


def test_someone_who_answered_next_to_nothing_is_left_out(screened):
    rows = plain_rows()
    rows[4][3:] = [""] * 11
    assert decided(screened(rows), "no_answers") == [3]


def test_someone_whose_branch_had_no_ratings_stays(screened):
    wide = [
        [
            *row,
            *(
                f"c{k}_{cell[-1]}" if n == 0 else row[2 + (i + n * k) % 12]
                for k in (1, 2)
                for i, cell in enumerate("abcdefghijkl")
            ),
        ]
        for n, row in enumerate(plain_rows())
    ]
    rows = with_columns(wide, why_not=[""], instead=[""])
    for n, row in enumerate(rows[1:21]):
        row[1:] = [str(15 + n), *[""] * 36, f"reason {n}", f"other {n}"]
    assert screened(rows).verdicts.kept[:20].all()


def test_a_short_branch_is_timed_against_its_own(screened):
    rows = plain_rows()
    for n, row in enumerate(rows[1:31]):
        row[1], row[8:] = str(9 + n % 5), [""] * 6
    assert met(screened(rows), "too_fast") == []


def test_someone_too_fast_is_removed_although_the_detector_could_not_score_them(screened):
    rows = plain_rows()
    rows[1][1], rows[1][7:] = "2", [""] * 7
    outcome = screened(rows)
    assert np.isnan(outcome.screening.probability[0])
    assert decided(outcome, "too_fast") == [0]


def test_a_choice_by_hand_applies_to_any_record(screened):
    rows = with_columns(plain_rows(), Finished=["False", *["True"] * 149])
    rows[2][5:14] = [""] * 9
    outcome = screened(rows, Decisions().choosing([2], False).choosing([3], True))
    assert outcome.verdicts.verdict[:2].tolist() == [0, 1]


def test_a_file_too_short_for_the_detector_is_cleaned_by_the_other_rules(screened):
    rows = [row[:6] for row in plain_rows()]
    rows[9][1] = "2"
    outcome = screened(rows)
    assert outcome.screening.scores is None
    assert np.flatnonzero(~outcome.verdicts.kept).tolist() == [8]


def test_the_detector_s_plan_cannot_clean_such_a_file(screened):
    with pytest.raises(TooLittleData, match="only 4 rating items"):
        screened([row[:6] for row in plain_rows()], Decisions(DETECTOR_PLAN))


@pytest.mark.parametrize(
    ("spell", "premise"), [(lambda s: s / 60, "times_too_short"), (lambda s: 60 * (s // 60), "whole_minutes")]
)
def test_doubtful_times_remove_nobody_and_are_asked_about(screened, spell, premise):
    heading, *rows = plain_rows()
    outcome = screened(
        [
            ["id", "Duration (in seconds)", *heading[2:]],
            *(
                [r[0], spell(int(r[1]) * (1 + n % 4)) if premise == "whole_minutes" else spell(int(r[1])), *r[2:]]
                for n, r in enumerate(rows)
            ),
        ]
    )
    assert met(outcome, "too_fast") == []
    assert [question.premise.key for question in open_questions(outcome)] == [premise]


def test_certain_checks_count_without_being_confirmed(screened):
    outcome = screened(with_columns(plain_rows(), **{check_heading(n): ["4", *"2" * 149] for n in range(3)}))
    assert decided(outcome, "failed_checks") == [0]
    assert open_questions(outcome) == []


def test_one_slip_each_in_many_checks_is_no_doubt(screened):
    slips = {check_heading(n): ["4" if person == n else "2" for person in range(10)] for n in range(10)}
    outcome = screened(with_columns(plain_rows(), **slips))
    assert met(outcome, "some_checks") == met(outcome, "failed_checks") == []


def test_an_uncertain_check_counts_once_it_is_settled(screened):
    outcome = screened(with_columns(plain_rows(), attention_check=list("2221")))
    (position,) = open_questions(outcome)
    settled = outcome.screening.with_checks_of(with_check_settled(outcome.screening.mapping, position, ("2",)))
    assert met(outcome, "some_checks") == []
    assert len(met(decide(settled, outcome.decisions), "some_checks")) == 37


def test_records_that_a_rule_leaves_out_have_no_part_in_the_scores(screened):
    rows = with_columns(plain_rows(), wave=["pilot", "main", "main"])
    pilots = Rule("Pilot", Action.LEAVE_OUT, ((Condition(Comparison.IS, "pilot", column="wave"),),))
    probability = screened(rows, Decisions(DEFAULT_PLAN.adding(pilots))).screening.probability
    alone = screened([row for row in rows if row[-1] != "pilot"]).screening.probability
    assert probability[~np.isnan(probability)] == pytest.approx(alone, abs=2e-4)


def test_a_mapping_s_own_row_rule_becomes_a_rule_of_the_plan(write_rows):
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows(), wave=["1", "2"])))
    mapping = replace(mapping, rules=(RowRule(14, Cause.CHOSEN, ("2",)),))
    decisions = Decisions(with_row_rules(DEFAULT_PLAN, mapping))
    outcome = decide(screen(table, mapping, bundled_model(Method.DEFAULT), decisions), decisions)
    assert decided(outcome, "wave = 2") == list(range(1, 150, 2))


def test_a_plan_that_needs_a_missing_column_is_refused(write_rows):
    plan = DEFAULT_PLAN.adding(Rule("Under 18", Action.REMOVE, ((Condition(Comparison.LESS, "18", column="age"),),)))
    with pytest.raises(UnusableMapping, match="“Under 18” needs “age”"):
        refuse_missing_columns(plan, *open_survey(write_rows(plain_rows()))[:2])
