"""Icons, by their names in the Lucide set, drawn in the theme's colours."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from gui.base.theme import Colours, colours

_SIZE = QSize(16, 16)
_SIZE_BESIDE_TEXT = QSize(20, 16)
"""Qt leaves no gap between an icon and its text, so the icon gets a margin."""
_DRAWN_PIXELS = 64
"""Enough for a screen scaled to 400%, and Qt shrinks it smoothly for the others."""


def icon(name: str, on_accent: bool = False) -> QIcon:
    return _icon(name, on_accent, colours())


def give_icon(button: QAbstractButton, name: str) -> None:
    button.setProperty("icon_name", name)
    button.setIconSize(_SIZE_BESIDE_TEXT if button.text() else _SIZE)
    button.setIcon(icon(name, button.property("look") == "primary"))


def recolour_buttons(window: QWidget) -> None:
    """After the theme has changed."""
    for button in window.findChildren(QAbstractButton):
        if name := button.property("icon_name"):
            give_icon(button, name)


def picture(name: str, colour: str, pixels: int = _DRAWN_PIXELS) -> QPixmap:
    drawn = QPixmap(pixels, pixels)
    drawn.fill(Qt.GlobalColor.transparent)
    with QPainter(drawn) as painter:
        shape = _icon_set().read(f"{name}.svg").replace(b"currentColor", colour.encode())
        QSvgRenderer(shape).render(painter, QRectF(drawn.rect()))
    return drawn


@cache
def _icon(name: str, on_accent: bool, shades: Colours) -> QIcon:
    made = QIcon(picture(name, shades.on_accent if on_accent else shades.muted))
    made.addPixmap(picture(name, shades.on_accent), QIcon.Mode.Selected)
    made.addPixmap(picture(name, shades.faded), QIcon.Mode.Disabled)
    return made


@cache
def _icon_set() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))
