from dataclasses import replace

import pytest

from engine.base.language import set_language
from engine.mapping.long_format import column_named
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.tables.read import read_table
from tests.samples import plain_rows


@pytest.fixture
def headless(write_rows):
    return write_rows([row[1:] for row in plain_rows()[1:]])


@pytest.mark.parametrize(("saved_in", "opened_in"), [("en", "ja"), ("ja", "en")])
def test_a_mapping_of_a_file_without_headings_applies_in_any_language(headless, saved_in, opened_in):
    set_language(saved_in)
    saved = open_survey(headless)[1]
    set_language(opened_in)
    assert open_survey(headless, saved)[1].columns(Role.ITEM) == list(range(1, 13))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_released_japanese_mapping_of_a_file_without_headings_applies(headless, language):
    guessed = open_survey(headless)[1]
    released = guessed.with_fields({n: replace(field, name=f"列{n + 1}") for n, field in enumerate(guessed.fields)})
    set_language(language)
    assert open_survey(headless, released)[1].fields == guessed.fields


def test_a_released_japanese_test_mapping_finds_an_unnamed_column(headless):
    assert column_named(read_table(headless), "列3") == 2
