"""From the answers of a grid's columns to its scale."""

from engine.mapping.answers import ColumnAnswers
from engine.mapping.code_scales import scale_of_codes
from engine.mapping.doubts import Doubts
from engine.mapping.label_scales import scale_of_labels
from engine.mapping.mapping import Scale
from engine.tables.table import Column


def scale_of(answers: list[ColumnAnswers], columns: list[Column]) -> tuple[Scale, Doubts]:
    """The scale that the columns share, and what is doubtful about it."""
    missing = tuple(dict.fromkeys(text for column in answers for text in column.missing))
    of_kind = scale_of_labels if any(column.labels for column in answers) else scale_of_codes
    return of_kind(answers, columns, missing)
