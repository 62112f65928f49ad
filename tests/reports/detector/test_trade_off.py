import re
from dataclasses import replace

import numpy as np

from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import score
from engine.reports.detector.trade_off import trade_off
from engine.training.simulator import Design, simulate
from tests.benchmarks.detection_models import released_model

MODEL = bundled_model(Method.DEFAULT)


def at_moderate(survey, model=MODEL):
    scores = score(survey, model)
    return trade_off(scores, scores.threshold(Level.MODERATE))


def caught(design):
    return [
        float(rate) for rate in re.search(r"caught (\S+) to (\S+)", at_moderate(simulate(design, 1).survey)).groups()
    ]


def test_the_range_holds_the_validated_mean():
    least, most = caught(Design())
    assert least < 100 * MODEL.timed_curve.rates(MODEL.threshold(Level.MODERATE))[1] < most


def test_a_short_questionnaire_without_times_is_promised_less():
    assert sum(caught(Design(scales=1, timed=False))) < sum(caught(Design()))


def test_a_survey_with_checks_gets_its_own_counts():
    survey = simulate(Design(), 1).survey
    survey.answers[:3] = 2
    people = np.arange(600)[:, None]
    survey = replace(survey, checks_answered=people < 20, checks_failed=(people > 0) & (people < 6))
    assert "flags 2 of the 5 who failed an attention check, and 1 of the 15 who passed" in at_moderate(survey)


def test_a_model_without_ranges_does_not_promise_its_average():
    assert "can be very different" in at_moderate(simulate(Design(), 1).survey, released_model())
