"""Training with all that is needed to judge the result: baselines, importance, and the bundled model beside it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import TooLittleData
from engine.base.progress import Progress, part, unwatched
from engine.detector.model import Method, TrainingSurvey, bundled_model
from engine.detector.scoring import predict
from engine.features.ozaki import OLD_PREDICTORS
from engine.mapping.mapping import Mapping
from engine.training.fitting import Examples, Learner
from engine.training.labelled import LabelledSurvey, load_surveys
from engine.training.metrics import auc
from engine.training.train import Recipe, Trained, prepare, train

_IMPORTANCE_PEOPLE = {Method.PAPER: 2_000, Method.DEFAULT: 50_000}
_RESAMPLES = 200


@dataclass(frozen=True)
class Comparison:
    """Mean AUC on the user's surveys, with a 95% interval for own minus bundled."""

    own: float
    bundled: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Evaluation:
    recipe: Recipe
    learner: Learner
    """The best of the runs."""
    runs: dict[Learner, Trained]
    old: dict[Learner, Trained]
    """The four predictors of earlier studies, for the paper's method."""
    left_out: list[TrainingSurvey]
    """The surveys with too few failers or passers to learn from."""
    importance: dict[str, float]
    correlations: Floats
    comparison: Comparison | None

    @property
    def best(self) -> Trained:
        return self.runs[self.learner]


def evaluate(
    name: str,
    surveys: list[LabelledSurvey],
    recipe: Recipe,
    learners: tuple[Learner, ...],
    progress: Progress = unwatched,
) -> Evaluation:
    """With several learners, the one with the highest validated AUC becomes the model."""
    paper = recipe.method == Method.PAPER
    first, last = (0.03, 0.9) if paper else (0.4, 0.9)
    examples = prepare(surveys, recipe.method, part(progress, 0, first))
    recipes = (
        [replace(recipe, learner=learner) for learner in learners]
        if paper
        else [replace(recipe, learner=Learner.ADDITIVE)]
    )
    recipes += [replace(each, features=OLD_PREDICTORS) for each in recipes if paper]
    edges = np.linspace(first, last, len(recipes) + 1)
    trained = [(each, train(name, examples, each, part(progress, *edges[n : n + 2]))) for n, each in enumerate(recipes)]
    runs = {each.learner: result for each, result in trained if each.features is None}
    learner, best = max(runs.items(), key=lambda run: run[1].model.card.auc)
    features = np.vstack([survey.inputs.matrix(recipe.method.features) for survey in examples])
    with np.errstate(divide="ignore", invalid="ignore"):
        correlations = np.atleast_2d(np.corrcoef(features.T))
    # The workings are many times the size of the results, which may have to cross to another process.
    results = [(each, replace(result, workings=[])) for each, result in trained]
    return Evaluation(
        recipe=recipe,
        learner=learner,
        runs={each.learner: result for each, result in results if each.features is None},
        old={each.learner: result for each, result in results if each.features},
        left_out=[s.counts for s in examples if not recipe.can_learn_from(s.failers, s.passers)],
        importance=_importance(best, features, recipe.seed, part(progress, last, 0.96)),
        correlations=correlations,
        comparison=_compare(best, surveys, examples if not paper else None, part(progress, 0.96, 1)),
    )


def evaluate_files(
    name: str,
    sources: list[tuple[str, Path, Mapping | None]],
    recipe: Recipe,
    learners: tuple[Learner, ...],
    progress: Progress = unwatched,
) -> Evaluation:
    return evaluate(name, load_surveys(sources, part(progress, 0, 0.05)), recipe, learners, part(progress, 0.05, 1))


def _importance(trained: Trained, pool: Floats, seed: int, progress: Progress) -> dict[str, float]:
    """The fall in accuracy on held-out people, half of them failers, when one feature is shuffled among all surveys."""
    model, random = trained.model, np.random.default_rng(seed)
    threshold = 0.5 if model.method == Method.PAPER else model.timed_curve.prevalence
    names = model.method.features
    right, people = np.zeros(len(names) + 1), 0
    for done, held in enumerate(trained.workings):
        progress(done / len(trained.held_out))
        inputs, failed = held.examples.inputs, held.examples.failed
        for fit, rows in held.fits:
            classes = [np.flatnonzero(rows & failed), np.flatnonzero(rows & ~failed)]
            size = 1 + _IMPORTANCE_PEOPLE[model.method] // (2 * len(trained.held_out) * len(held.fits))
            if not all(map(len, classes)):
                continue
            chosen = np.concatenate([random.choice(members, size) for members in classes])
            shuffles = [{name: random.choice(pool[:, column], len(failed))} for column, name in enumerate(names)]
            for column, shuffled in enumerate([*shuffles, {}]):
                probability = predict(fit, replace(inputs, features=inputs.features | shuffled), chosen)
                right[column] += ((probability >= threshold) == failed[chosen]).sum()
            people += len(chosen)
    return dict(zip(names, ((right[-1] - right[:-1]) / max(people, 1)).tolist(), strict=True))


def _compare(
    trained: Trained, surveys: list[LabelledSurvey], examples: list[Examples] | None, progress: Progress
) -> Comparison | None:
    """On the people whom both models score. The interval allows for chance among people and among groups."""
    from scipy.special import stdtrit

    try:
        theirs = {survey.name: survey for survey in examples or prepare(surveys, Method.DEFAULT, progress)}
    except TooLittleData:
        return None
    random = np.random.default_rng(0)
    scores, variances, groups = [], [], []
    for held, behind in zip(trained.held_out, trained.workings, strict=True):
        inputs = theirs[held.name].inputs
        _people, mine, other = np.intersect1d(
            behind.examples.inputs.people[behind.examples.usable], inputs.people, return_indices=True
        )
        failed, pair = (
            held.failed[mine],
            (held.probability[mine], predict(bundled_model(Method.DEFAULT), inputs, other)),
        )
        if failed.all() or not failed.any():
            continue
        classes = [random.permutation(np.flatnonzero(rows))[:2_000] for rows in (failed, ~failed)]
        draws = (
            np.concatenate([random.choice(members, len(members)) for members in classes]) for _draw in range(_RESAMPLES)
        )
        variances.append(
            np.var([auc(pair[0][draw], failed[draw]) - auc(pair[1][draw], failed[draw]) for draw in draws])
        )
        scores.append([auc(probability, failed) for probability in pair])
        groups.append(behind.examples.group)
    if not scores:
        return None
    own, bundled = np.mean(scores, 0)
    margin = 1.96 * np.sqrt(sum(variances)) / len(scores)
    if (count := len(set(groups))) > 2:
        residuals = np.subtract(*np.transpose(scores)) - (own - bundled)
        totals = np.array([residuals[np.array(groups) == group].sum() for group in set(groups)])
        margin = max(margin, stdtrit(count - 1, 0.975) * np.sqrt(count / (count - 1) * (totals**2).sum()) / len(scores))
    return Comparison(float(own), float(bundled), float(own - bundled - margin), float(own - bundled + margin))
