"""A slider over probabilities, with named marks under it."""

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from engine.base.language import _
from gui.base.theme import colours

_STEPS = 1_000
_RADIUS = 8


class ThresholdSlider(QSlider):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(_("Threshold"))
        self.setRange(0, _STEPS)
        self.setSingleStep(5)
        self.setPageStep(50)
        self.marks: dict[str, float] = {}
        self._margins = (_RADIUS + 4, _RADIUS + 4)
        self.valueChanged.connect(lambda step: self.moved.emit(step / _STEPS))

    def show_threshold(self, threshold: float) -> None:
        with QSignalBlocker(self):
            self.setValue(round(threshold * _STEPS))
        self.update()

    def line_up(self, left: int, right: int) -> None:
        """Leave these margins, so that the track lies exactly under a chart's axis."""
        self._margins = (left, right)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 2 * _RADIUS + 10 + self.fontMetrics().height())

    def _x(self, probability: float) -> float:
        return self._margins[0] + probability * (self.width() - sum(self._margins))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(round(_STEPS * (event.position().x() - self._x(0)) / (self._x(1) - self._x(0))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            shades, y, handle = colours(), _RADIUS + 3, self._x(self.value() / _STEPS)
            for colour, start, end in ((shades.plain, self._x(0), handle), (shades.alert, handle, self._x(1))):
                painter.setPen(QPen(QColor(colour), 4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(start, y), QPointF(end, y))
            painter.setPen(QColor(shades.muted))
            free = 0.0
            for name, probability in sorted(self.marks.items(), key=lambda mark: mark[1]):
                x, width = self._x(probability), self.fontMetrics().horizontalAdvance(name)
                painter.drawLine(QPointF(x, y + 4), QPointF(x, y + _RADIUS + 3))
                start = min(max(x - width / 2, free), self.width() - width)
                painter.drawText(QPointF(start, self.height() - self.fontMetrics().descent() - 1), name)
                free = start + width + 8
            painter.setPen(QPen(QColor(shades.text), 3 if self.hasFocus() else 1.5))
            painter.setBrush(QColor(shades.surface))
            painter.drawEllipse(QPointF(handle, y), _RADIUS, _RADIUS)
