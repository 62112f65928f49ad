import io
import re

import docx
import numpy as np
import pytest

from engine.base.progress import unwatched
from engine.plan.defaults import DEFAULT_PLAN
from engine.plan.plan import Action, Comparison, Condition, Plan, Rule
from engine.reports.charts import FlowChart
from engine.reports.document import report_html
from engine.reports.survey.methods import methods_paragraph, references
from engine.reports.survey.people import reasons_of
from engine.reports.survey.report import screening_report
from engine.reports.survey.rules import plan_text
from engine.study.decisions import Decisions
from gui.widgets.report_printer import print_report
from resources import EXAMPLE_SURVEY
from tests.samples import outcome_of, plain_rows, with_columns

UNDER_18 = Rule("Under 18", Action.REMOVE, ((Condition(Comparison.LESS, "18", column="age"),),))


@pytest.fixture
def pages(write_rows):
    """Without, and with, the list of people."""
    rows = plain_rows()
    rows[0][2:8] = [f"<b>x_{n}" for n in range(6)]
    outcome = outcome_of(write_rows(rows), decisions=Decisions().choosing([7], True).noting([7], "<script>"))
    return [
        report_html(screening_report(outcome, identify), lambda _chart: b"", web=True) for identify in (False, True)
    ]


def test_nobody_is_named_unless_asked(pages):
    anonymous, named = pages
    assert ">p5<" not in anonymous
    assert "script" not in anonymous
    assert ">p5<" in named


def test_the_user_s_text_stays_text(pages):
    assert "<b>" not in pages[1]
    assert "<script>" not in pages[1]
    assert "&lt;b&gt;x" in pages[1]


def test_the_page_needs_no_other_file(pages):
    assert set(re.findall(r'(?:src|href)="(\w+)', pages[1])) == {"data"}


def test_the_methods_name_the_user_s_rule_with_its_setting_and_number(write_rows):
    path = write_rows(with_columns(plain_rows(), age=[17, *range(20, 49)]))
    outcome = outcome_of(path, decisions=Decisions(DEFAULT_PLAN.adding(UNDER_18).swapping("Under 18", "duplicate")))
    assert "Under 18 (“age” under 18; n = 5)" in methods_paragraph(outcome)


def test_the_plan_prints_as_numbered_rules_without_those_that_are_off():
    lines = plan_text(DEFAULT_PLAN.adding(UNDER_18).acting("preview", Action.OFF), "default").splitlines()
    assert lines[2] == "1. Leave out: Spam (marked as spam)."
    assert any(line.endswith("Remove: Under 18 (“age” under 18).") for line in lines)


def test_a_column_of_conditions_gets_a_flow_chart_of_its_own(write_rows):
    report = screening_report(outcome_of(write_rows(with_columns(plain_rows(), condition=["A", "B", "C", "D"]))))
    charts = [block for block in report.sections[0].blocks if isinstance(block, FlowChart)]
    assert [[arm.stages[0][0] for arm in chart.arms] for chart in charts] == [["D"], ["A", "B", "C"], ["D"]]


def test_the_word_file_has_the_paragraph_tables_and_pictures(qapp):
    outcome = outcome_of(decisions=Decisions().choosing([7], True).noting([7], "bell\a"))
    document = docx.Document(io.BytesIO(print_report(screening_report(outcome, identify=True), ".docx", unwatched)))
    assert methods_paragraph(outcome) in [paragraph.text for paragraph in document.paragraphs]
    assert document.tables[0].rows[-1].cells[-1].text == str(outcome.verdicts.kept.sum())
    assert len(document.inline_shapes) >= 2


@pytest.fixture
def own_rule_alone():
    """With the doubts still on, but no rule that counts them."""
    rule = Rule("Registered", Action.REMOVE, ((Condition(Comparison.AT_LEAST, 1.0, "checks_failed"),),))
    plan = DEFAULT_PLAN.adding(rule)
    for key in ("duplicate", "too_fast", "failed_checks", "inattentive", "two_doubts"):
        plan = plan.acting(key, Action.OFF)
    return outcome_of(EXAMPLE_SURVEY, decisions=Decisions(plan))


@pytest.mark.parametrize("word", ["doubt", "detector", "Ozaki", "short of"])
def test_the_methods_leave_out_what_could_decide_nobody(own_rule_alone, word):
    paragraph = methods_paragraph(own_rule_alone)
    assert word not in " ".join([paragraph, *references(paragraph)])


def test_the_plan_s_text_leaves_out_doubts_that_nothing_counts(own_rule_alone):
    assert plan_text(own_rule_alone.plan, "default").splitlines()[-1].split(". ")[1].startswith("Remove: Registered")


def test_the_methods_say_how_many_checks_there_were(own_rule_alone):
    assert "There were 2 attention checks." in methods_paragraph(own_rule_alone)


def test_what_a_users_rule_found_comes_before_the_remarks_of_a_detector_that_is_off():
    rule = Rule("Failed a check", Action.REMOVE, ((Condition(Comparison.AT_LEAST, 1, sign="checks_failed"),),))
    outcome = outcome_of(decisions=Decisions(Plan((rule,))))
    reasons = reasons_of(outcome, np.flatnonzero(outcome.verdicts.removed))
    assert max(map(len, reasons)) > 2
    assert all("attention check" in own[1] for own in reasons)
