"""The places of the navigation rail. Each is built on the first visit, so that the first window is quick."""

from __future__ import annotations

import importlib
from enum import Enum
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.base.language import _

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


class Place(Enum):
    """The value is the place's folder in `gui`."""

    START = "start"
    IMPORT = "wizard"
    RESULTS = "results"
    RESPONDENT = "respondent"
    IMPACT = "impact"
    MODELS = "models"
    TIMED = "timed"
    SIMULATION = "simulation"

    @property
    def title(self) -> str:
        titles = (
            _("Start"),
            _("Import"),
            _("Results"),
            _("Respondent"),
            _("Impact"),
            _("Models"),
            _("Timed test"),
            _("Simulation"),
        )
        return titles[list(Place).index(self)]

    @property
    def guide_heading(self) -> str:
        return {Place.TIMED: "Timed test"}.get(self, self.name.capitalize())

    def build(self, window: MainWindow) -> QWidget:
        return importlib.import_module(f"gui.pages.{self.value}.page").Page(window)


SURVEY_PLACES = (Place.RESULTS, Place.RESPONDENT, Place.IMPACT)
