"""A person's answers as a strip of small bars: height and colour both show the answer."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from engine.mapping.survey import Survey
from gui.base.theme import colours
from gui.widgets.table import Index

_HEIGHT = 18


def strip_image(survey: Survey, person: int) -> QImage:
    answers, top = survey.answers[person], np.maximum(survey.categories - 1, 1)
    level = answers / top
    if survey.order is not None:
        level = level[survey.order[person]]
    ends = np.array([QColor(colour).getRgb() for colour in (colours().alert, "#98a2b0", colours().plain)], float)
    tint = np.stack([np.interp(level, (0, 0.5, 1), channel) for channel in ends.T], 1)
    filled = (np.arange(_HEIGHT, 0, -1)[:, None] <= 3 + level * (_HEIGHT - 3)) & (level >= 0)
    pixels = (filled[:, :, None] * tint).astype(np.uint8)
    return QImage(pixels.tobytes(), len(answers), _HEIGHT, QImage.Format.Format_RGBA8888).copy()


class StripDelegate(QStyledItemDelegate):
    def __init__(self, parent: QObject, survey: Survey, person_at: Callable[[int], int]) -> None:
        super().__init__(parent)
        self._survey, self._person_at = survey, person_at
        self._images: dict[tuple[int, str], QImage] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        key = (self._person_at(index.row()), colours().plain)
        if key not in self._images:
            if len(self._images) > 2_000:
                self._images.clear()
            self._images[key] = strip_image(self._survey, key[0])
        painter.drawImage(option.rect.adjusted(8, 4, -8, -4), self._images[key])
