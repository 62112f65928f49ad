"""A small bar chart of a column's answers, inside a table's cell."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from gui.base.theme import colours
from gui.widgets.table import Index

_WIDEST_BAR = 12
_BAR_SHARE = 0.8


class BarsDelegate(QStyledItemDelegate):
    def __init__(self, parent: QObject, counts_at: Callable[[int], list[int]]) -> None:
        super().__init__(parent)
        self._counts_at = counts_at

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        counts, area = self._counts_at(index.row()), option.rect.adjusted(6, 5, -6, -5)
        if not any(counts):
            return
        step = min(_WIDEST_BAR, area.width() / len(counts))
        for place, count in enumerate(counts):
            height = max(1, area.height() * count / max(counts))
            bar = QRectF(area.left() + place * step, area.bottom() + 1 - height, max(1, step * _BAR_SHARE), height)
            painter.fillRect(bar, QColor(colours().plain))
