"""The places of the navigation rail."""

from enum import Enum

from engine.base.language import _


class Place(Enum):
    START = "start"
    IMPORT = "import"
    RESULTS = "results"
    RESPONDENT = "respondent"
    IMPACT = "impact"
    FIELDWORK = "fieldwork"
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
            _("Fieldwork"),
            _("Models"),
            _("Timed test"),
            _("Simulation"),
        )
        return titles[list(Place).index(self)]

    @property
    def icon(self) -> str:
        icons = (
            "house",
            "file-input",
            "list-checks",
            "user-round",
            "scale",
            "calendar-days",
            "graduation-cap",
            "timer",
            "dices",
        )
        return icons[list(Place).index(self)]

    @property
    def guide_heading(self) -> str:
        """That of the job which is done here."""
        headings = (
            _("Clean a survey"),
            _("Check how your file was read"),
            _("See who is removed, and why"),
            _("Look at one person"),
            _("See what the removals change"),
            _("Clean a survey while it is in the field"),
            _("Train a model on your own surveys"),
            _("Score a timed test"),
            _("Simulate rapid guessing"),
        )
        return headings[list(Place).index(self)]
