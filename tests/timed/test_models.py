import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine.reports.timed.findings import findings
from engine.tables.read import read_table
from engine.timed import models
from engine.timed.analysis import Settings, analyse
from engine.timed.likelihood import Items, ResponseMatrix
from engine.timed.linking import Link, stocking_lord
from engine.timed.models import ModelKind, fit_model
from engine.timed.objective import Objective, Priors
from engine.timed.pairing import guess_layout
from engine.timed.responses import responses_of
from engine.timed.simulation import MEASURES, Condition, Plan, generate, simulate
from engine.timed.thresholds import Flagging, Rule, effort_flags, thresholds_of
from resources import EXAMPLE_TEST

REFERENCE = Path(__file__).parents[1] / "reference" / "irt"
AS_IN_R = Priors(weak=False, guess_mean=-1.09)
SCORES, FLAGS = (pd.read_csv(REFERENCE / f"{name}.csv").to_numpy(np.int8) for name in ("responses", "effort"))
CHANCE = np.full(60, 0.25)


def responses(path):
    table = read_table(path)
    return responses_of(table, guess_layout(table))


def small(seed=0, people=400):
    return generate(Plan(people=people, items=12), Condition(0.6, 0, effort_difficulty=-2), np.random.default_rng(seed))


@pytest.mark.parametrize("kind", ModelKind)
def test_matches_r_mirt_and_plink(kind):
    fit = fit_model(kind, SCORES, FLAGS, CHANCE, AS_IN_R)
    items, people, true = (
        pd.read_csv(REFERENCE / f"{name}.csv") for name in (f"{kind}_items", f"{kind}_eap", "true_items")
    )
    assert fit.converged
    assert fit.loglik == pytest.approx(json.loads((REFERENCE / f"{kind}_fit.json").read_text())["loglik"], abs=0.01)
    pairs = [
        (fit.items.a, items.a),
        (fit.items.b, items.b),
        (fit.items.c, items.c),
        (fit.theta, people.theta),
        (fit.se_theta, people.se_theta),
    ]
    pairs += [(fit.xi, people.xi), (fit.se_xi, people.se_xi), (fit.effort.b, items.b_effort)] if fit.effort else []
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours, theirs, atol=0.005)
    link = stocking_lord(fit.items, Items(true.a.to_numpy(), (-true.a * true.b).to_numpy(), CHANCE))
    expected = json.loads((REFERENCE / "stocking_lord.json").read_text())[kind]
    assert (link.slope, link.shift) == pytest.approx((expected["A"], expected["B"]), abs=0.001)
    assert np.sqrt(np.mean((fit_model(kind, SCORES, FLAGS, CHANCE).theta - people.theta) ** 2)) < 0.04


def test_mars_matrix_reaches_r_s_likelihood(shared):
    folder = shared / "timed-tests" / "mars-matrix"
    analysis = analyse(responses(folder / "data.csv"), Settings(priors=AS_IN_R))
    for kind, fit in analysis.fits.items():
        assert fit.loglik >= json.loads((folder / "reference" / f"{kind}_fit.json").read_text())["loglik"] - 0.001
    assert analysis.fits[ModelKind.MIRT].effort.sd ** 2 == pytest.approx(14.93, abs=0.1)


@pytest.mark.parametrize("name", ["credential", "mars-matrix", "pisa2018-math", "raven-short", "spatial-rotation"])
def test_stable_on_real_tests(shared, name):
    analysis = analyse(responses(shared / "timed-tests" / name / "data.csv"), Settings())
    about = json.loads((shared / "timed-tests" / name / "about.json").read_text())
    assert (analysis.flags == 0).sum() == about["rapid"]["nt10_cap10"]["n_rapid"]
    assert all(
        fit.converged and np.abs(fit.items.a).max() < 4 and np.isfinite(fit.errors["a"]).all()
        for fit in analysis.fits.values()
    )


def test_thresholds_match_r_aberrance(shared):
    folder = shared / "timed-tests" / "spatial-rotation"
    given, items = responses(folder / "data.csv"), pd.read_csv(folder / "reference" / "aberrance_items.csv")
    analysis = analyse(given, Settings())
    np.testing.assert_allclose(np.c_[analysis.thresholds, analysis.rtf], items[["nt10_cap10", "rtf_nt10"]])
    np.testing.assert_allclose(analysis.rte, pd.read_csv(folder / "reference" / "aberrance_persons.csv").rte_nt10)
    cump = thresholds_of(given.names, given.scores, given.seconds, np.full(50, 0.2), Flagging(Rule.CUMP))
    np.testing.assert_array_equal(cump, items["cump_chance_0.2"])


