"""The CONSORT-style flow chart, whole or by any column, to copy or save as a picture."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from engine.base.files import replacing
from engine.base.language import _, shortened_within
from engine.reports.document import CHART_SIZE
from engine.reports.survey.flow import flow_charts
from engine.study.groups import groups_by
from gui.base import dialogs
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import STRETCH, Chooser, button, called, column, named, row, scrolling
from gui.widgets.flow_chart import flow_image
from gui.widgets.plot import png_of
from gui.widgets.saver import Saver


class FlowChartTab(QWidget):
    def __init__(self, document: SurveyDocument, saver: Saver) -> None:
        super().__init__()
        self._document, self._saver = document, saver
        self.image = QImage()
        names, items = document.screening.table.names, set(document.screening.item_columns)
        offered = [
            (position, shortened_within(names[position]))
            for position in sorted(range(len(names)), key=items.__contains__)
        ]
        self.group_by = Chooser(_("Divide people by"), [(None, _("Nothing")), *offered], self._set_grouping)
        self._picture = called(
            _("Flow chart"), QLabel(alignment=Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        )
        self.save_button = button(_("Save chart…"), self._save, icon="image-down")
        copy = button(_("Copy chart"), lambda: QApplication.clipboard().setImage(self.image), icon="copy")
        self.setLayout(
            column(row((named(self.group_by), 1), STRETCH, copy, self.save_button), scrolling(self._picture))
        )

    def applies(self) -> bool:
        return True

    def refresh(self) -> None:
        outcome, position = self._document.outcome, self._document.group_by
        self.group_by.show_value(position)
        groups = None if position is None else groups_by(outcome.screening, position)
        parts = [flow_image(chart, CHART_SIZE[0]) for chart in flow_charts(outcome, groups)]
        self.image = QImage(parts[0].width(), sum(part.height() for part in parts), parts[0].format())
        with QPainter(self.image) as painter:
            for number, part in enumerate(parts):
                painter.drawImage(0, sum(above.height() for above in parts[:number]), part)
        shown = self.image.scaledToWidth(
            round(CHART_SIZE[0] * self.devicePixelRatioF()), Qt.TransformationMode.SmoothTransformation
        )
        shown.setDevicePixelRatio(self.devicePixelRatioF())
        self._picture.setPixmap(QPixmap.fromImage(shown))

    def _set_grouping(self, position: int | None) -> None:
        self._document.group_by = position
        self.refresh()

    def _save(self) -> None:
        if path := dialogs.choose_target(self, _("Save chart"), self._document.beside_data("-flow.png"), _("Picture")):
            data = png_of(self.image)

            def write(_progress: object) -> None:
                with replacing(path) as draft:
                    draft.write_bytes(data)

            self._saver.save_file(path, write)
