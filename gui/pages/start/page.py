"""The drop zone, the ways in, and recent studies."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from engine.base.language import _
from gui.base.storage import Storage
from gui.widgets.controls import button, called, column, label, panel
from gui.widgets.invitation import invitation, steps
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
        self.survey_button = button(_("Screen a survey"), choose_survey, "primary", icon="folder-open")
        self.test_button = button(_("Score a timed test"), choose_test, icon="timer")
        self.example_button = button(
            _("Try an example"),
            lambda: open_file(EXAMPLE_SURVEY),
            help=_("A simulated staff survey. No real people are in it."),
            icon="sparkles",
        )
        formats = _(
            "Just as you downloaded it: CSV, Excel, SPSS or Stata, from Qualtrics, SurveyMonkey, Google Forms "
            "and others."
        )
        buttons = [self.survey_button, self.test_button, self.example_button]
        zone = invitation("file-input", _("Drop a survey export here"), formats, buttons)
        outline = steps(
            ("table", _("1. Heed reads it"), _("It finds the ratings, attention checks, times and open text.")),
            ("list-checks", _("2. You see who goes"), _("Each removal has its reason, and you can overrule any.")),
            ("download", _("3. You get clean data"), _("With a flow chart and a methods paragraph for your report.")),
        )
        self.recent = called(_("Recent studies"), QListWidget())
        self.recent.setSpacing(3)
        self.recent.itemActivated.connect(lambda: open_file(self._paths[self.recent.currentRow()]))
        self._recent_panel = panel(column(label(_("Recent studies"), "heading"), self.recent))
        promise = label(
            _("Heed works offline. Your data never leave this computer, and your file is never changed."), "muted"
        )
        title = label(_("Find the people who were not paying attention"), "heading")
        self.setLayout(column(title, (zone, 5), outline, (self._recent_panel, 2), promise))

    def showEvent(self, event: QShowEvent) -> None:
        self._paths = self._storage.recent_studies()
        self.recent.clear()
        self.recent.addItems([f"{path.stem}    {path.parent}" for path in self._paths])
        self._recent_panel.setVisible(bool(self._paths))