def test_the_mixture_cuts_between_two_humps_and_not_through_one():
    random = np.random.default_rng(0)
    slow = random.lognormal(3.4, 0.4, 1_000)
    seconds = np.c_[np.where(np.arange(1_000) < 80, random.lognormal(0.5, 0.3, 1_000), slow), slow, slow]
    flagging = Flagging(Rule.MIXTURE, by_hand={"c": 7})
    found = thresholds_of(list("abc"), np.ones((1_000, 3), np.int8), seconds, CHANCE, flagging)
    assert (effort_flags(seconds, found) == 0).sum(0).tolist() == [80, 0, (slow < 7).sum()]
    assert (np.isnan(found[1]), found[2]) == (True, 7)


@pytest.mark.parametrize("free_guessing", [False, True])
def test_the_gradient_is_the_objective_s_slope(free_guessing):
    made = small()
    made.scores[::7, :4] = made.flags[::7, :4] = -1
    objective = Objective(ResponseMatrix(made.scores, made.flags), made.items.c, free_guessing, True, Priors())
    objective.refine_grid(point := objective.start())
    numeric = [
        (objective(point + step).value - objective(point - step).value) / 0.04 for step in 0.02 * np.eye(len(point))
    ]
    np.testing.assert_allclose(objective(point).gradient, numeric, atol=0.05, rtol=0.01)


@pytest.mark.parametrize("kind", ModelKind)
def test_standard_errors_are_those_of_a_numerical_hessian(kind, monkeypatch):
    seen, original, made = [], models.item_errors, small(people=1_500)
    monkeypatch.setattr(
        models,
        "item_errors",
        lambda objective, point, *rest: seen.append((objective, point)) or original(objective, point, *rest),
    )
    fit = fit_model(kind, made.scores, made.flags, made.items.c, with_errors=True)
    objective, point = seen[0]
    hessian = (
        np.array(
            [objective(point - step).gradient - objective(point + step).gradient for step in 0.01 * np.eye(len(point))]
        )
        / 0.02
    )
    np.testing.assert_allclose(fit.errors["a"], np.sqrt(np.diag(np.linalg.inv(hessian)))[:12], rtol=0.02)


def test_without_guessing_mirt_is_the_moderated_model():
    made = small()
    mirt, moderated = (
        fit_model(kind, made.scores, np.ones_like(made.flags), made.items.c)
        for kind in (ModelKind.MIRT, ModelKind.MODERATED)
    )
    assert mirt.effort is None
    assert np.array_equal(mirt.theta, moderated.theta)


def test_degenerate_people_and_items():
    made = small()
    made.flags[0], made.scores[:, 0], made.scores[:, 1], made.scores[:, 2], made.flags[:, 2] = 0, 1, 0, -1, -1
    chance = np.where(np.arange(12) == 3, 0, 0.25)
    fits = {kind: fit_model(kind, made.scores, made.flags, chance, with_errors=True) for kind in ModelKind}
    assert [bool(np.isnan(fit.theta[0])) for fit in fits.values()] == [False, True, False]
    assert all(fit.converged and fit.items.c[3] == 0 and np.isfinite(fit.theta[1:]).all() for fit in fits.values())


def test_a_fit_that_did_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(models, "MAX_STEPS", 2)
    assert "The MIRT model did not converge. Do not rely on its figures." in findings(
        analyse(responses(EXAMPLE_TEST), Settings()), Settings()
    )


def test_linking_undoes_a_known_change_of_scale():
    items = small().items
    link = stocking_lord(items, Link(1.7, -0.9).items(items))
    assert (link.slope, link.shift) == pytest.approx((1.7, -0.9))


def test_a_simulation_repeats_by_seed_on_any_number_of_cores(monkeypatch):
    plan = Plan(1, 2, 500, 20, correlations=(0.8,), difficulties=(0,), guessers=(0.5,), guessed=(0.5,))
    alone = simulate(plan).measures
    monkeypatch.setattr("engine.timed.simulation._IN_PROCESS_ANSWERS", 0)
    np.testing.assert_allclose(simulate(plan).measures, alone, atol=1e-9)
    three_pl, moderated, mirt = alone[0, :, MEASURES.index("theta_mse")]
    assert three_pl > moderated > mirt
    assert alone[0, 0, MEASURES.index("rapid")] == 0.25
