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
from tests.benchmarks.detection_models import flags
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
def test_a_run_repeats_exactly(recipe):
    examples = prepare([labelled(1), labelled(2)], recipe.method)
    assert train("", examples, recipe).model == train("", examples, recipe).model


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_run_learns(recipe):
    assert train("", prepare([labelled(1), labelled(2)], recipe.method), recipe).model.card.auc > 0.75


def test_the_paper_s_sample_is_balanced_within_every_survey():
    examples = prepare([labelled(1), labelled(2, people=300)], Method.PAPER)
    features, failed = balanced_sample(examples, ("time_m",), 0)
    assert [int(failed[features[:, 0] == value].sum()) for value in np.unique(features)] == [60, 60]
    assert len(failed) == 240


@pytest.fixture(scope="module")
def runs():
    """Trained once for the tests that share them."""
    return {}


@pytest.fixture
def by_device(runs):
    def with_devices(seed):
        survey = labelled(seed, people=400)
        devices = np.repeat(["pc", "smartphone", "tablet", ""], [195, 195, 5, 5])
        # On phones, the labels are the other way round: no one model can suit both.
        return replace(
            survey, survey=replace(survey.survey, devices=devices), failed=survey.failed ^ (devices == "smartphone")
        )

    if "devices" not in runs:
        surveys = [with_devices(seed) for seed in (1, 2, 3)]
        evaluation = evaluate("", surveys, Recipe(Method.PAPER, per_device=True), (Learner.FOREST,))
        runs["devices"] = evaluation, score(surveys[0].survey, evaluation.best.model)
    return runs["devices"]


def test_separate_device_models_learn_different_things(by_device):
    assert by_device[0].best.model.card.auc > 0.8


def test_each_person_goes_to_their_device_s_model(by_device):
    scores = by_device[1]
    sizes = {part.device: len(rows) for part, rows in assign_parts(scores.model.parts, scores.inputs, np.arange(400))}
    assert sizes == {"pc": 195, "smartphone": 195, "": 10}


def test_devices_without_a_model_get_a_caution(by_device):
    assert "10 people have a device without a model" in cautions(by_device[1])[-1]


def test_the_results_have_rows_for_each_device(by_device):
    assert {row[1] for row in detection_table(by_device[0], 0.5).rows} == {"All", "PC", "Smartphone"}


@pytest.fixture
def both_learners(runs):
    if "both" not in runs:
        surveys = [labelled(1), labelled(2), labelled(3, share=0.05)]
        runs["both"] = evaluate("", surveys, Recipe(Method.PAPER), (Learner.FOREST, Learner.BOOSTING))
    return runs["both"]


def test_the_results_have_the_paper_s_rows(both_learners):
    rows = [row[2].split(" (")[0] for row in detection_table(both_learners, 0.5).rows if row[0] == "Boosting"]
    means = ["Mean 1", "Mean 2", "Mean if 10.5% were inattentive", "Mean if 50% were inattentive"]
    assert rows == [*means, "Old", "s1", "s2", "s3"]


def test_a_survey_that_was_left_out_is_explained(both_learners):
    assert summary_lines(both_learners)[-1] == "s3: not learnt from, as only 10 failed and 40 are needed"


def test_a_predictor_that_never_varies_has_no_importance(both_learners):
    assert both_learners.importance["nitems"] == 0
    assert both_learners.importance["time"] > 0


def test_a_worse_model_is_not_advised(both_learners):
    assert both_learners.comparison.own < both_learners.comparison.bundled
    assert "the bundled model" in which_model(both_learners.comparison).split(":")[0]


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(adapt=True)])
def test_moderate_flags_as_many_with_a_model_from_a_very_different_survey(recipe):
    own = train("", prepare([labelled(1, share=0.6)], Method.DEFAULT), recipe).model
    survey = simulate(Design(shares=careless_mix(0.1)), 5).survey
    assert flags(survey, own).mean() == pytest.approx(flags(survey, bundled_model(Method.DEFAULT)).mean(), abs=0.025)


def test_a_user_s_forest_flags_no_more_at_a_level_than_the_default_would(both_learners):
    survey = simulate(Design(shares=careless_mix(0.05), fast_share=1), 5).survey
    assert flags(replace(survey, seconds=survey.seconds / 3), both_learners.best.model).mean() <= 0.09


