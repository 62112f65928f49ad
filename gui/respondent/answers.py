"""One person's answers against everyone's."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, Qt
from PySide6.QtWidgets import QToolTip, QWidget

from engine.language import _
from engine.study.review import answer_shares
from engine.study.screening import Screening
from gui.theme import colours
from gui.widgets.controls import tip

_LEFT, _RIGHT = 46, 10


class AnswerMap(QWidget):
    """A column per item, shaded by how many people gave each answer, with this person's answers as a line of dots."""

    def __init__(self, screening: Screening) -> None:
        super().__init__()
        self.setAccessibleName(_("This person's answers against everyone's"))
        self.setMinimumHeight(160)
        self._screening, self._person = screening, 0
        self.shares = answer_shares(screening.survey)

    def show_person(self, person: int) -> None:
        self._person = person
        self.update()

    def order(self) -> list[int]:
        survey = self._screening.survey
        return (np.arange(len(survey.categories)) if survey.order is None else survey.order[self._person]).tolist()

    def _area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(_LEFT, line + 4, -_RIGHT, -line - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        survey, area, order, shades = self._screening.survey, self._area(), self.order(), colours()
        step, line, metrics = area.width() / len(order), self.fontMetrics().height(), self.fontMetrics()
        with QPainter(self) as painter:
            shade, dots = QColor(shades.plain), []
            for place, item in enumerate(order):
                size, shares = int(survey.categories[item]), self.shares[item]
                height = area.height() / size
                for point in range(size):
                    shade.setAlphaF(0.03 + 0.45 * shares[point] / max(shares.max(), 1e-9))
                    painter.fillRect(
                        QRectF(area.left() + place * step, area.bottom() - (point + 1) * height, step, height), shade
                    )
                if (answer := survey.answers[self._person, item]) >= 0:
                    dots.append(QPointF(area.left() + (place + 0.5) * step, area.bottom() - (answer + 0.5) * height))
            starts = [0, *(np.flatnonzero(np.diff(survey.grids[order])) + 1).tolist(), len(order)]
            for start, end in pairwise(starts):
                x = area.left() + start * step
                painter.setPen(QPen(QColor(shades.surface), 2))
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
                if (end - start) * step > 40:
                    painter.setPen(QColor(shades.muted))
                    name = metrics.elidedText(
                        self._screening.grid_of(order[start]).name,
                        Qt.TextElideMode.ElideRight,
                        int((end - start) * step) - 6,
                    )
                    painter.drawText(QPointF(x + 2, area.bottom() + line), name)
            painter.setPen(QColor(shades.muted))
            painter.drawText(QPointF(0, area.top() + line), _("High"))
            painter.drawText(QPointF(0, area.bottom() - 4), _("Low"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(shades.text), 1))
            painter.drawPolyline(dots)
            painter.setBrush(QColor(shades.text))
            radius = min(4.0, max(1.5, step / 3))
            for dot in dots:
                painter.drawEllipse(dot, radius, radius)
            if (onset := int(self._screening.scores.inputs.onset_items(np.array([self._person]))[0])) >= 0:
                x = area.left() + order.index(onset) * step
                painter.setPen(QPen(QColor(shades.alert), 2, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(x, 2), QPointF(x, area.bottom()))
                painter.drawText(QPointF(x + 6, line - 2), _("Attention dropped here"))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            area, order = self._area(), self.order()
            item = order[int(np.clip((event.x() - area.left()) / area.width() * len(order), 0, len(order) - 1))]
            QToolTip.showText(
                event.globalPos(),
                tip(f"{self._screening.wording(item)}\n{self._screening.cell(self._person, item)}"),
                self,
            )
            return True
        return super().event(event)
