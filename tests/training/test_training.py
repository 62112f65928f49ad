from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, balanced_accuracy_score, precision_score, recall_score, roc_auc_score

from build_scripts.public_surveys import public_surveys
from engine.base.errors import TooLittleData, UnusableMapping
from engine.base.progress import Cancelled
from engine.detector.model import Level, Method, bundled_model
from engine.detector.scoring import assign_parts, score
from engine.mapping.reuse import open_survey
from engine.reports.detector.advice import summary_lines, which_model
from engine.reports.detector.cautions import cautions
from engine.reports.validation import detection_table, measures
from engine.training import learners
from engine.training.evaluation import Comparison, evaluate
from engine.training.fitting import Learner, balanced_sample
from engine.training.labelled import LabelledSurvey, label_survey, load_surveys
from engine.training.simulator import CARELESS, Design, careless_mix, simulate
from engine.training.train import Recipe, prepare, train
from tests.samples import plain_rows, with_columns

RECIPES = [Recipe(), Recipe(Method.PAPER), Recipe(Method.PAPER, Learner.BOOSTING)]


@pytest.fixture(autouse=True)
def small_forests(monkeypatch):
    for name, value in (("TREES", 50), ("_TUNING_TREES", 25), ("DEPTHS", (1, 2)), ("_MAX_ROUNDS", 8)):
        monkeypatch.setattr(learners, name, value)


def labelled(seed, group=None, people=200, share=0.3):
    made = simulate(Design(people, 3, 6, shares=careless_mix(share)), seed)
    return LabelledSurvey(
        f"s{seed}", group or f"s{seed}", made.survey, np.isin(made.kinds, CARELESS), np.ones(people, bool)
    )


def held_out(surveys, recipe):
    return [held.probability for held in train("", prepare(surveys, recipe.method), recipe).held_out]


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_held_out_group_cannot_influence_its_own_fold(recipe):
    surveys = [labelled(1, "twins"), labelled(2, "twins"), labelled(3), labelled(4)]
    before = held_out(surveys, recipe)
    # The first survey's labels are turned round, and its twin becomes other people altogether.
    after = held_out([replace(surveys[0], failed=~surveys[0].failed), labelled(9, "twins"), *surveys[2:]], recipe)
    assert np.array_equal(before[0], after[0])
    assert not np.array_equal(before[2], after[2])


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_run_learns_and_repeats_exactly(recipe):
    examples = prepare([labelled(1), labelled(2)], recipe.method)
    first, second = (train("", examples, recipe).model for _ in range(2))
    assert first == second
    assert first.card.auc > 0.75


def test_the_paper_s_sample_is_balanced_within_every_survey():
    examples = prepare([labelled(1), labelled(2, people=300)], Method.PAPER)
    features, failed = balanced_sample(examples, ("time_m",), 0)
    assert [int(failed[features[:, 0] == value].sum()) for value in np.unique(features)] == [60, 60]
    assert len(failed) == 240


def test_separate_device_models_learn_different_things():
    def with_devices(seed):
        survey = labelled(seed, people=400)
        devices = np.array(["pc", "smartphone"] * 195 + ["tablet"] * 5 + [""] * 5)
        # On phones, the labels are the other way round: no one model can suit both.
        return replace(
            survey, survey=replace(survey.survey, devices=devices), failed=survey.failed ^ (devices == "smartphone")
        )

    surveys = [with_devices(seed) for seed in (1, 2, 3)]
    evaluation = evaluate("", surveys, Recipe(Method.PAPER, per_device=True), (Learner.FOREST,))
    model, scores = evaluation.best.model, score(surveys[0].survey, evaluation.best.model)
    assert model.card.auc > 0.8
    assert {part.device: len(rows) for part, rows in assign_parts(model.parts, scores.inputs, np.arange(400))} == {
        "pc": 195,
        "smartphone": 195,
        "": 10,
    }
    assert "10 people have a device without a model" in cautions(scores)[-1]
    assert {row[1] for row in detection_table(evaluation, 0.5).rows} == {"All", "PC", "Smartphone"}


