"""What each column and row of a survey file is. Plain data, with no respondent in it."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from engine.base.language import _
from engine.base.stored import StoredFormat
from engine.mapping.doubts import Doubts
from engine.tables.table import Reading

MAX_POINTS = 101


class Role(StrEnum):
    OTHER = "other"
    ITEM = "item"
    CHECK = "check"
    LABEL = "label"
    ID = "id"
    OCCASION = "occasion"
    """Tells apart the records of one person, such as the events of a longitudinal study."""
    DURATION = "duration"
    START = "start"
    END = "end"
    PAGE_TIME = "page_time"
    DEVICE = "device"
    DISPLAY_ORDER = "display_order"
    PANEL_ID = "panel_id"
    """Names the person, where `ID` may name only the response."""
    ADDRESS = "address"
    PLATFORM_SCORE = "platform_score"
    CLICKS = "clicks"
    TEXT = "text"
    PROMPT = "prompt"
    """In a file with a row for each open answer: the question that it answers."""


SINGLE_ROLES = (Role.LABEL, Role.ID, Role.DURATION, Role.START, Role.END, Role.DEVICE, Role.ADDRESS, Role.PROMPT)
SIGN_ROLES = (Role.PANEL_ID, Role.ADDRESS, Role.PLATFORM_SCORE, Role.CLICKS, Role.TEXT, Role.PROMPT)
"""Columns that the detector does not see, and whose role does not change whether they are questions."""


class Cause(StrEnum):
    """Why a row is not a real, finished response."""

    PREVIEW = "preview"
    TEST = "test"
    SPAM = "spam"
    SCREENED_OUT = "screened_out"
    NO_CONSENT = "no_consent"
    UNFINISHED = "unfinished"
    TOTALS = "totals"
    CHOSEN = "chosen"


class Unit(StrEnum):
    MILLISECONDS = "milliseconds"
    SECONDS = "seconds"
    MINUTES = "minutes"
    HOURS = "hours"

    @property
    def seconds(self) -> float:
        return {"milliseconds": 0.001, "seconds": 1, "minutes": 60, "hours": 3600}[self.value]


@dataclass(frozen=True)
class Scale:
    points: tuple[str, ...]
    """The answers from low to high. Any other cell is no answer."""
    numbered: bool = True
    """Whether the points are codes, so that "4 - Agree" is point 4."""
    missing: tuple[str, ...] = ()
    """Cells known to mean no answer, such as 99."""
    synonyms: dict[str, str] = dataclasses.field(default_factory=dict, hash=False)
    """Other wordings, such as those of a second language, each with the point that it is."""
    continuous: bool = False
    """Whether a number between two points counts as the nearer, as on a slider with more steps than `MAX_POINTS`."""

    def __post_init__(self) -> None:
        if len(self.points) > MAX_POINTS:
            raise ValueError("too many points")


@dataclass(frozen=True)
class Grid:
    """Rating items that belong together and share a scale."""

    name: str
    scale: Scale
    doubt: Doubts = ()


@dataclass(frozen=True)
class Field:
    """One column."""

    name: str
    label: str = ""
    role: Role = Role.OTHER
    grid: int | None = None
    right: tuple[str, ...] = ()
    """For a check or a label: the cells that pass. With none, nobody fails it."""
    doubt: Doubts = ()
    recorded: bool | None = None
    """Whether the platform added the column, so that it is no question. `None` where the guesser has not seen it."""
    order_name: str = ""
    """What display order columns call this item, if not by its name."""


@dataclass(frozen=True)
class RowRule:
    """Leaves out the rows whose cell is one of `values` or, with `keep`, is none of them."""

    column: int
    cause: Cause
    values: tuple[str, ...]
    keep: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class PerAnswer:
    """The headings of a file with a row per answer. The mapping's fields are the columns that it is turned into."""

    person: str
    item: tuple[str, ...]
    """Together they name the question."""
    answer: tuple[str, ...]
    """The first that is filled holds the answer, or a page of answers as JSON."""
    clock: str | None = None
    """Milliseconds, since the start or since 1970."""
    page: str | None = None
    """Tells apart the pages whose questions have no names."""
    repeats_are_new: bool = False
    """Whether a question met again is a further one. Otherwise the first answer stands."""
    headings: tuple[str, ...] = ()
    """All of the file's, for choosing others."""

    def __post_init__(self) -> None:
        if not self.answer:
            raise ValueError("no column of answers")


