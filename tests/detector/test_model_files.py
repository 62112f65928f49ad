import base64
import gzip
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import xgboost
from sklearn.ensemble import RandomForestClassifier

from engine.base.errors import UnreadableFile
from engine.detector.library import Library
from engine.detector.model import MODEL_FILE, Level, Method, bundled_model, bundled_path
from engine.detector.trees import pack
from engine.training.learners import boosted_trees

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(400, 5)).round(1)
Y = X[:, 0] + X[:, 1] * X[:, 2] + RANDOM.normal(size=400) > 0


def test_plain_trees_predict_as_scikit_learn_does():
    forest = RandomForestClassifier(20, random_state=0).fit(X[:200], Y[:200])
    fitted = [tree.tree_ for tree in forest.estimators_]
    trees = pack(((t.children_left, t.children_right, t.feature, t.threshold, t.value[:, 0, 1]) for t in fitted), False)
    np.testing.assert_allclose(trees.probability(X), forest.predict_proba(X)[:, 1], atol=1e-6)
    assert np.ptp(trees.probability(X) - trees.contributions(X).sum(1)) < 1e-5


@pytest.mark.parametrize("smallest_leaf", [1, 5])
def test_a_forest_votes_for_many_people_as_scikit_learn_does(smallest_leaf):
    forest = RandomForestClassifier(30, min_samples_leaf=smallest_leaf, random_state=0).fit(X, Y)
    fitted = [tree.tree_ for tree in forest.estimators_]
    trees = pack(((t.children_left, t.children_right, t.feature, t.threshold, t.value[:, 0, 1]) for t in fitted), False)
    many = np.random.default_rng(1).normal(size=(9_001, 5)).round(2)
    many[:, 4] = 0.3
    np.testing.assert_allclose(trees.probability(many), forest.predict_proba(many)[:, 1], atol=1e-6)


def test_plain_trees_predict_as_xgboost_does():
    booster = xgboost.train({"objective": "binary:logistic", "base_score": 0.5}, xgboost.DMatrix(X[:200], Y[:200]), 20)
    np.testing.assert_allclose(
        boosted_trees(booster.save_raw("json")).probability(X), booster.inplace_predict(X), atol=1e-5
    )


def looping(model):
    trees = model["content"]["parts"][0]["trees"]
    trees["children"] = base64.b64encode(bytes(len(base64.b64decode(trees["children"])))).decode()


@pytest.mark.parametrize(
    ("method", "tamper", "cause"),
    [
        (Method.DEFAULT, lambda model: model.update(version=99), "newer Heed"),
        (Method.DEFAULT, lambda model: model["content"].update(parts=[]), "damaged"),
        (
            Method.DEFAULT,
            lambda model: model["content"]["parts"][0]["features"].__setitem__(0, "__import__"),
            "damaged",
        ),
        (Method.DEFAULT, lambda model: model["content"]["parts"][0]["additive"]["slopes"].pop(), "damaged"),
        (Method.PAPER, lambda model: model["content"]["parts"][0].update(features=["LS"]), "damaged"),
        (Method.DEFAULT, lambda model: model["content"]["calibration"].update(usual_reach=0), "damaged"),
        (Method.DEFAULT, lambda model: model["content"].update(calibration=None), "damaged"),
        (Method.PAPER, looping, "damaged"),
    ],
)
def test_a_stranger_s_model_is_checked(tmp_path, method, tamper, cause):
    model = json.loads(gzip.decompress(bundled_path(method).read_bytes()))
    tamper(model)
    (tmp_path / "m").write_bytes(gzip.compress(json.dumps(model).encode(), 1))
    with pytest.raises(UnreadableFile, match=cause):
        MODEL_FILE.load(tmp_path / "m")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"cos\nsystem\n(S'true'\ntR.", "not a Heed model"),
        (gzip.compress(b" " * 2_000), "too large"),
        (gzip.compress(b"[" * 900), "damaged"),
        (gzip.compress(b"{}")[:-5], "damaged"),
    ],
    ids=["pickle", "bomb", "nested", "cut short"],
)
def test_other_files_are_not_models(tmp_path, content, cause):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(UnreadableFile, match=cause):
        replace(MODEL_FILE, max_bytes=1_000).load(tmp_path / "m")


def test_a_model_s_name_cannot_choose_where_its_file_goes(tmp_path):
    Library(tmp_path / "a" / "models").add(replace(bundled_model(Method.DEFAULT), name="../../escape"))
    assert [path.parent.name for path in tmp_path.rglob("*.heedmodel")] == ["models"]


def test_a_model_can_be_renamed(tmp_path):
    library = Library(tmp_path)
    key = library.add(replace(bundled_model(Method.DEFAULT), name="First"))
    library.rename(key, "Mine")
    assert library.names()[key] == "Mine"


def test_a_damaged_model_is_reported_and_the_others_open(tmp_path):
    (tmp_path / "model-bad.heedmodel").write_text("?")
    models, problems = Library(tmp_path).models()
    assert list(models) == ["default", "paper"]
    assert len(problems) == 1


def test_a_deleted_model_gives_way_to_the_default(tmp_path):
    library = Library(tmp_path)
    key = library.add(replace(bundled_model(Method.DEFAULT), name="Mine"))
    library.delete(key)
    assert library.load(key) is bundled_model(Method.DEFAULT)


def test_a_version_2_model_opens_with_its_calibration():
    model = MODEL_FILE.load(Path(__file__).parents[1] / "formats" / "v2" / "calibrated.heedmodel")
    assert model.threshold(Level.MODERATE) == 0.3096
