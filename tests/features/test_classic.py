from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine.features.classic import INDICES, classic_indices
from engine.features.keying import infer_reversed
from tests.samples import ratings, survey_from

REFERENCE = Path(__file__).parents[1] / "reference" / "careless"
IN_R = {
    "longstring": "longstring",
    "irv": "irv",
    "mahalanobis": "mahad_d2",
    "even_odd": "evenodd_keyed",
    "synonyms": "psychsyn",
    "antonyms": "psychant",
}


@pytest.mark.parametrize("rows", ["all", "complete"])
def test_matches_r_careless_with_inferred_keying(rows):
    given = pd.read_csv(REFERENCE / "input.csv", index_col="id").drop(columns="kind")
    expected = pd.read_csv(REFERENCE / f"output_{rows}_rows.csv", index_col="id")
    answers = given.loc[expected.index].fillna(0)
    survey = survey_from(answers, grids=np.repeat(range(6), 5))
    assert infer_reversed(survey).tolist() == [False, False, True, False, True] * 6
    answered = answers.any(axis=1).to_numpy()  # R gives an empty row a run of 1; Heed gives it nothing.
    indices = classic_indices(survey)[0]
    for name, in_r in IN_R.items():
        np.testing.assert_allclose(indices[name][answered], expected[in_r][answered], atol=1e-7, err_msg=name)


def test_person_total_and_speed():
    answers = ratings()
    indices = classic_indices(survey_from(answers, seconds=[60] * 150))[0]
    varied = np.flatnonzero(answers.std(1))
    assert indices["person_total"][varied] == pytest.approx(
        [np.corrcoef(answers[n], answers.mean(0))[0, 1] for n in varied]
    )
    assert indices["seconds_per_item"][0] == 5


def test_with_fewer_people_than_items_the_distance_is_by_the_pseudo_inverse():
    answers = ratings(150, 4, 6)[[0, 0, 1, 2, 3, 4, 5]]
    deviations = answers - answers.mean(0)
    expected = np.diag(deviations @ np.linalg.pinv(np.cov(answers.T), 1e-10) @ deviations.T)
    assert classic_indices(survey_from(answers))[0]["mahalanobis"] == pytest.approx(expected)


@pytest.mark.parametrize("people", [6, 150])
def test_every_index_copes_with_gaps_constants_and_few_people(people):
    answers = ratings(150, 4, 6)[:people].copy()
    answers[:, 5], answers[0], answers[1], answers[2, ::5] = 2, 0, 2, 0
    indices = classic_indices(survey_from(answers, grids=np.repeat(range(4), 6)))[0]
    assert all(np.isnan(indices[name][0]) for name in INDICES)
    assert not any(np.isinf(indices[name]).any() for name in INDICES)
    assert np.isfinite(indices["mahalanobis"][1:]).all()
    assert indices["longstring"][1] == 24
    assert indices["irv"][1] == 0
