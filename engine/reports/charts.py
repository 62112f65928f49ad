"""Charts as plain data. The window and the reports draw the same ones."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.base.arrays import Floats, Ints


class Shape(Enum):
    BARS = auto()
    LINE = auto()
    POINTS = auto()


class Tone(Enum):
    PLAIN = auto()
    ALERT = auto()
    SECOND = auto()
    THIRD = auto()
    FAINT = auto()


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    shape: Shape
    x: Floats | Ints
    y: Floats | Ints
    tone: Tone = Tone.PLAIN
    width: float = 0.8
    """Of a bar."""
    base: Floats | Ints | None = None
    """Where each bar starts, for stacking."""


@dataclass(frozen=True)
class Mark:
    """A vertical line."""

    x: float
    label: str


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    marks: tuple[Mark, ...] = ()
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    x_ticks: tuple[tuple[float, str], ...] = ()
    y_ticks: tuple[tuple[float, str], ...] = ()


PERCENT_TICKS = tuple((tenth / 10, f"{10 * tenth}%") for tenth in range(0, 11, 2))


@dataclass(frozen=True)
class FlowArm:
    stages: tuple[str, ...]
    """The boxes down the arm."""
    exits: tuple[tuple[str, ...], ...]
    """Between each stage and the next, a box with a heading and its lines."""


@dataclass(frozen=True)
class FlowChart:
    """As in the CONSORT statement."""

    title: str
    source: str
    """The box above the arms; empty where there is only one."""
    arms: tuple[FlowArm, ...]
