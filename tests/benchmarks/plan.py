"""The whole plan on the public surveys that have several checks: one check is hidden, and is the label."""

import numpy as np

from build_scripts.public_surveys import FOLDER, described_mapping, public_surveys
from engine.detector.model import Method, bundled_model
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.plan.defaults import DEFAULT_PLAN, DETECTOR_PLAN
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.questions import with_check_settled
from engine.study.screening import screen
from engine.training.train import Recipe, prepare, train
from tests.benchmarks.measuring import show

WAYS = ("The default plan", "The detector alone", "Anyone who failed another check")


def shares_removed(name, model):
    """Ways × (of failers, of passers), as the mean over the survey's checks."""
    table, mapping, _changes = open_survey(FOLDER / name / "data.csv", described_mapping(FOLDER / name))
    whole = screen(table, mapping, model, Decisions())
    found = []
    for number, position in enumerate(mapping.columns(Role.CHECK)):
        answered, failed = whole.survey.checks_answered[:, number], whole.survey.checks_failed[:, number]
        hidden = whole.with_checks_of(with_check_settled(mapping, position, ()))
        removed = [decide(hidden, Decisions(plan)).verdicts.removed for plan in (DEFAULT_PLAN, DETECTOR_PLAN)]
        removed.append(hidden.values("checks_failed") > 0)
        if failed.any():
            found.append([[flags[failed].mean(), flags[answered & ~failed].mean()] for flags in removed])
    return np.mean(found, 0)


def run():
    if not (surveys := public_surveys()):
        return
    several = [survey for survey in surveys if survey.survey.checks_failed.shape[1] > 1]
    examples = prepare(surveys, Method.DEFAULT)
    unseen = {
        group: train("", [each for each in examples if each.group != group], Recipe(Method.DEFAULT)).model
        for group in {survey.group for survey in several}
    }
    bundled = np.mean([shares_removed(survey.name, bundled_model(Method.DEFAULT)) for survey in several], 0)
    left_out = np.mean([shares_removed(survey.name, unseen[survey.group]) for survey in several], 0)
    headings = ["Who is removed", "Failers, bundled model", "Passers", "Failers, group left out", "Passers"]
    rows = [[way, *own.tolist(), *other.tolist()] for way, own, other in zip(WAYS, bundled, left_out, strict=True)]
    show(f"A hidden check as the label, mean of {len(several)} surveys", headings, rows)
