"""The fits beside R's `mirt` and `plink`. Each folder of tests/reference says how its values were made."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine.timed.items import Items
from engine.timed.linking import stocking_lord
from engine.timed.models import ModelKind, fit_model
from engine.timed.parameters import Design, Priors
from tests.timed.samples import analysed

PLAIN, PARTIAL = (Path(__file__).parents[1] / "reference" / name for name in ("irt", "partial-credit"))
AS_IN_R = Priors(weak=False, guess_mean=-1.09)
CLOSE = 0.005
STEPS = ["b1", "b2", "b3", "b4"]
HELD = [0, 1, 2, 3, 4, 10, 11, 14, 17]
NEW_FITS = [*(f"{design}_{kind}" for design in ("gpcm", "anchored") for kind in ModelKind), "rasch_moderated"]


def data(folder):
    return [pd.read_csv(folder / f"{name}.csv").fillna(-1).to_numpy(np.int8) for name in ("responses", "effort")]


@cache
def plain_fit(kind, priors=AS_IN_R):
    return fit_model(kind, *data(PLAIN), Design.right_or_wrong(np.full(60, 0.25)), priors)


def new_design(name):
    true = pd.read_csv(PARTIAL / "true_items.csv")
    steps, chance = true.iloc[:, 2:].to_numpy(), true.c.to_numpy()
    a = np.where(np.isin(np.arange(20), HELD), true.a, np.nan)
    anchors = Items(a, -a[:, None] * steps, chance) if name.startswith("anchored") else None
    rasch = name.startswith("rasch")
    return Design(np.zeros(20) if rasch else chance, (~np.isnan(steps)).sum(1), rasch, anchors)


@cache
def new_fit(name):
    return fit_model(ModelKind(name.split("_")[1]), *data(PARTIAL), new_design(name), AS_IN_R)


@pytest.mark.parametrize("kind", ModelKind)
def test_the_likelihood_is_r_s(kind):
    assert plain_fit(kind).loglik == pytest.approx(
        json.loads((PLAIN / f"{kind}_fit.json").read_text())["loglik"], abs=0.01
    )


@pytest.mark.parametrize("kind", ModelKind)
def test_the_items_are_r_s(kind):
    items = plain_fit(kind).items
    np.testing.assert_allclose(
        np.c_[items.a, items.b, items.c], pd.read_csv(PLAIN / f"{kind}_items.csv")[[*"abc"]], atol=CLOSE
    )


@pytest.mark.parametrize("kind", ModelKind)
def test_the_abilities_are_r_s(kind):
    fit, people = plain_fit(kind), pd.read_csv(PLAIN / f"{kind}_eap.csv")
    np.testing.assert_allclose(np.c_[fit.theta, fit.se_theta], people[["theta", "se_theta"]], atol=CLOSE)


def test_effort_is_r_s():
    fit = plain_fit(ModelKind.MIRT)
    np.testing.assert_allclose(
        np.c_[fit.xi, fit.se_xi], pd.read_csv(PLAIN / "mirt_eap.csv")[["xi", "se_xi"]], atol=CLOSE
    )
    np.testing.assert_allclose(fit.effort.b, pd.read_csv(PLAIN / "mirt_items.csv").b_effort, atol=CLOSE)


@pytest.mark.parametrize("kind", ModelKind)
def test_the_weak_priors_hardly_move_abilities(kind):
    assert (
        np.sqrt(np.mean((plain_fit(kind, Priors()).theta - pd.read_csv(PLAIN / f"{kind}_eap.csv").theta) ** 2)) < 0.04
    )


@pytest.mark.parametrize("kind", ModelKind)
def test_the_link_is_plink_s(kind):
    true, expected = pd.read_csv(PLAIN / "true_items.csv"), json.loads((PLAIN / "stocking_lord.json").read_text())[kind]
    target = Items(true.a.to_numpy(), (-true.a * true.b).to_numpy()[:, None], np.full(60, 0.25))
    link = stocking_lord(plain_fit(kind).items, target)
    assert (link.slope, link.shift) == pytest.approx((expected["A"], expected["B"]), abs=0.001)


@pytest.mark.parametrize("name", NEW_FITS)
def test_with_partial_credit_the_likelihood_is_r_s(name):
    assert new_fit(name).loglik == pytest.approx(pd.read_csv(PARTIAL / "fits.csv", index_col=0).loglik[name], abs=0.01)


@pytest.mark.parametrize("name", NEW_FITS)
def test_with_partial_credit_the_items_are_r_s(name):
    items, theirs = new_fit(name).items, pd.read_csv(PARTIAL / f"{name}_items.csv")
    np.testing.assert_allclose(np.c_[items.a, items.c, items.step_difficulties], theirs[["a", "c", *STEPS]], atol=CLOSE)


@pytest.mark.parametrize("name", NEW_FITS)
def test_with_partial_credit_the_abilities_are_r_s(name):
    fit = new_fit(name)
    np.testing.assert_allclose(np.c_[fit.theta, fit.se_theta], pd.read_csv(PARTIAL / f"{name}_eap.csv"), atol=CLOSE)


@pytest.mark.parametrize("name", NEW_FITS)
def test_the_population_is_r_s(name):
    population, theirs = new_fit(name).population, pd.read_csv(PARTIAL / "fits.csv", index_col=0).loc[name]
    assert (population.shift, population.slope) == pytest.approx((theirs["mean"], theirs["sd"]), abs=CLOSE)


@pytest.mark.parametrize("kind", ModelKind)
def test_mars_matrix_reaches_r_s_likelihood(shared, kind):
    folder = shared / "timed-tests" / "mars-matrix"
    theirs = json.loads((folder / "reference" / f"{kind}_fit.json").read_text())["loglik"]
    assert mars_matrix(folder).fits[kind].loglik >= theirs - 0.001


def test_mars_matrix_has_r_s_variance_of_effort(shared):
    effort = mars_matrix(shared / "timed-tests" / "mars-matrix").fits[ModelKind.MIRT].effort
    assert effort.sd**2 == pytest.approx(14.93, abs=0.1)


@cache
def mars_matrix(folder):
    return analysed(folder / "data.csv", 4, priors=AS_IN_R)
