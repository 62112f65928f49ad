"""One person's answers against everyone's."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter, QPaintEvent, QPen, Qt
from PySide6.QtWidgets import QToolTip, QWidget

from engine.base.language import _
from engine.reports.survey.people import cell_text
from engine.study.review import answer_shares
from engine.study.screening import Screening
from gui.base.theme import colours
from gui.widgets.controls import tip

_LEFT, _RIGHT = 46, 10


class AnswerMap(QWidget):
    """A column per item, shaded by how many people gave each answer, with this person's answers as a line of dots."""

    def __init__(self, screening: Screening) -> None:
        super().__init__()
        self.setAccessibleName(_("This person's answers against everyone's"))
        self.setMinimumHeight(100)
        self._screening, self._person = screening, 0
        self.shares = answer_shares(screening.respondents.survey)

    def show_person(self, screening: Screening, person: int) -> None:
        self._screening, self._person = screening, person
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
            sizes, answers = survey.categories[order], survey.answers[self._person, order]
            painter.drawImage(area, self._shading(order, round(area.height() * self.devicePixelRatioF())))
            dots = [
                QPointF(area.left() + (place + 0.5) * step, area.bottom() - height * area.height())
                for place, height in enumerate(((answers + 0.5) / sizes).tolist())
                if height > 0
            ]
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
            if (onset := self._onset()) >= 0:
                x = area.left() + order.index(onset) * step
                painter.setPen(QPen(QColor(shades.alert), 2, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(x, 2), QPointF(x, area.bottom()))
                painter.drawText(QPointF(x + 6, line - 2), _("Attention dropped here"))

    def _onset(self) -> int:
        """The item at which the person gave up, or -1."""
        scores, place = self._screening.scores, self._screening.score_places[self._person]
        return int(scores.inputs.onset_items(np.array([place]))[0]) if scores and place >= 0 else -1

    def _shading(self, order: list[int], height: int) -> QImage:
        """A pixel's width for each item."""
        shares, sizes = self.shares[order], self._screening.survey.categories[order]
        strengths = (255 * (0.03 + 0.45 * shares / np.maximum(shares.max(1, keepdims=True), 1e-9))).astype(np.uint32)
        colours_by_point = strengths << 24 | QColor(colours().plain).rgb() & 0xFFFFFF
        points = np.arange(height)[::-1, None] * sizes // height
        pixels = colours_by_point[np.arange(len(order)), points]
        return QImage(pixels.tobytes(), len(order), height, QImage.Format.Format_ARGB32).copy()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            area, order = self._area(), self.order()
            item = order[int(np.clip((event.x() - area.left()) / area.width() * len(order), 0, len(order) - 1))]
            position = self._screening.item_columns[item]
            QToolTip.showText(
                event.globalPos(),
                tip(f"{self._screening.wording(position)}\n{cell_text(self._screening, position, self._person)}"),
                self,
            )
            return True
        return super().event(event)