@dataclass(frozen=True)
class Spread:
    """A question with a column for each answer option. The mapping has a further field for it, under `name`."""

    name: str
    options: dict[str, str] = dataclasses.field(hash=False)
    """Each column's heading, with the answer that it stands for."""


@dataclass(frozen=True)
class Mapping:
    fields: tuple[Field, ...]
    grids: tuple[Grid, ...] = ()
    rules: tuple[RowRule, ...] = ()
    reading: Reading = Reading()  # noqa: RUF009
    """Only what the user chose: the rest is worked out anew for each file."""
    platform: str = ""
    duration_unit: Unit = Unit.SECONDS
    cumulative_page_times: bool = False
    checks_confirmed: bool = False
    window_start: int | None = None
    """The column at which the paper's window begins; `None` chooses it by the paper's rule."""
    window_length: int = 12
    n_questions: int | None = None
    """The questionnaire's length, where the file holds only part of it."""
    fail_at_least: int = 1
    """For training: how many failed checks make a person inattentive."""
    group: str = ""
    """For training: surveys of one group share people or items, and are held out together."""
    per_answer: PerAnswer | None = None
    spread: tuple[Spread, ...] = ()

    def __post_init__(self) -> None:
        if any(field.role == Role.ITEM and field.grid not in range(len(self.grids)) for field in self.fields):
            raise ValueError("an item without a grid")
        if any(rule.column not in range(len(self.fields)) for rule in self.rules):
            raise ValueError("a rule without a column")
        if self.window_length < 4 or self.fail_at_least < 1 or (self.n_questions is not None and self.n_questions < 1):
            raise ValueError("a count that is too low")

    def columns(self, role: Role) -> list[int]:
        return list(self._by_role.get(role, ()))

    @cached_property
    def _by_role(self) -> dict[Role, list[int]]:
        found: dict[Role, list[int]] = {}
        for position, field in enumerate(self.fields):
            found.setdefault(field.role, []).append(position)
        return found

    @property
    def headings(self) -> list[tuple[str, str]]:
        return [(field.name, field.label) for field in self.fields]

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)

    def grid_of(self, position: int) -> Grid:
        return self.grids[self.fields[position].grid or 0]

    def members(self) -> dict[int, list[int]]:
        """The item columns of each grid that has any."""
        found: dict[int, list[int]] = {}
        for position in self.columns(Role.ITEM):
            found.setdefault(self.fields[position].grid or 0, []).append(position)
        return found

    def doubts(self, checks: bool = True) -> list[tuple[str, Doubts]]:
        """The guesses that the user should look at, each with the name of its column or grid.

        Without `checks`, none about a check or a row rule: the plan asks about those itself.
        """
        ruled = () if checks else {rule.column for rule in self.rules}
        fields = [
            f
            for position, f in enumerate(self.fields)
            if position not in ruled and (f.role != Role.CHECK or (checks and not self.checks_confirmed))
        ]
        doubted: list[Field | Grid] = [*fields, *(self.grids[number] for number in self.members())]
        return [(each.name, each.doubt) for each in doubted if each.doubt]

    def doubted_columns(self) -> list[int]:
        return [
            p
            for p, field in enumerate(self.fields)
            if field.doubt or (field.role == Role.ITEM and self.grid_of(p).doubt)
        ]

    def with_fields(self, changed: dict[int, Field]) -> Mapping:
        return replace(self, fields=tuple(changed.get(position, field) for position, field in enumerate(self.fields)))

    def with_grid(self, index: int, grid: Grid) -> Mapping:
        return replace(self, grids=(*self.grids[:index], grid, *self.grids[index + 1 :]))


MAPPING_FILE = StoredFormat("heed-mapping", lambda: _("mapping"), 2, Mapping, max_bytes=64 * 1024**2)