def test_the_results_have_the_paper_s_rows_and_explain_what_was_left_out():
    evaluation = evaluate(
        "",
        [labelled(1), labelled(2), labelled(3, share=0.05)],
        Recipe(Method.PAPER),
        (Learner.FOREST, Learner.BOOSTING),
    )
    rows = [row[2] for row in detection_table(evaluation, 0.5).rows if row[0] == "Boosting"]
    assert [row.split(" (")[0] for row in rows] == [
        "Mean 1",
        "Mean 2",
        "Mean if 10.5% were inattentive",
        "Mean if 50% were inattentive",
        "Old",
        "s1",
        "s2",
        "s3",
    ]
    assert summary_lines(evaluation)[-1] == "s3: not learnt from, as only 10 failed and 40 are needed"
    assert evaluation.importance["time"] > evaluation.importance["nitems"] == 0
    assert evaluation.comparison.own < evaluation.comparison.bundled
    assert "the bundled model" in which_model(evaluation.comparison).split(":")[0]


def test_measures_match_scikit_learn():
    random = np.random.default_rng(0)
    failed = random.random(500) < 0.2
    probability = (0.3 * failed + 0.7 * random.random(500)).round(1)
    flags = probability >= 0.5
    expected = [
        accuracy_score(failed, flags),
        recall_score(failed, flags),
        precision_score(failed, flags),
        recall_score(~failed, ~flags),
    ]
    assert measures(probability, failed, 0.5) == pytest.approx(
        [*expected, balanced_accuracy_score(failed, flags), roc_auc_score(failed, probability)]
    )
    even = np.where(failed, 1 / failed.sum(), 1 / (~failed).sum())
    assert measures(probability, failed, 0.5, 0.5)[2] == pytest.approx(
        precision_score(failed, flags, sample_weight=even)
    )


def test_one_survey_is_validated_within_and_can_adapt_the_bundled_model():
    examples, bundled = (
        prepare([labelled(1, share=0.1)], Method.DEFAULT),
        bundled_model(Method.DEFAULT).parts[0].additive,
    )
    adapted, fresh = (train("", examples, Recipe(adapt=adapt)).model for adapt in (True, False))
    assert adapted.card.validation == "within"
    likeness = [np.corrcoef(model.parts[0].additive.slopes, bundled.slopes)[0, 1] for model in (adapted, fresh)]
    assert likeness[0] > likeness[1] + 0.2


def test_the_advice_allows_for_uncertainty():
    assert [which_model(Comparison(0.8, 0.7, low, 0.2)).split(":")[0] for low in (0.01, -0.01)] == [
        "Use your model",
        "Keep the bundled model",
    ]


def test_labels_come_from_checks_by_a_rule_or_from_a_column(write_rows):
    rows = with_columns(plain_rows(), check_1=list("22221"), check_2=["4", "4", "4", "1", "1", "4", "4", "4", "4", ""])
    table, mapping, _ = open_survey(write_rows(rows))
    assert [label_survey("", table, replace(mapping, fail_at_least=k)).failed.sum() for k in (1, 2)] == [45, 15]
    table, mapping, _ = open_survey(write_rows(with_columns(rows, inattentive=["0", "0", "0", "0", "1", ""])))
    found = label_survey("", table, mapping)
    assert (found.failed.sum(), found.known.sum()) == (25, 125)
    with pytest.raises(UnusableMapping, match="needs an attention check"):
        label_survey("", *open_survey(write_rows(plain_rows()))[:2])


def test_copies_of_one_file_are_held_out_together(write_rows):
    rows = with_columns(plain_rows(), check=list("22221"))
    assert {
        survey.group for survey in load_surveys([(name, write_rows(rows, name), None) for name in ("a.csv", "b.csv")])
    } == {"a.csv"}


def test_too_few_failers_and_cancel():
    with pytest.raises(TooLittleData, match="enough to learn from"):
        train("", prepare([labelled(1, share=0.02)], Method.DEFAULT), Recipe())

    def cancel(share):
        if share > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        train("", prepare([labelled(1), labelled(2)], Method.PAPER), Recipe(Method.PAPER), cancel)


def test_the_bundled_default_is_what_the_code_trains_and_is_above_the_floor(shared):
    model, bundled = (
        train("default", prepare(public_surveys(), Method.DEFAULT), Recipe()).model,
        bundled_model(Method.DEFAULT),
    )
    assert (model.card.auc >= 0.755, model.card.recall >= 0.34) == (True, True)
    np.testing.assert_allclose(model.parts[0].additive.slopes, bundled.parts[0].additive.slopes, atol=0.02)
    for level in Level:
        assert model.timed_curve.rates(bundled.timed_curve.threshold(level))[0] == pytest.approx(level.share, abs=0.003)
