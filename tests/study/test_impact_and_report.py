import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.reports.document import report_html
from engine.reports.survey.report import methods_paragraph, screening_report
from engine.reports.survey.summary import flow
from engine.study.decisions import Decisions, decide
from engine.study.impact import Scales, groups_by, reversed_items
from tests.samples import outcome_of, plain_rows, ratings, with_columns


def test_scale_figures_match_pandas(write_rows):
    outcome = outcome_of(write_rows(plain_rows()))
    reverse = reversed_items(outcome.screening, outcome.decisions)
    figures = Scales(outcome.screening, reverse).figures(~outcome.removed)
    keyed = pd.DataFrame(np.where(reverse, 6 - ratings(), ratings())[~outcome.removed])
    scales = [keyed.iloc[:, :6], keyed.iloc[:, 6:]]
    means = [scale.mean(axis=1) for scale in scales]
    assert figures.alpha == pytest.approx(
        [6 / 5 * (1 - scale.var().sum() / scale.sum(axis=1).var()) for scale in scales]
    )
    assert (*figures.mean, *figures.sd) == pytest.approx((*(m.mean() for m in means), *(m.std() for m in means)))
    assert figures.correlations[0, 1] == pytest.approx(means[0].corr(means[1]))
    assert min(figures.alpha) > 0.7


def test_keying_can_be_overruled_and_nobody_kept_is_no_error():
    screening = outcome_of().screening
    inferred = reversed_items(screening, Decisions())
    overruled = reversed_items(screening, Decisions(keying={screening.item_columns[0]: not inferred[0]}))
    assert np.flatnonzero(inferred != overruled).tolist() == [0]
    assert np.isnan(Scales(screening, inferred).figures(np.zeros(len(screening), bool)).alpha).all()


def test_a_biased_removal_is_marked_and_ages_are_banded(write_rows):
    screening = outcome_of(write_rows(with_columns(plain_rows(), vendor=["A", "B", "C"], age=range(18, 68)))).screening
    outcome = decide(screening, Decisions(cut=1.0).choosing(screening.lines[::6].tolist(), True))
    assert groups_by(screening, 14).table(outcome).rows[0] == ["A", "▲ higher", "50", "25", "50.0%"]
    assert groups_by(screening, 15).names == ["18 to 27", "28 to 37", "38 to 47", "48 to 57", "58 to 67"]


def test_the_flow_adds_up_and_the_paragraph_agrees():
    outcome = outcome_of()
    screening = replace(outcome.screening, mapping=replace(outcome.screening.mapping, checks_confirmed=True))
    flagged, others = screening.lines[outcome.flagged][:2].tolist(), screening.lines[~outcome.flagged][:3].tolist()
    outcome = decide(screening, Decisions(remove_failers=True).choosing(flagged, False).choosing(others, True))
    *steps, kept = [int(count.replace("−", "-")) for _, count in flow(outcome).rows]
    assert sum(steps) == kept == (~outcome.removed).sum()
    assert all(
        text in methods_paragraph(outcome)
        for text in (f"comprised {kept} ", "retained 2 ", "removed 3 others", "Ozaki (2024)")
    )


def test_the_report_stands_alone_escapes_text_and_names_nobody_unless_asked(write_rows):
    rows = plain_rows()
    rows[0][2:8] = [f"<b>x_{n}" for n in range(6)]
    outcome = outcome_of(write_rows(rows), decisions=Decisions().choosing([7], True).noting([7], "<script>"))
    anonymous, named = (
        report_html(screening_report(outcome, identify), lambda _chart: b"", web=True) for identify in (False, True)
    )
    assert (">p5<" in anonymous, "script" in anonymous, ">p5<" in named) == (False, False, True)
    assert ("<b>" in named, "<script>" in named, "&lt;b&gt;x" in named) == (False, False, True)
    assert set(re.findall(r'(?:src|href)="(\w+)', named)) == {"data"}
