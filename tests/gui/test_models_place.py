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


def test_train_use_export_delete_and_import_a_model(user):
    models = user.go(Place.MODELS)
    user.drop(EXAMPLE_SURVEY)
    user.click(user.wizard.finish_button)
    assert models.surveys.adapt.isVisible()
    user.click(models.surveys.train_button)
    validation, library = models.validation, models.library
    recall = validation.detection.columns[6].text(0)
    validation.slider.setValue(1_000)
    assert (recall > "0.3", validation.detection.columns[6].text(0)) == (True, "0.000")
    user.click(validation.export_button, user.folder / "tables")
    assert "within-survey" in str(read_rows(user.folder / "tables" / "summary.csv"))
    user.click(validation.use_button)

    models.tabs.setCurrentIndex(2)
    user.wait()
    user.click(library.rename_button, "<b>Ours")
    user.click(library.export_button, "ours.heedmodel")
    user.go(Place.START)
    results = user.screen(EXAMPLE_SURVEY)
    assert results.model.currentText() == user.survey.screening.scores.model.name == "<b>Ours"
    user.go(Place.MODELS)
    user.click(library.delete_button, 0)
    assert list(library.models) == list(Method)
    user.drop(user.folder / "ours.heedmodel")
    assert "<b>Ours" in [model.name for model in library.models.values()]
    user.click(library.import_button, [EXAMPLE_SURVEY])
    assert "not a Heed model" in user.error()
