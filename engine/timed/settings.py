"""What the user can choose about the analysis of a timed test."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.base.arrays import Floats
from engine.timed.anchors import Anchor
from engine.timed.models import ModelKind
from engine.timed.parameters import Priors
from engine.timed.thresholds import Flagging


class ItemModel(StrEnum):
    """The curve of a right-or-wrong item. Partial credit has the same slopes, and is never guessed."""

    THREE_PL = "3pl"
    TWO_PL = "2pl"
    RASCH = "rasch"


@dataclass(frozen=True)
class ReportingScale:
    """The score of someone whose ability is 0, and how many points each unit of ability adds."""

    mean: float
    sd: float

    def __post_init__(self) -> None:
        if not (abs(self.mean) < 1e9 and 0 < self.sd < 1e9):
            raise ValueError("a scale needs a finite mean and a positive SD")

    def scores(self, theta: Floats) -> Floats:
        return self.mean + self.sd * theta


@dataclass(frozen=True)
class Settings:
    flagging: Flagging = field(default_factory=Flagging)
    priors: Priors = field(default_factory=Priors)
    least_effort: float = 0.9
    """People whose RTE is below this are flagged."""
    item_model: ItemModel = ItemModel.THREE_PL
    anchors: tuple[Anchor, ...] = ()
    anchor_file: str = ""
    """The name of the file that they came from."""
    score_model: ModelKind | None = None
    """None takes Heed's advice."""
    scale: ReportingScale | None = None
    group: str | None = None
    """The heading of the column to give results by."""

    def fits_as(self, other: "Settings") -> bool:
        """Whether the two differ only in how the results are shown."""
        fitted = [(each.flagging, each.priors, each.item_model, each.anchors) for each in (self, other)]
        return fitted[0] == fitted[1]
