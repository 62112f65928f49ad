"""The paper's two learners, tuned as it describes.

The paper has no model for people without a time. Heed's is a stand-by with middling settings, and is not tuned.
"""

import json

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress
from engine.detector.trees import Trees, pack

TREES = 500
FEATURES_PER_SPLIT = (2, 3, 4, 6)
DEPTHS = (1, 2, 3, 4, 5, 6)
_TUNING_TREES = 50
_STAND_BY_TREES = 100
_LEVELS = 64
_TREES_PER_STEP = 25
_MAX_ROUNDS, _PATIENCE = 200, 10


def fit_forest(features: Floats, failed: Flags, seed: int, tune: bool, progress: Progress) -> Trees:
    """Features per split by out-of-bag error on the first trees; only the winner is grown to full size."""
    from sklearn.ensemble import RandomForestClassifier

    single = np.column_stack([_levelled(values) for values in features.T]).astype(np.float32)
    options = [count for count in (FEATURES_PER_SPLIT if tune else (3,)) if count <= features.shape[1]]
    final = TREES if tune else _STAND_BY_TREES
    planned, grown = (len(options) - 1) * _TUNING_TREES + final, 0

    def grow(forest: RandomForestClassifier, size: int) -> RandomForestClassifier:
        nonlocal grown
        for trees in range(len(getattr(forest, "estimators_", ())) + _TREES_PER_STEP, size + 1, _TREES_PER_STEP):
            progress(grown / planned)
            forest.set_params(n_estimators=trees).fit(single, failed)
            grown += _TREES_PER_STEP
        return forest

    def out_of_bag_error(forest: RandomForestClassifier) -> float:
        votes = np.zeros(len(failed))
        for tree, bag in zip(forest.estimators_, forest.estimators_samples_, strict=True):
            unseen = np.bincount(bag, minlength=len(failed)) == 0
            votes[unseen] += tree.tree_.predict(single[unseen])[:, 1] - 0.5
        return float(((votes > 0) != failed).mean())

    forests = [RandomForestClassifier(max_features=count, warm_start=True, random_state=seed) for count in options]
    best = grow(min((grow(forest, _TUNING_TREES) for forest in forests), key=out_of_bag_error), final)
    fitted = [tree.tree_ for tree in best.estimators_]
    return pack(
        ((t.children_left, t.children_right, t.feature, t.threshold, t.value[:, 0, 1]) for t in fitted), boosted=False
    )


def _levelled(values: Floats) -> Floats:
    """Rounded to its quantiles, as boosting's histograms do. Trees grow a third faster on the ties."""
    if len(np.unique(values)) <= _LEVELS:
        return values
    levels = np.quantile(values, (np.arange(_LEVELS) + 0.5) / _LEVELS)
    return levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, values)]


def fit_boosting(features: Floats, failed: Flags, seed: int, tune: bool, progress: Progress) -> Trees:
    """Depth, and with it the number of rounds, by the log loss of tenfold cross-validation."""
    import xgboost

    settings = {
        "objective": "binary:logistic",
        "base_score": 0.5,
        "eta": 0.3,
        "max_bin": _LEVELS,
        "nthread": 1,
        "seed": seed,
    }
    folds = np.random.default_rng(seed).permutation(len(failed)) % 10
    splits = [
        [xgboost.DMatrix(features[rows], failed[rows], nthread=1) for rows in (folds != fold, folds == fold)]
        for fold in range(10)
    ]
    signs = np.where(np.concatenate([failed[folds == fold] for fold in range(10)]), -1, 1)
    losses = {}
    for depth in DEPTHS if tune else (2,):
        boosters = [xgboost.Booster(settings | {"max_depth": depth}, split) for split in splits]
        best = (np.inf, 0)
        for rounds in range(1, _MAX_ROUNDS + 1):
            progress((depth - 1) / len(DEPTHS))
            margins = []
            for booster, (learning, held_out) in zip(boosters, splits, strict=True):
                booster.update(learning, rounds - 1)
                margins.append(booster.predict(held_out, output_margin=True, validate_features=False))
            best = min(best, (float(np.logaddexp(0, signs * np.concatenate(margins)).mean()), rounds))
            if rounds - best[1] >= _PATIENCE:
                break
        losses[depth] = best
    depth = min(losses, key=lambda depth: losses[depth])
    return boosted_trees(
        xgboost.train(settings | {"max_depth": depth}, xgboost.DMatrix(features, failed), losses[depth][1]).save_raw(
            "json"
        )
    )


def boosted_trees(saved: bytearray) -> Trees:
    """From xgboost's JSON model, which must have been fitted with a base score of 0.5."""
    return pack(map(_boosted_tree, json.loads(saved)["learner"]["gradient_booster"]["model"]["trees"]), boosted=True)


def _boosted_tree(tree: dict[str, list[float]]) -> tuple[Ints, Ints, Ints, Floats, Floats]:
    left, right, features = (np.array(tree[key], int) for key in ("left_children", "right_children", "split_indices"))
    conditions, cover = np.array(tree["split_conditions"], np.float32), tree["sum_hessian"]
    values = conditions.astype(float)  # A leaf keeps its value where a split keeps its threshold.
    for node in np.flatnonzero(left >= 0)[::-1]:
        values[node] = np.average(values[[left[node], right[node]]], weights=[cover[left[node]], cover[right[node]]])
    # xgboost goes left below the threshold, not at it.
    return left, right, features, np.nextafter(conditions, np.float32(-np.inf)), values
