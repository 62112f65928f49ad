"""The drop zone, the ways in, and recent studies."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from engine.base.language import _
from gui.base.storage import Storage
from gui.widgets.controls import STRETCH, button, called, column, label, panel, row
from resources import EXAMPLE_SURVEY


class StartPage(QWidget):
    def __init__(
        self,
        storage: Storage,
        open_file: Callable[[Path], None],
        choose_survey: Callable[[], None],
        choose_test: Callable[[], None],
    ) -> None:
        super().__init__()
        self._storage = storage
        self.survey_button = button(_("Screen a survey"), choose_survey, "primary")
        self.test_button = button(_("Score a timed test"), choose_test)
        self.example_button = button(
            _("Try an example"),
            lambda: open_file(EXAMPLE_SURVEY),
            help=_("A simulated staff survey. No real people are in it."),
        )
        invitation = label(_("Drop a survey export here"), "title")
        formats = label(
            _(
                "Just as you downloaded it: CSV, Excel, SPSS or Stata, from Qualtrics, SurveyMonkey, Google Forms "
                "and others."
            ),
            "muted",
        )
        for text in (invitation, formats):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.survey_button, self.test_button, self.example_button, STRETCH)
        zone = column(STRETCH, invitation, formats, buttons, STRETCH)
        zone.setSpacing(16)
        self.recent = called(_("Recent studies"), QListWidget())
        self.recent.setSpacing(3)
        self.recent.itemActivated.connect(lambda: open_file(self._paths[self.recent.currentRow()]))
        self._recent_panel = panel(column(label(_("Recent studies"), "heading"), self.recent))
        promise = label(
            _("Heed works offline. Your data never leave this computer, and your file is never changed."), "muted"
        )
        title = label(_("Find the people who were not paying attention"), "heading")
        self.setLayout(column(title, (panel(zone, "drop", 30), 5), (self._recent_panel, 2), promise))

    def showEvent(self, event: QShowEvent) -> None:
        self._paths = self._storage.recent_studies()
        self.recent.clear()
        self.recent.addItems([f"{path.stem}    {path.parent}" for path in self._paths])
        self._recent_panel.setVisible(bool(self._paths))
