"""What each column of a timed test's file is: its mapping."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.base.language import _
from engine.base.stored import StoredFormat
from engine.mapping.long_format import LongColumns
from engine.mapping.mapping import RowRule, Unit
from engine.tables.table import Reading

RIGHT_OR_WRONG = (0.0, 1.0)
MOST_CHOICES = 12
"""An item with more different answers than this was typed, not chosen or marked."""
USUAL_MISSING = ("-99", "-9", "-1", "99", "999")
"""Codes that are no answer in nearly any file."""


class Doubt(StrEnum):
    """A guess that the user should look at."""

    PAIRED_IN_ORDER = "paired_in_order"
    MILLISECONDS = "milliseconds"
    MINUTES = "minutes"
    SHORT_SECONDS = "short_seconds"
    LOGARITHMS = "logarithms"
    MISSING_CODES = "missing_codes"
    TRUE_IS_RIGHT = "true_is_right"
    PARTIAL_CREDIT = "partial_credit"
    TWO_DIGIT_CODES = "two_digit_codes"
    RATINGS = "ratings"
    LONG_COLUMNS = "long_columns"
    ROWS_FILTERED = "rows_filtered"
    ZEROS_UNREACHED = "zeros_unreached"


class Logarithm(StrEnum):
    NONE = "none"
    NATURAL = "e"
    COMMON = "10"


@dataclass(frozen=True)
class TimedItem:
    """Columns go by heading and copy number, so a saved layout fits a later file with the same headings."""

    answer: str
    time: str
    options: int | None = 4
    """0 for a constructed response, which cannot be guessed; None to judge it from the data."""
    key: str | None = None
    """The right choice; None where the column holds scores, and empty while it is still unknown."""
    points: tuple[float, ...] = RIGHT_OR_WRONG
    """The scores that the column may hold, from lowest to highest. More than two is partial credit."""
    two_digit_codes: bool = False
    """Whether the cells are markers' codes such as 02, 13 and 21, whose first digit is the score."""

    def __post_init__(self) -> None:
        if self.options is not None and (self.options < 0 or self.options == 1):
            raise ValueError("options must be 0, or 2 or more")
        if not 2 <= len(self.points) <= MOST_CHOICES or list(self.points) != sorted(set(self.points)):
            raise ValueError("points must rise")

    @property
    def steps(self) -> int:
        return len(self.points) - 1 if self.key is None else 1


@dataclass(frozen=True)
class RowFilter:
    """Takes the rows whose cell is one of `values` or, without `keep`, is none of them."""

    column: str
    values: tuple[str, ...]
    keep: bool = True


@dataclass(frozen=True)
class TimedLayout:
    """The defaults are how a version 1 file was read, so that it gives the results that it gave."""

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
    wording: dict[str, str] = field(default_factory=dict)
    """By heading, where the file has it, so that a renamed column is found again."""
    filters: tuple[RowFilter, ...] = ()
    first_attempts: bool = False
    """In a long file, whether to take the first of a person's answers to one item."""
    logarithm: Logarithm = Logarithm.NONE
    missing: tuple[str, ...] = USUAL_MISSING
    labels_are_read: bool = False
    """Whether cells such as "Valid skip" and "9 - No response" are no answer, or a wrong choice."""
    missing_times: tuple[float, ...] = ()
    zero_is_a_time: bool = False
    """Whether an answer's time of 0 means under a second, as it does when times are rounded, or is unknown."""
    omissions_are_timed: bool = False
    """Whether an item that was skipped quickly counts as rapid."""
    omitted_is_wrong: bool = False
    not_reached_is_wrong: bool = False
    marks_few_answers: bool = False
    """Whether someone with very few answers goes without a score."""


LAYOUT_FILE = StoredFormat("heed-test-mapping", lambda: _("test mapping"), 2, TimedLayout, max_bytes=64 * 1024**2)
