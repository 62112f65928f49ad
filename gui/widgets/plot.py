"""Drawing a `Chart` with pyqtgraph, for the screen or for paper."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QSizePolicy

from engine.reports.charts import Chart, Series, Shape, Tone
from gui.base.theme import LIGHT, Colours, colours

_SYMBOLS = {Tone.PLAIN: "o", Tone.ALERT: "t1", Tone.SECOND: "s", Tone.THIRD: "d", Tone.FAINT: "o"}
_DASHES = {Tone.FAINT: Qt.PenStyle.DashLine, Tone.SECOND: Qt.PenStyle.DashDotLine}
_PRINT_SCALE = 3


class Plot(pg.PlotWidget):
    mark_dragged = Signal(float)
    margins_changed = Signal(int, int)

    def __init__(self, draggable: bool = False, titled: bool = True, printed: bool = False) -> None:
        super().__init__(enableMenu=False)
        self.chart: Chart | None = None
        self._draggable, self._titled, self._shades = draggable, titled, LIGHT if printed else None
        self._pixel = _PRINT_SCALE if printed else self.devicePixelRatioF()  # Pens are measured in device pixels.
        self._drawn: list[Any] = []
        self._marks: list[Any] = []
        self._outline: object = None
        # The legend has the row of the unused top axis, so that it never covers data.
        self._legend = pg.LegendItem(verSpacing=-8, colCount=3, frame=False)
        self._legend.layout.setContentsMargins(0, 0, 0, 0)
        self.plotItem.layout.removeItem(self.getAxis("top"))
        self.plotItem.layout.addItem(self._legend, 1, 1, Qt.AlignmentFlag.AlignRight)
        self._legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setAntialiasing(True)
        self.plotItem.layout.setContentsMargins(4, 6, 22, 2)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("00,000") + self.fontMetrics().height() + 8)
        self.plotItem.vb.sigResized.connect(self._tell_margins)
        self.setBackground((self._shades or colours()).surface)

    def show_chart(self, chart: Chart) -> None:
        """A chart of the same outline as the last only moves its data, which keeps sliders smooth."""
        self.chart, shades = chart, self._shades or colours()
        outline = (
            chart.title,
            chart.x_label,
            chart.y_label,
            [(s.name, s.shape, s.tone) for s in chart.series],
            len(chart.marks),
            shades,
        )
        if outline != self._outline:
            self._outline, self._axes = outline, None
            self._build(chart, shades)
        for drawn, series in zip(self._drawn, chart.series, strict=True):
            if series.shape == Shape.BARS:
                drawn.setOpts(
                    x=series.x, height=series.y, width=series.width, y0=0 if series.base is None else series.base
                )
            else:
                drawn.setData(np.asarray(series.x, float), np.asarray(series.y, float))
        for line, mark in zip(self._marks, chart.marks, strict=True):
            line.setPos(mark.x)
            line.label.setFormat(" " + mark.label.replace("{", "{{").replace("}", "}}") + " ")
        if (axes := (chart.x_range, chart.y_range, chart.x_ticks, chart.y_ticks)) != self._axes:
            self._axes = axes
            self.enableAutoRange()
            for span, set_range in ((chart.x_range, self.setXRange), (chart.y_range, self.setYRange)):
                if span:
                    set_range(*span, padding=0)
            for side, ticks in (("bottom", chart.x_ticks), ("left", chart.y_ticks)):
                self.getAxis(side).setTicks([list(ticks)] if ticks else None)

    def _build(self, chart: Chart, shades: Colours) -> None:
        self.plotItem.clear()
        self._legend.clear()
        self.setBackground(shades.surface)
        self.setAccessibleName(chart.title)
        self._legend.setLabelTextColor(shades.text)
        if self._titled:
            self.setTitle(escape(chart.title), color=shades.text, bold=True, size=f"{self.font().pointSize()}pt")
            self.plotItem.titleLabel.setMinimumWidth(10)
        for side, text in (("bottom", chart.x_label), ("left", chart.y_label)):
            axis = self.getAxis(side)
            axis.setPen(shades.line, width=self._pixel)
            axis.setTextPen(shades.muted)
            axis.setStyle(hideOverlappingLabels=30, maxTextLevel=0, maxTickLevel=0)
            axis.setLabel(escape(text) or " ", color=shades.muted)
        self._drawn = [_item(series, shades, self._pixel, printed=self._shades is not None) for series in chart.series]
        for drawn, series in zip(self._drawn, chart.series, strict=True):
            self.addItem(drawn)
            if series.name:
                self._legend.addItem(drawn, escape(series.name))
        self._legend.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._legend.setMaximumHeight(22 * bool(self._legend.items))
        for sample, _text in self._legend.items:
            sample.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._marks = []
        for _mark in chart.marks:
            options = {"position": 0.93, "color": shades.text, "anchors": [(0, 0.5), (1, 0.5)]}
            pens = {
                "pen": pg.mkPen(shades.text, width=self._pixel * (1 + self._draggable), style=Qt.PenStyle.DashLine),
                "hoverPen": pg.mkPen(shades.accent, width=4 * self._pixel),
            }
            line = pg.InfiniteLine(movable=self._draggable, label="", labelOpts=options, **pens)
            if self._draggable:
                line.setCursor(Qt.CursorShape.SizeHorCursor)
            line.sigPositionChangeFinished.connect(lambda moved: self.mark_dragged.emit(moved.value()))
            self.addItem(line, ignoreBounds=True)
            self._marks.append(line)

    def _tell_margins(self) -> None:
        area = self.plotItem.vb.sceneBoundingRect()
        self.margins_changed.emit(round(area.left()), round(self.width() - area.right()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.__dict__.get("chart") and self.chart:
            self.show_chart(self.chart)


def _item(series: Series, shades: Colours, pixel: float, printed: bool) -> Any:
    named = {Tone.PLAIN: shades.plain, Tone.ALERT: shades.alert, Tone.SECOND: shades.second, Tone.THIRD: shades.third}
    colour = QColor(named.get(series.tone, shades.muted))
    if series.shape == Shape.BARS:
        return pg.BarGraphItem(x=[0], height=[0], width=1, brush=colour, pen=pg.mkPen(None))
    if series.shape == Shape.LINE:
        dashes = _DASHES.get(series.tone, Qt.PenStyle.SolidLine)
        return pg.PlotDataItem(
            pen=pg.mkPen(colour, width=pixel * (1 if series.tone == Tone.FAINT else 2), style=dashes), antialias=True
        )
    many = len(series.x) > 200
    colour.setAlpha(130 if many else 220)
    return pg.ScatterPlotItem(
        symbol=_SYMBOLS[series.tone],
        size=4 if many else 13 if len(series.x) == 1 else 8,
        brush=colour,
        pen=None,
        useCache=not printed,  # The cached symbols are only as sharp as the screen.
        antialias=True,
    )


def chart_image(chart: Chart, size: tuple[int, int]) -> QImage:
    """For paper, so always light, titled and sharp."""
    view = Plot(printed=True)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.resize(*size)
    view.show_chart(chart)
    view.show()
    image = QImage(size[0] * _PRINT_SCALE, size[1] * _PRINT_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PRINT_SCALE)
    # The axes learn how much room their text needs only by being drawn once.
    for _pass in range(2):
        view.plotItem.layout.activate()
        view.scene().prepareForPaint()
        image.fill(QColor(LIGHT.surface))
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            view.scene().render(painter, QRectF(0, 0, *size), QRectF(0, 0, *size))
    image.setDevicePixelRatio(1)
    view.hide()
    view.deleteLater()
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", 60)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
