"""The one chart widget."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QImage, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from engine.base.files import replacing
from engine.base.language import _
from engine.reports.charts import Chart
from gui.base import dialogs
from gui.base.idle_queue import when_idle
from gui.widgets.plot import Plot, chart_image, png_of


class ChartView(QWidget):
    """A plot is slow to make, so that waits until the chart is first seen."""

    mark_dragged = Signal(float)
    margins_changed = Signal(int, int)

    def __init__(self, draggable: bool = False, titled: bool = True) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.plot: Plot | None = None
        self._options = (draggable, titled)
        self.setMinimumSize(200, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        """The same with and without its plot, so that nothing moves when that arrives."""
        return QSize(600, 480)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        if self.isVisible():
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        if self.plot and self.chart and self.plot.chart is not self.chart:
            self.plot.show_chart(self.chart)
        elif self.chart and not self.plot:
            when_idle(self, self._make_plot)

    def _make_plot(self) -> None:
        if self.plot is None:
            self.plot = Plot(*self._options)
            self.plot.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            self.plot.mark_dragged.connect(self.mark_dragged)
            self.plot.margins_changed.connect(self.margins_changed)
            self.plot.setParent(self)
            self.plot.resize(self.size())
            self._draw()
            self.plot.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.plot:
            self.plot.resize(self.size())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.addAction(_("Copy chart"), self.copy)
        menu.addAction(_("Save chart…"), self.save)
        if self.chart:
            menu.exec(event.globalPos())

    def copy(self) -> None:
        QApplication.clipboard().setImage(self._image())

    def save(self) -> None:
        if path := dialogs.choose_target(self, _("Save chart"), Path("chart.png"), _("Picture")):
            with replacing(path) as draft:
                draft.write_bytes(png_of(self._image()))

    def _image(self) -> QImage:
        assert self.chart
        return chart_image(self.chart, (self.width(), max(self.height(), 270)))
