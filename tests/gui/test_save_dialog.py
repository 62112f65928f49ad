import pytest

from engine.reports.survey.export import Selection


@pytest.fixture
def dialog(user, request):
    user.screen(request.config.rootpath / "tests" / "tables" / "cases" / "formats.sav")
    dialog = user.commands.export(user.survey)
    yield dialog
    dialog.reject()


def test_nothing_is_said_where_nothing_is_lost(dialog):
    assert dialog.losses.isHidden()


def test_choosing_a_format_tells_what_it_cannot_keep(dialog):
    dialog.format.choose(".dta")
    assert dialog.losses.text() == "The file's notes are not saved in this format."


def test_the_vendors_list_is_no_copy_of_the_file_and_so_loses_nothing(dialog):
    dialog.format.choose(".dta")
    dialog.choices[Selection.VENDOR].setChecked(True)
    assert dialog.losses.isHidden()
