"""Drawing a `FlowChart`: boxes down each arm, with those who leave it to the side."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from engine.reports.charts import FlowArm, FlowChart
from gui.base.theme import LIGHT

_PRINT_SCALE = 3
_MARGIN, _PADDING, _GAP, _ARROW = 6, 7, 14, 5
_SPINE = 22
"""How far the line down a narrow arm is from its left edge."""
_WRAPPED = Qt.TextFlag.TextWordWrap.value


def flow_image(chart: FlowChart, width: int) -> QImage:
    """For paper, so always light and sharp. It is as tall as its boxes need."""
    drawing = _Drawing(12 if len(chart.arms) == 1 else 11)
    top, arm_width = float(_MARGIN), (width - 2 * _MARGIN + _GAP) / len(chart.arms) - _GAP
    if chart.source:
        top = drawing.box(QPointF(_MARGIN, top), width - 2 * _MARGIN, chart.source).bottom() + 2 * _GAP
    lefts = [_MARGIN + number * (arm_width + _GAP) for number in range(len(chart.arms))]
    bottoms = []
    for arm, left in zip(chart.arms, lefts, strict=True):
        if chart.source:
            drawing.arrows.append(QLineF(left + arm_width / 2, top - 2 * _GAP, left + arm_width / 2, top))
        bottoms.append(drawing.arm(arm, QPointF(left, top), arm_width, beside=len(chart.arms) == 1))
    return drawing.image(width, round(max(bottoms)) + _MARGIN)


class _Drawing:
    def __init__(self, pixels: int) -> None:
        self._plain, self._bold = QFont(), QFont()
        for font in (self._plain, self._bold):
            font.setPixelSize(pixels)
        self._bold.setBold(True)
        self.arrows: list[QLineF] = []
        self._frames: list[tuple[QRectF, str]] = []
        self._texts: list[tuple[QRectF, QFont, int, str]] = []

    def arm(self, arm: FlowArm, corner: QPointF, width: float, beside: bool) -> float:
        """With room, the exits stand `beside` the stages; else between them. Returns where it ends."""
        stage_width = 0.42 * width if beside else width
        spine = corner.x() + (stage_width / 2 if beside else _SPINE)
        exit_left = corner.x() + 0.46 * width if beside else spine + _SPINE
        bottom = self.box(corner, stage_width, arm.stages[0]).bottom()
        for (heading, *lines), stage in zip(arm.exits, arm.stages[1:], strict=True):
            gone = self.box(
                QPointF(exit_left, bottom + _GAP / 2), corner.x() + width - exit_left, heading, lines, False
            )
            self.arrows.append(QLineF(spine, gone.center().y(), exit_left, gone.center().y()))
            self.arrows.append(QLineF(spine, bottom, spine, gone.bottom() + _GAP))
            bottom = self.box(QPointF(corner.x(), gone.bottom() + _GAP), stage_width, stage).bottom()
        return bottom

    def box(
        self, corner: QPointF, width: float, heading: str, lines: list[str] | None = None, stage: bool = True
    ) -> QRectF:
        flags = _WRAPPED | (Qt.AlignmentFlag.AlignHCenter if stage else Qt.AlignmentFlag.AlignLeft).value
        y = corner.y() + _PADDING
        for font, text in ((self._bold, heading), *((self._plain, line) for line in lines or ())):
            room = QRectF(corner.x() + _PADDING, y, width - 2 * _PADDING, 0)
            room.setHeight(QFontMetricsF(font).boundingRect(room, flags, text).height())
            self._texts.append((room, font, flags, text))
            y = room.bottom() + 1
        frame = QRectF(corner.x(), corner.y(), width, y + _PADDING - corner.y())
        self._frames.append((frame, LIGHT.selected if stage else LIGHT.surface))
        return frame

    def image(self, width: int, height: int) -> QImage:
        image = QImage(width * _PRINT_SCALE, height * _PRINT_SCALE, QImage.Format.Format_RGB32)
        image.fill(QColor(LIGHT.surface))
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.scale(_PRINT_SCALE, _PRINT_SCALE)
            painter.setPen(QPen(QColor(LIGHT.text), 1))
            for frame, fill in self._frames:
                painter.setBrush(QColor(fill))
                painter.drawRect(frame)
            painter.setBrush(QColor(LIGHT.text))
            for line in self.arrows:
                along = (line.p2() - line.p1()) * (_ARROW / line.length())
                across, base = QPointF(along.y(), along.x()) * 0.6, line.p2() - along * 1.3
                painter.drawLine(line)
                painter.drawPolygon([line.p2(), base + across, base - across])
            for room, font, flags, text in self._texts:
                painter.setFont(font)
                painter.drawText(room, flags | Qt.TextFlag.TextDontClip.value, text)
        return image
