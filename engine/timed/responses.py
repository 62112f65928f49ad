"""Table + TimedLayout -> Responses: scored answers and their times."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import TooLittleData, UnusableMapping
from engine.base.language import _, listed
from engine.base.progress import Progress, unwatched
from engine.mapping.cells import key_of
from engine.mapping.long_format import column_named, unique_headings, widen
from engine.mapping.rows import CAUSES, INCLUDED, left_out
from engine.mapping.times import durations
from engine.mapping.words import means_no_answer
from engine.tables.table import Column, Table
from engine.timed.layout import TimedItem, TimedLayout

MIN_PEOPLE, MIN_ITEMS, MAX_ITEMS = 30, 3, 1_000
KEY_ROW_NAMES = ("key", "answer key", "answer_key", "correct answer", "correct", "schlüssel", "lösung", "正解", "正答")
SCORED = {
    **dict.fromkeys(("1", "true", "correct", "right", "wahr", "richtig", "full credit", "正解", "○"), 1),
    **dict.fromkeys(("0", "false", "incorrect", "wrong", "falsch", "no credit", "不正解", "×"), 0),
}
_NOT_REACHED = ("-99", "-9", "-1", "99", "999", "not reached", "omitted")


@dataclass(frozen=True, eq=False)
class Responses:
    source: Table
    table: Table
    """One row per person, also where the file has one per answer."""
    layout: TimedLayout
    records: Ints
    """Each scored person's row of `table`."""
    unscored: dict[str, Ints]
    """Rows of `table`, by a `Cause`, "no_answers" or "no_times"."""
    scores: Ints
    """People × items: 1 right, 0 wrong, -1 not answered."""
    seconds: Floats
    """People × items; NaN where unknown, not positive, or not answered."""

    @property
    def names(self) -> list[str]:
        return [item.answer for item in self.layout.items]

    @property
    def chance(self) -> Floats:
        return np.array([1 / item.options if item.options else 0 for item in self.layout.items])

    @property
    def id_column(self) -> int | None:
        return None if self.layout.id_column is None else column_named(self.table, self.layout.id_column)


def choices_in(column: Column) -> dict[str, str]:
    """The different answers in a column, commonest first: how each is compared, and how it is written."""
    found: dict[str, str] = {}
    for text in column.used(40):
        if not _is_blank(column, text):
            found.setdefault(key_of(text), text.strip())
    return found


def _is_blank(column: Column, text: str) -> bool:
    key = key_of(text)
    declared = column.codebook.missing_values if column.codebook else ()
    return key in _NOT_REACHED or text in declared or (len(key) < 12 and means_no_answer(key) and "know" not in key)


def responses_of(source: Table, layout: TimedLayout, progress: Progress = unwatched) -> Responses:
    table = widen(source, layout.long) if layout.long else source
    _check_items(table, layout)
    rules = tuple(
        replace(rule, column=column_named(table, name))
        for rule, name in zip(layout.rules, layout.rule_columns, strict=False)
    )
    causes = left_out(table, rules)
    rows = np.flatnonzero(causes == INCLUDED)
    positions = {heading: position for position, heading in enumerate(unique_headings(table.names))}
    scores, seconds = np.empty((len(layout.items), len(rows)), np.int8), np.empty((len(layout.items), len(rows)))
    for index, item in enumerate(layout.items):
        progress(index / len(layout.items))
        answer, time = (
            table.columns[positions.get(name) or column_named(table, name)].take(rows)
            for name in (item.answer, item.time)
        )
        scores[index] = _scores(table, answer, item, rows)
        seconds[index] = np.where(scores[index] < 0, np.nan, durations(table, time, layout.unit))
    answered, timed = (scores >= 0).any(0), ~np.isnan(seconds).all(0)
    unscored: dict[str, Ints] = {cause.value: np.flatnonzero(causes == index) for index, cause in enumerate(CAUSES)}
    unscored |= {"no_answers": rows[~answered], "no_times": rows[answered & ~timed]}
    if timed.sum() < MIN_PEOPLE:
        message = _("“{file}” has only {people} people with answers and times. The models need at least {least}.")
        raise TooLittleData(message.format(file=table.path.name, people=timed.sum(), least=MIN_PEOPLE))
    unscored = {cause: records for cause, records in unscored.items() if len(records)}
    return Responses(
        source, table, layout, rows[timed], unscored, np.ascontiguousarray(scores[:, timed].T), seconds[:, timed].T
    )


def _check_items(table: Table, layout: TimedLayout) -> None:
    if len(layout.items) < MIN_ITEMS:
        message = _(
            "“{file}” does not look like a timed test. Heed needs an answer column and a time column for each of three "
            "or more items, or one row per answer with the person, item, answer and time."
        )
        raise TooLittleData(message.format(file=table.path.name))
    if len(layout.items) > MAX_ITEMS:
        raise UnusableMapping(_("A timed test may have at most {n:,} items.").format(n=MAX_ITEMS))
    if unkeyed := [item.answer for item in layout.items if item.key == ""]:
        message = _(
            "{items}: these answers are not scored 0 and 1, so Heed needs the right choice for each. "
            "Enter them under Items, give --key, or add a row whose id is “key”."
        )
        raise UnusableMapping(message.format(items=listed(unkeyed)))


def _scores(table: Table, column: Column, item: TimedItem, rows: Ints) -> Ints:
    def score(text: str) -> int:
        if _is_blank(column, text) and (item.key is None or key_of(text) != key_of(item.key)):
            return -1
        return SCORED.get(key_of(text), -2) if item.key is None else int(key_of(text) == key_of(item.key))

    scores = np.array([score(text) for text in column.texts], np.int8)[column.codes]
    if len(strange := np.flatnonzero(scores == -2)):
        message = _("Row {row} of “{file}” has “{cell}” under “{column}”, which should be 0, 1 or blank.")
        raise UnusableMapping(
            message.format(
                row=table.lines[rows[strange[0]]],
                file=table.path.name,
                cell=column.text(strange[0])[:40],
                column=item.answer,
            )
        )
    return scores
