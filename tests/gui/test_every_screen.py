import gc
import re
import weakref

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from engine.base.language import set_language
from gui.shell.places import Place
from gui.shell.tour import screens
from resources import DOCS, EXAMPLE_SURVEY

FIELDS = (QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_screen_is_named_reachable_translated_and_fits_a_small_laptop(user, language):
    set_language(language)
    window = user.start()
    for screen in screens(window):
        size = window.minimumSizeHint()
        assert (size.width() <= 1_366, size.height() <= 700) == (True, True), (screen, size)
        for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
            inner = isinstance(widget, QHeaderView | QScrollBar) or isinstance(widget.parent(), FIELDS)
            if isinstance(widget, FIELDS) and not inner:
                assert widget.accessibleName(), (screen, widget)
                assert widget.focusPolicy().value & 1, (screen, widget)
            if language == "ja" and isinstance(widget, QLabel | QAbstractButton):
                # Three English words in a row, outside quotation marks, with no Japanese near them.
                text = re.sub("「.*?」", "", widget.text())
                assert (
                    not text.isascii() or not re.search(r"[a-z]+ [a-z]+ [a-z]+", text) or screen.startswith("import")
                ), (screen, text)


def test_a_file_that_is_closed_leaves_memory(user):
    tables = []
    for _screen in screens(user.window):
        if user.window.navigator.place == Place.IMPORT:
            tables.append(weakref.ref(user.wizard.draft.table))
    user.screen(EXAMPLE_SURVEY)
    user.drop(EXAMPLE_SURVEY)
    user.click(user.wizard.cancel_button)
    gc.collect()
    assert {table() for table in tables} == {None, user.test.analysis.responses.table}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_f1_opens_the_guide_at_each_place(user, language):
    set_language(language)
    for place in Place:
        user.window.menus.show_guide("guide.md", place.guide_heading)
        assert user.window.menus.guide.browser.textCursor().block().text() == place.guide_heading


def test_the_docs_links_lead_somewhere():
    for page in (*DOCS.glob("*.md"), DOCS.parent / "README.md"):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
