"""A survey in which it is known who was inattentive."""

from dataclasses import dataclass

from engine.arrays import Flags
from engine.mapping.survey import Survey


@dataclass(frozen=True, eq=False)
class LabelledSurvey:
    name: str
    group: str
    """Surveys of one group share people or items, so they are held out together."""
    survey: Survey
    failed: Flags
