import ast
import re
from string import Formatter

import numpy as np
import pytest

from build_scripts import translations
from engine.base import language
from engine.base.language import set_language
from engine.reports.survey.people import reason_lines
from resources import FOLDER
from tests.samples import outcome_of

SOURCES = [
    ast.parse(path.read_text("utf-8"))
    for package in ("engine", "gui")
    for path in (FOLDER.parent / package).rglob("*.py")
]
POLISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8"

msgid "{n:,} person"
msgid_plural "{n:,} people"
msgstr[0] "{n:,} osoba"
msgstr[1] "{n:,} osoby"
msgstr[2] "{n:,} osób"

msgctxt "correct"
msgid "Right"
msgstr "Poprawne"
"""
SHOWN_BY = {
    "label",
    "button",
    "tick_box",
    "Chooser",
    "Number",
    "TableView",
    "TableColumn",
    "setText",
    "setToolTip",
    "addAction",
    "addTab",
    "say",
    "Paragraph",
    "Section",
}


def calls(names):
    found = (node for source in SOURCES for node in ast.walk(source) if isinstance(node, ast.Call))
    return [node for node in found if (getattr(node.func, "id", None) or getattr(node.func, "attr", "")) in names]


@pytest.fixture(scope="module")
def japanese():
    return [message for message in translations.read_catalogue("ja") if message.id]


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """A language with three plural forms and its own number marks, added as one file."""
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(language, "TRANSLATIONS", tmp_path)
    set_language("pl_PL.UTF-8")


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def last_form(text):
    return text if isinstance(text, str) else text[-1]


def test_the_japanese_catalogue_has_exactly_the_source_s_messages(japanese):
    wanted = {(message.context, message.id) for message in translations.source_messages() if message.id}
    assert {(message.context, message.id) for message in japanese} == wanted


def test_every_message_is_translated(japanese):
    assert [message.id for message in japanese if message.fuzzy or not last_form(message.string)] == []


def test_translations_keep_their_fields(japanese):
    assert [m.id for m in japanese if fields(last_form(m.id)) != fields(last_form(m.string))] == []


def test_a_new_file_is_a_new_language(polish):
    assert language.languages() == ["en", "pl"]
    assert language.language_name(language.current_language()) == "polski"


@pytest.mark.parametrize(("count", "text"), [(1, "1 osoba"), (3, "3 osoby"), (5, "5 osób"), (22, "22 osoby")])
def test_plurals_follow_the_language_s_rule(polish, count, text):
    assert language.ngettext("{n:,} person", "{n:,} people", count).format(n=count) == text


def test_a_context_tells_two_meanings_apart(polish):
    assert language.pgettext("correct", "Right") == "Poprawne"
    assert language._("Right") == "Right"


def test_numbers_are_written_as_the_language_writes_them(polish):
    assert language.figure(12345.678) == "12\xa0345,68"
    assert language.percent(0.125) == "12,5%"
    assert language._("{n:,} in {file}").format(n=12345, file="a.csv") == "12\xa0345 in a.csv"


def test_a_language_without_a_file_gets_english():
    set_language("xx_YY")
    assert language.current_language() == "en"


def test_no_words_reach_a_widget_or_an_error_unmarked():
    errors = {"UnreadableFile", "UnwritableFile", "UnusableMapping", "TooLittleData", "WrongEncoding"}
    bare = [
        call.args[0].value for call in calls(SHOWN_BY | errors) if call.args and isinstance(call.args[0], ast.Constant)
    ]
    assert [text for text in bare if isinstance(text, str) and re.search("[a-z]{3}", text)] == []


def test_reasons_come_out_in_japanese():
    set_language("ja_JP.UTF-8")
    outcome = outcome_of()
    assert not any(text.isascii() for text in reason_lines(outcome, np.flatnonzero(~outcome.verdicts.kept)))
