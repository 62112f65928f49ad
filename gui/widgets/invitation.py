"""What a page shows while it is empty: what it is for, and the ways in."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from gui.base.icons import picture
from gui.base.theme import colours
from gui.widgets.controls import STRETCH, column, label, panel, row

_PICTURE_PIXELS = 56


def invitation(icon: str, title: str, text: str, buttons: Sequence[QWidget], look: str = "drop") -> QFrame:
    parts = [_picture(icon, _PICTURE_PIXELS), label(title, "title"), label(text, "muted")]
    for part in parts:
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = column(STRETCH, *parts, row(STRETCH, *buttons, STRETCH), STRETCH)
    layout.setSpacing(16)
    return panel(layout, look, 30)


def steps(*parts: tuple[str, str, str]) -> QFrame:
    """What will happen, as a card each: its icon, heading and text."""
    cards = [
        panel(column(row(_picture(icon, 24), (label(title, "heading"), 1)), label(text, "muted"), STRETCH), "card", 16)
        for icon, title, text in parts
    ]
    return panel(row(*((card, 1) for card in cards)))


def _picture(icon: str, pixels: int) -> QLabel:
    made = QLabel()
    ratio = made.devicePixelRatio()
    drawn = picture(icon, colours().plain, round(pixels * ratio))
    drawn.setDevicePixelRatio(ratio)
    made.setPixmap(drawn)
    return made
