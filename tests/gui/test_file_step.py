import pytest

from tests.samples import plain_rows, with_columns


@pytest.fixture
def russian(write_rows):
    return write_rows(with_columns(plain_rows(), city=["Москва", "Нижний Новгород"]), encoding="cp1251")


def test_a_file_that_is_not_unicode_shows_its_words_as_read(user, russian):
    user.drop(russian)
    assert "“Москва”, “Нижний”" in user.wizard.file_step.as_read.text()


def test_a_unicode_file_needs_no_second_look(user, write_rows):
    user.drop(write_rows(with_columns(plain_rows(), city=["Москва"])))
    assert user.wizard.file_step.as_read.isHidden()


def test_each_language_is_offered_with_the_words_that_it_would_give(user, russian):
    user.drop(russian)
    chooser = user.wizard.file_step.encoding
    assert chooser.currentText() == "Russian, Ukrainian, Bulgarian:  Москва Нижний Новгород"
    assert chooser.findText("Western European:  Ìîñêâà Íèæíèé Íîâãîðîä") >= 0


def test_choosing_a_language_reads_the_file_again(user, russian):
    user.drop(russian)
    user.wizard.file_step.encoding.choose("cp1252")
    user.wait()
    assert user.wizard.draft.table.columns[-1].text(0) == "Ìîñêâà"
