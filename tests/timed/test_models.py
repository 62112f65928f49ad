import json

import numpy as np
import pytest

from engine.base.progress import unwatched
from engine.timed.items import Items
from engine.timed.likelihood import ResponseMatrix
from engine.timed.linking import Link, stocking_lord
from engine.timed.models import ModelKind, fit_model
from engine.timed.objective import Objective
from engine.timed.optimiser import maximise
from engine.timed.parameters import Design, Parameters, Priors
from engine.timed.standard_errors import information
from tests.timed.samples import analysed, simulated

DESIGNS = ["plain", "guessing", "rasch", "anchored"]


def fitted(kind, made, **options):
    return fit_model(kind, made.scores, made.flags, Design.right_or_wrong(made.items.c), **options)


def objective_of(name):
    """A MIRT model with blanks, in which the first item is the sum of three."""
    made = simulated(people=1_500)
    scores, flags = np.c_[made.scores[:, :3].sum(1), made.scores[:, 3:]].astype(np.int8), made.flags[:, 2:]
    scores[::7, :4] = flags[::7, :4] = -1
    steps = scores.max(0)
    chance = np.where((steps == 1) & (name != "rasch"), 0.25, 0)
    a = np.where(np.arange(10) < 4, 0.8, np.nan)
    anchors = Items(a, np.where(np.arange(3) < steps[:, None], 0.3 * a[:, None], np.nan), chance)
    design = Design(chance, steps, name == "rasch", anchors if name == "anchored" else None)
    objective = Objective(
        ResponseMatrix(scores, design.has_step, flags), Parameters(design, name == "guessing", 10, Priors())
    )
    objective.refine_grid(objective.start())
    return objective


@pytest.mark.parametrize("name", DESIGNS)
def test_the_gradient_is_the_objective_s_slope(name):
    objective = objective_of(name)
    point = objective.start() + 0.1
    numeric = [
        (objective(point + step).value - objective(point - step).value) / 0.04 for step in 0.02 * np.eye(len(point))
    ]
    np.testing.assert_allclose(objective(point).gradient, numeric, atol=0.1, rtol=0.01)


@pytest.mark.parametrize("name", DESIGNS)
def test_standard_errors_are_those_of_a_numerical_hessian(name):
    objective = objective_of(name)
    point = maximise(objective, objective.start(), 1e-4, 1e-2, 200)[0]
    numeric = [
        (objective(point - step).gradient - objective(point + step).gradient) / 0.02
        for step in 0.01 * np.eye(len(point))
    ]
    ours = information(objective, point, objective.expect(point, per_person=True), unwatched)
    np.testing.assert_allclose(*(np.sqrt(np.diag(np.linalg.inv(each))) for each in (ours, numeric)), rtol=0.02)


def test_without_guessing_mirt_is_the_moderated_model():
    made = simulated()
    made.flags[:] = 1
    np.testing.assert_array_equal(fitted(ModelKind.MIRT, made).theta, fitted(ModelKind.MODERATED, made).theta)


def test_someone_who_guessed_everything_lacks_only_a_moderated_score():
    made = simulated()
    made.flags[0] = 0
    assert [bool(np.isnan(fitted(kind, made).theta[0])) for kind in ModelKind] == [False, True, False]


@pytest.mark.parametrize("kind", ModelKind)
def test_items_that_everyone_or_nobody_gets_right_or_answers_do_no_harm(kind):
    made = simulated()
    made.scores[:, 0], made.scores[:, 1], made.scores[:, 2], made.flags[:, 2] = 1, 0, -1, -1
    fit = fitted(kind, made, with_errors=True)
    assert fit.converged
    assert np.isfinite(fit.theta).all()


def test_an_item_that_cannot_be_guessed_has_no_asymptote():
    made = simulated()
    made.items.c[3] = 0
    assert fitted(ModelKind.THREE_PL, made).items.c[3] == 0


def flat_item():
    made = simulated(people=3_000)
    made.scores[:, 0] = np.random.default_rng(1).random(3_000) < 0.9
    return made


def test_a_flat_item_s_difficulty_is_bounded():
    assert abs(fitted(ModelKind.MODERATED, flat_item()).items.b[0]) == pytest.approx(6)


def test_the_bound_can_be_lifted():
    assert abs(fitted(ModelKind.MODERATED, flat_item(), priors=Priors(bound=None)).items.b[0]) > 7


def test_items_that_follow_the_model_fit():
    fit = fitted(ModelKind.MODERATED, simulated(people=3_000)).item_fit
    assert fit.rmsd.max() < 0.03
    np.testing.assert_allclose([fit.infit, fit.outfit], 1, atol=0.06)


def test_linking_undoes_a_known_change_of_scale():
    items = simulated().items
    link = stocking_lord(items, Link(1.7, -0.9).items(items))
    assert (link.slope, link.shift) == pytest.approx((1.7, -0.9))


@pytest.mark.parametrize("name", ["credential", "mars-matrix", "pisa2018-math", "raven-short", "spatial-rotation"])
def test_real_tests_give_their_known_rapid_answers_and_stable_fits(shared, name):
    analysis = analysed(shared / "timed-tests" / name / "data.csv")
    about = json.loads((shared / "timed-tests" / name / "about.json").read_text())
    assert analysis.rapid_total == about["rapid"]["nt10_cap10"]["n_rapid"]
    for fit in analysis.fits.values():
        assert fit.converged
        assert np.abs(fit.items.a).max() < 4
        assert np.isfinite(fit.errors.a).all()
