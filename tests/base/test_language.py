import ast
import json
import re
from string import Formatter

import numpy as np

from engine.base.language import set_language
from resources import FOLDER
from tests.samples import outcome_of

SOURCES = [
    ast.parse(path.read_text("utf-8"))
    for package in ("engine", "gui")
    for path in (FOLDER.parent / package).rglob("*.py")
]
JAPANESE = json.loads((FOLDER / "translations" / "ja.json").read_text("utf-8"))
SHOWN_BY = {
    "label",
    "button",
    "tick_box",
    "Chooser",
    "Number",
    "Table",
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


def test_every_message_has_its_translation_and_no_translation_is_left_over():
    marked = [
        argument
        for call in calls({"_", "ngettext"})
        for argument in call.args[:2]
        if isinstance(argument, ast.Constant)
    ]
    assert {argument.value for argument in marked} == set(JAPANESE)


def test_translations_keep_their_fields():
    for english, japanese in JAPANESE.items():
        fields = [
            {(name, form) for _, name, form, _ in Formatter().parse(text) if name} for text in (english, japanese)
        ]
        assert fields[0] == fields[1], english


def test_no_words_reach_a_widget_or_an_error_unmarked():
    errors = {"UnreadableFile", "UnwritableFile", "UnusableMapping", "TooLittleData", "WrongEncoding"}
    bare = [
        call.args[0].value for call in calls(SHOWN_BY | errors) if call.args and isinstance(call.args[0], ast.Constant)
    ]
    assert [text for text in bare if isinstance(text, str) and re.search("[a-z]{3}", text)] == []


def test_reasons_come_out_in_japanese():
    set_language("ja_JP.UTF-8")
    outcome = outcome_of()
    assert not any(
        text.isascii() for text in (outcome.headline(), *outcome.explanations(np.flatnonzero(outcome.flagged)))
    )
