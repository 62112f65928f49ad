import pytest

from engine.detector.model import Method
from gui.shell.places import Place
from resources import EXAMPLE_SURVEY
from tests.samples import read_rows


def test_the_seventeen_public_surveys_train_and_validate(user, shared):
    models, files = user.go(Place.MODELS), sorted((shared / "surveys").glob("*/data.csv"))
    user.drop(*files)
    for _file in files:
        user.click(user.wizard.finish_button)
    surveys = models.surveys
    powell = [index for index, entry in enumerate(surveys.entries) if entry.name.startswith("powell")]
    for index in powell:
        surveys.table.select(index)
        user.click(surveys.group_button, "powell")
    user.click(surveys.train_button)
    evaluation = models.validation.evaluation
    assert len(evaluation.best.held_out) == 17
    assert len({source.group for source in evaluation.best.model.card.sources}) == 12
    assert evaluation.best.model.card.auc > 0.72
    assert len(user.start().navigator.page(Place.MODELS).surveys.entries) == 17


@pytest.fixture
def models(user):
    """The page, with a model trained on the example."""
    page = user.go(Place.MODELS)
    user.click(page.surveys.example_button)
    user.click(user.wizard.finish_button)
    user.click(page.surveys.train_button)
    return page


@pytest.fixture
def library(user, models):
    """Its library, with that model in use and chosen."""
    user.click(models.validation.use_button)
    models.tabs.setCurrentIndex(2)
    user.wait()
    user.click(models.library.rename_button, "<b>Ours")
    return models.library


def test_one_survey_is_offered_the_bundled_model_to_start_from(models):
    models.tabs.setCurrentIndex(0)
    assert models.surveys.adapt.isVisible()


def test_the_slider_changes_the_validation_table(models):
    validation = models.validation
    caught = int(validation.counts.columns[1].text(0).split()[0])
    validation.slider.setValue(1_000)
    assert int(validation.counts.columns[1].text(0).split()[0]) < caught


def test_the_paper_s_table_has_its_own_tab(models):
    models.validation.tabs.setCurrentIndex(1)
    assert models.validation.detection.columns[2].text(0).startswith("Mean 1")


def test_without_surveys_the_page_says_what_it_is_for(user):
    surveys = user.go(Place.MODELS).surveys
    assert surveys.invitation.isVisible()
    assert not surveys.table.isVisible()


def test_the_exported_tables_say_how_they_were_validated(user, models):
    user.click(models.validation.export_button, user.folder / "tables")
    assert "within-survey" in str(read_rows(user.folder / "tables" / "summary.csv"))


def test_the_model_in_use_screens_the_next_survey(user, library):
    user.go(Place.START)
    user.screen(EXAMPLE_SURVEY)
    assert user.survey.screening.scores.model.name == "<b>Ours"


def test_a_deleted_model_leaves_the_library(user, library):
    user.click(library.delete_button, 0)
    assert list(library.models) == list(Method)


def test_an_exported_model_can_be_dropped_in_again(user, library):
    user.click(library.export_button, "ours.heedmodel")
    user.click(library.delete_button, 0)
    user.drop(user.folder / "ours.heedmodel")
    assert "<b>Ours" in [model.name for model in library.models.values()]


def test_another_kind_of_file_is_not_imported(user, library):
    user.click(library.import_button, [EXAMPLE_SURVEY])
    assert "not a Heed model" in user.error()
