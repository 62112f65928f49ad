"""What each column of a timed test's file is: its mapping."""

from dataclasses import dataclass
from enum import StrEnum

from engine.base.language import _
from engine.base.stored import StoredFormat
from engine.mapping.long_format import LongColumns
from engine.mapping.mapping import RowRule, Unit
from engine.tables.table import Reading


class Doubt(StrEnum):
    """A guess that the user should look at."""

    PAIRED_IN_ORDER = "paired_in_order"
    MILLISECONDS = "milliseconds"


@dataclass(frozen=True)
class TimedItem:
    """Columns go by heading and copy number, so a saved layout fits a later file with the same headings."""

    answer: str
    time: str
    options: int = 4
    """0 for a constructed response, which cannot be guessed."""
    key: str | None = None
    """The right choice; None where the column is already scored 0 and 1, and empty while it is still unknown."""

    def __post_init__(self) -> None:
        if self.options < 0 or self.options == 1:
            raise ValueError("options must be 0, or 2 or more")


@dataclass(frozen=True)
class TimedLayout:
    items: tuple[TimedItem, ...]
    id_column: str | None = None
    long: LongColumns | None = None
    unit: Unit = Unit.SECONDS
    rules: tuple[RowRule, ...] = ()
    rule_columns: tuple[str, ...] = ()
    """The heading of each rule's column."""
    reading: Reading = Reading()  # noqa: RUF009
    doubts: tuple[str, ...] = ()
    """Values of `Doubt`; in a version 1 file, sentences."""


LAYOUT_FILE = StoredFormat("heed-test-mapping", lambda: _("test mapping"), 1, TimedLayout, max_bytes=64 * 1024**2)