def test_measures_match_scikit_learn():
    random = np.random.default_rng(0)
    failed = random.random(500) < 0.2
    probability = (0.3 * failed + 0.7 * random.random(500)).round(1)
    flagged = probability >= 0.5
    expected = [
        accuracy_score(failed, flagged),
        recall_score(failed, flagged),
        precision_score(failed, flagged),
        recall_score(~failed, ~flagged),
    ]
    assert measures(probability, failed, 0.5) == pytest.approx(
        [*expected, balanced_accuracy_score(failed, flagged), roc_auc_score(failed, probability)]
    )
    even = np.where(failed, 1 / failed.sum(), 1 / (~failed).sum())
    assert measures(probability, failed, 0.5, 0.5)[2] == pytest.approx(
        precision_score(failed, flagged, sample_weight=even)
    )


def test_one_survey_is_validated_within_itself():
    assert train("", prepare([labelled(1, share=0.1)], Method.DEFAULT), Recipe()).model.card.validation == "within"


def test_adapting_stays_nearer_the_bundled_model():
    examples = prepare([labelled(1, share=0.1)], Method.DEFAULT)
    bundled = np.array(bundled_model(Method.DEFAULT).parts[0].additive.slopes)
    adapted, fresh = (train("", examples, Recipe(adapt=adapt)).model.parts[0].additive for adapt in (True, False))
    likeness = [np.corrcoef(fitted.slopes, bundled)[0, 1] for fitted in (adapted, fresh)]
    assert likeness[0] > likeness[1] + 0.1


@pytest.mark.parametrize(("low", "advice"), [(0.01, "Use your model"), (-0.01, "Keep the bundled model")])
def test_the_advice_allows_for_uncertainty(low, advice):
    assert which_model(Comparison(0.8, 0.7, low, 0.2)).startswith(advice)


def checked_rows():
    return with_columns(plain_rows(), check_1=list("22221"), check_2=["4", "4", "4", "1", "1", "4", "4", "4", "4", ""])


@pytest.mark.parametrize(("least", "failers"), [(1, 45), (2, 15)])
def test_labels_come_from_checks_by_a_rule(write_rows, least, failers):
    table, mapping, _ = open_survey(write_rows(checked_rows()))
    assert label_survey("", table, replace(mapping, fail_at_least=least)).failed.sum() == failers


def test_a_label_column_outranks_the_checks(write_rows):
    rows = with_columns(checked_rows(), inattentive=["0", "0", "0", "0", "1", ""])
    found = label_survey("", *open_survey(write_rows(rows))[:2])
    assert found.failed.sum() == 25
    assert found.known.sum() == 125


def test_a_survey_without_labels_is_refused(write_rows):
    with pytest.raises(UnusableMapping, match="needs an attention check"):
        label_survey("", *open_survey(write_rows(plain_rows()))[:2])


def test_copies_of_one_file_are_held_out_together(write_rows):
    rows = with_columns(plain_rows(), check=list("22221"))
    assert {
        survey.group for survey in load_surveys([(name, write_rows(rows, name), None) for name in ("a.csv", "b.csv")])
    } == {"a.csv"}


def test_too_few_failers_are_refused():
    with pytest.raises(TooLittleData, match="enough to learn from"):
        train("", prepare([labelled(1, share=0.02)], Method.DEFAULT), Recipe())


def test_training_can_be_cancelled():
    def cancel(share):
        if share > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        train("", prepare([labelled(1), labelled(2)], Method.PAPER), Recipe(Method.PAPER), cancel)


@pytest.fixture
def public(shared, runs):
    if "public" not in runs:
        runs["public"] = train("default", prepare(public_surveys(), Method.DEFAULT), Recipe())
    return runs["public"]


def test_the_bundled_default_is_what_the_code_trains(public):
    bundled = bundled_model(Method.DEFAULT)
    np.testing.assert_allclose(public.model.parts[0].additive.slopes, bundled.parts[0].additive.slopes, atol=0.02)
    assert public.model.threshold(Level.MODERATE) == pytest.approx(bundled.threshold(Level.MODERATE), abs=0.002)


def test_the_default_ranks_unseen_surveys_above_the_floor(public):
    assert public.model.card.auc >= 0.755


@pytest.mark.parametrize("level", Level)
def test_a_level_flags_its_share_of_passers_in_unseen_surveys(public, level):
    passers, _failers = public.model.timed_curve.rates(public.model.threshold(level))
    assert passers == pytest.approx(level.share, rel=0.2)


def test_moderate_flags_at_most_eight_percent_of_any_unseen_survey_s_passers(public):
    for held, behind in zip(public.held_out, public.workings, strict=True):
        assert (held.probability[~held.failed] >= behind.fits[0][0].threshold(Level.MODERATE)).mean() <= 0.08
