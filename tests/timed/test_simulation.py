from dataclasses import replace

import numpy as np
import pytest

from engine.timed.simulation import MEASURES, Plan, replicate, simulate

SMALL = Plan(1, 2, 500, 20, correlations=(0.8,), difficulties=(0,), guessers=(0.5,), guessed=(0.5,))


def test_a_simulation_repeats_by_seed_on_any_number_of_cores(monkeypatch):
    alone = simulate(SMALL).measures
    monkeypatch.setattr("engine.timed.simulation._IN_PROCESS_ANSWERS", 0)
    np.testing.assert_allclose(simulate(SMALL).measures, alone, atol=1e-9)


def test_each_model_recovers_ability_better_than_the_one_before():
    three_pl, moderated, mirt = simulate(SMALL).measures[0, :, MEASURES.index("theta_mse")]
    assert three_pl > moderated > mirt


def test_half_of_the_people_guessing_half_of_the_items_is_a_quarter():
    assert simulate(SMALL).measures[0, 0, MEASURES.index("rapid")] == 0.25


def test_a_replication_gives_what_version_1_gave():
    assert replicate(Plan(2), 5, 0)[:, MEASURES.index("b_mse")] == pytest.approx([0.08006, 0.05733, 0.05549], abs=1e-4)


def test_fewer_replications_are_still_the_paper_s_conditions():
    assert Plan(2, replications=3, seed=9, guessers=(0.3,)).is_the_paper_s()


@pytest.mark.parametrize("change", [{"people": 500}, {"guess_rate": 0}, {"correlations": (0.4,)}, {"guessed": (0.3,)}])
def test_edited_conditions_are_not_the_paper_s(change):
    assert not replace(Plan(), **change).is_the_paper_s()
