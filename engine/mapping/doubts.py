"""What is uncertain in a guessed mapping, as keys and values. engine/reports/mapping.py words them."""

from dataclasses import dataclass
from enum import StrEnum


class DoubtKey(StrEnum):
    """Stored in mappings, so a key is never renamed. Its values, if it has any, are named beside it."""

    READ_AS_MILLISECONDS = "read_as_milliseconds"
    READ_AS_MINUTES = "read_as_minutes"
    STAMPS_WITHOUT_SECONDS = "stamps_without_seconds"

    MOST_ROWS_MARKED = "most_rows_marked"  # The marks.

    CODES_APART = "codes_apart"  # The codes.
    END_NOT_CHOSEN = "end_not_chosen"
    CODE_GAPS = "code_gaps"
    LABELS_APART = "labels_apart"  # The labels.
    ORDER_FROM_DATA = "order_from_data"
    ORDER_CHANGED = "order_changed"  # The answers in the order taken.
    ORDER_CONTRADICTED = "order_contradicted"  # The answer that seems out of place.
    HALF_KNOWN = "half_known"  # The answer.
    STRAY_CELL = "stray_cell"  # The code, its column and its row.
    ZERO_AS_ANSWER = "zero_as_answer"
    ZERO_AS_NO_ANSWER = "zero_as_no_answer"
    TWO_WORDINGS = "two_wordings"  # The labels of the rarer wording.
    TAKEN_AS_RATINGS = "taken_as_ratings"  # Some answers.
    NOT_TAKEN_AS_RATINGS = "not_taken_as_ratings"  # The columns.
    PERHAPS_A_RATING = "perhaps_a_rating"

    UNANNOUNCED_CHECK = "unannounced_check"
    NO_COMMON_ANSWER = "no_common_answer"
    ASKED_FOR_ANOTHER = "asked_for_another"  # The answer asked for, and the one that most gave.
    COMMONEST_ANSWER = "commonest_answer"  # That answer.
    FEW_GAVE_THE_ASKED = "few_gave_the_asked"  # The answers asked for.
    SAME_SIDE = "same_side"  # The answers on that side.


@dataclass(frozen=True)
class Doubt:
    key: DoubtKey
    values: tuple[str, ...] = ()
    """Headings or answers as the file writes them."""


Doubts = tuple[Doubt, ...] | str
"""Empty where there is none. A mapping of format version 1 holds a finished sentence instead of keys."""


def doubt_of(key: DoubtKey, *values: str) -> tuple[Doubt, ...]:
    return (Doubt(key, values),)
