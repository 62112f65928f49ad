"""Whatever the plan and the choices, every record is counted once, and everything that Heed says agrees."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.plan.defaults import DEFAULT_PLAN, with_cut
from engine.plan.plan import Action, Comparison, Condition, Plan, Rule
from engine.reports.survey.export import ExportOptions, Selection, output_of
from engine.reports.survey.flow import flow_charts, flow_file, flow_table
from engine.reports.survey.methods import methods_paragraph
from engine.reports.survey.summary import headline
from engine.study.decisions import Decisions
from engine.study.groups import groups_by
from engine.study.review import listed_in, listing_of
from tests.samples import check_heading, outcome_of, plain_rows, with_columns

CONDITIONS = [
    Condition(Comparison.LESS, "25", column="age"),
    Condition(Comparison.IS, "b", column="condition"),
    Condition(Comparison.BLANK, column="a_1"),
    Condition(Comparison.MORE, 300.0, "seconds"),
    Condition(Comparison.AT_LEAST, 1.0, "checks_failed"),
    Condition(Comparison.AT_LEAST, 1.0, "doubts"),
]


def messy_rows():
    rows = with_columns(
        plain_rows(),
        Status=["Survey Preview", *["IP Address"] * 28],
        Finished=["True"] * 10 + ["False"],
        age=[str(age) for age in range(16, 53)],
        condition=["A", "B", "b", "C"],
        **{check_heading(n): list("2" * n + "4") for n in (8, 11)},
    )
    for row in rows[5::19]:
        row[1] = "6"
    for row in rows[8::23]:
        row[2:12] = [""] * 10
    return rows


def random_decisions(random):
    def pick(options):
        return options[random.integers(len(options))]

    def case():
        return tuple(pick(CONDITIONS) for _ in range(random.integers(1, 3)))

    rules = [replace(rule, action=pick(list(Action))) if random.random() < 0.3 else rule for rule in DEFAULT_PLAN.rules]
    rules += [
        Rule(f"own {n}", pick(list(Action)), tuple(case() for _ in range(random.integers(1, 3)))) for n in range(2)
    ]
    plan = Plan(tuple(rules[n] for n in random.permutation(len(rules))) if random.random() < 0.5 else tuple(rules))
    decisions = Decisions(with_cut(plan, float(random.random())))
    return decisions.choosing(random.integers(2, 152, 9).tolist(), True).choosing(
        random.integers(2, 152, 9).tolist(), False
    )


@pytest.fixture(scope="module", params=range(25))
def outcome(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("agree") / "survey.csv"
    path.write_text("\n".join(",".join(row) for row in messy_rows()))
    return outcome_of(path, decisions=random_decisions(np.random.default_rng(request.param)))


def cells(outcome, name, selection=Selection.EVERYONE):
    output = output_of(outcome, ExportOptions(selection))
    return output.columns[output.names.index(name)].cells()


def numbers(text):
    return [int(number) for number in re.findall(r"n\s=\s(\d+)", text)]


def test_each_export_holds_exactly_its_verdicts(outcome):
    verdicts = dict(zip(cells(outcome, "id"), cells(outcome, "heed_verdict"), strict=True))
    wanted = {Selection.KEPT: {"kept"}, Selection.REMOVED: {"removed", "left out"}, Selection.VENDOR: {"removed"}}
    assert len(verdicts) == 150
    for selection, holds in wanted.items():
        assert cells(outcome, "id", selection) == [name for name, verdict in verdicts.items() if verdict in holds]


def test_the_flag_is_the_verdict(outcome):
    flags = {"kept": "0", "removed": "1", "left out": ""}
    assert cells(outcome, "heed_flag") == [flags[verdict] for verdict in cells(outcome, "heed_verdict")]


def test_the_deciding_rule_is_the_first_of_the_signs_that_can_decide(outcome):
    deciding = {rule.key for rule in outcome.plan.rules if rule.action in (Action.LEAVE_OUT, Action.REMOVE)}
    for rule, signs in zip(cells(outcome, "heed_rule"), cells(outcome, "heed_signs"), strict=True):
        assert rule in ("by_hand", next((key for key in signs.split(";") if key in deciding), ""))


def test_the_headline_counts_the_export(outcome):
    counts = Counter(cells(outcome, "heed_verdict"))
    assert (
        headline(outcome)
        == f"{counts['removed']} of {counts['removed'] + counts['kept']} removed, {counts['kept']} kept"
    )


def test_the_flow_takes_each_record_once(outcome):
    verdicts = cells(outcome, "heed_verdict")
    gone = Counter(
        rule for rule, verdict in zip(cells(outcome, "heed_rule"), verdicts, strict=True) if verdict != "kept"
    )
    rows = flow_file(outcome).rows
    assert {rule: int(records) for rule, _action, records, *_rest in rows if records != "0"} == gone
    assert [int(row[3]) for row in rows] == (150 - np.cumsum([int(row[2]) for row in rows])).tolist()
    assert flow_table(outcome).rows[-1][-1] == rows[-1][3] == str(verdicts.count("kept"))


def test_each_line_of_the_flow_lists_as_many_as_it_counts(outcome):
    for step in outcome.flow:
        if step.action != Action.OFF:
            assert listed_in(outcome, listing_of(step)).sum() == (
                step.met if step.action == Action.DOUBT else step.records
            )


def test_the_flow_chart_s_arms_add_up_to_the_export(outcome):
    arms = [arm for chart in flow_charts(outcome, groups_by(outcome.screening, 17)) for arm in chart.arms]
    counts = Counter(cells(outcome, "heed_verdict"))
    assert np.sum([numbers(" ".join(arm.stages)) for arm in arms], 0).tolist() == [
        150,
        150 - counts["left out"],
        counts["kept"],
    ]
    for heading, *lines in (box for arm in arms for box in arm.exits):
        assert numbers(heading) == [sum(numbers(" ".join(lines)))]


def test_the_methods_paragraph_adds_up(outcome):
    counts, paragraph = Counter(cells(outcome, "heed_verdict")), methods_paragraph(outcome)
    left_out, removed = (re.search(rf"{start}.*?\)\. |$", paragraph)[0] for start in ("We left out", "Of the"))
    assert sum(numbers(left_out)) == counts["left out"]
    assert sum(numbers(removed)) == counts["removed"]
    assert f"comprised {counts['kept']} " in paragraph
