"""Table + TimedLayout -> Responses: scored answers and their times."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.errors import TooLittleData, UnusableMapping
from engine.base.language import _, listed
from engine.base.progress import Progress, part, unwatched
from engine.mapping.cells import key_of
from engine.mapping.long_format import column_named, unique_headings
from engine.mapping.mapping import Cause
from engine.mapping.rows import CAUSES, INCLUDED, left_out
from engine.tables.table import Column, Table
from engine.timed.answer_cells import Response, choices_in, response_in, score_in
from engine.timed.booklets import explained
from engine.timed.layout import Doubt, TimedItem, TimedLayout
from engine.timed.options import judged_options
from engine.timed.rows import chosen_rows, found_again
from engine.timed.time_cells import seconds_of

MIN_PEOPLE = 30
"""With fewer, an item's parameters are little more than their priors."""
MIN_ITEMS = 3
"""The fewest from which slopes can be estimated."""
MAX_ITEMS = 1_000
"""The errors need a matrix of parameters × parameters."""
_ANSWERS_TO_JUDGE_A_KEY = 20
"""Among fewer, it may be that nobody chose the right option."""
_UNKNOWN_SCORE = -2


@dataclass(frozen=True, eq=False)
class Responses:
    source: Table
    table: Table
    """One row per person, also where the file has one per answer."""
    layout: TimedLayout
    records: Ints
    """Each analysed person's row of `table`."""
    unscored: dict[str, Ints]
    """The other rows of `table`, by a `Cause`, "no_answers" or "no_times"."""
    scores: Ints
    """People × items: the place of the score among the item's points, from 0; or -1 for none."""
    kinds: Ints
    """People × items: a `Response`."""
    seconds: Floats
    """People × items; NaN where unknown, or where the item was not seen."""
    options: Ints
    """For each item, as given or as judged from the data; 0 where it cannot be guessed."""

    @property
    def names(self) -> list[str]:
        return [item.answer for item in self.layout.items]

    @property
    def steps(self) -> Ints:
        return np.array([item.steps for item in self.layout.items])

    @property
    def chance(self) -> Floats:
        return (self.options > 0) / np.maximum(self.options, 1)

    @property
    def judged(self) -> Flags:
        """The items whose options were judged from the data."""
        return np.array([item.options is None and item.steps == 1 for item in self.layout.items])

    @property
    def id_column(self) -> int | None:
        return None if self.layout.id_column is None else column_named(self.table, self.layout.id_column)

    @cached_property
    def counts(self) -> dict[Response, Ints]:
        """For each person."""
        return {kind: np.count_nonzero(self.kinds == kind, 1) for kind in Response if kind != Response.BLANK}

    @cached_property
    def least_answers(self) -> int:
        """A tenth of the median person's, and three at least; but on a very short test, half of the median."""
        if not self.layout.marks_few_answers:
            return 1
        median = float(np.median(self.counts[Response.ANSWERED]))
        return int(np.ceil(max(min(MIN_ITEMS, median / 2), median / 10, 1)))

    @property
    def too_few(self) -> Flags:
        return self.counts[Response.ANSWERED] < self.least_answers


def responses_of(
    source: Table, layout: TimedLayout, progress: Progress = unwatched, check_keys: bool = True
) -> Responses:
    table, layout = found_again(source, layout)
    _check_items(table, layout)
    causes = _causes(table, layout)
    rows = np.flatnonzero(causes == INCLUDED)
    scores, kinds, seconds = _read_items(table, layout, rows, part(progress, 0, 0.7))
    if check_keys:
        _check_keys(table, layout, scores)
    answered, timed = (scores >= 0).any(0), (seconds > 0).any(0)
    unscored: dict[str, Ints] = {cause.value: np.flatnonzero(causes == index) for index, cause in enumerate(CAUSES)}
    unscored |= {"no_answers": rows[~answered & ~timed], "no_times": rows[answered & ~timed]}
    if (people := np.count_nonzero(answered & timed)) < MIN_PEOPLE:
        message = _("“{file}” has only {people} people with answers and times. The models need at least {least}.")
        raise TooLittleData(message.format(file=table.path.name, people=people, least=MIN_PEOPLE))
    if not timed.all():
        scores, kinds, seconds = (matrix.compress(timed, 1) for matrix in (scores, kinds, seconds))
    scores, kinds = np.ascontiguousarray(scores.T), explained(np.ascontiguousarray(kinds.T))
    options = judged_options(layout.items, scores, seconds.T)
    for kind, is_wrong in (
        (Response.OMITTED, layout.omitted_is_wrong),
        (Response.NOT_REACHED, layout.not_reached_is_wrong),
    ):
        if is_wrong:
            scores[kinds == kind] = 0
    unscored = {cause: records for cause, records in unscored.items() if len(records)}
    return Responses(source, table, layout, rows[timed], unscored, scores, kinds, seconds.T, options)


def _causes(table: Table, layout: TimedLayout) -> Ints:
    named = zip(layout.rules, layout.rule_columns, strict=False)
    causes = left_out(table, tuple(replace(rule, column=column_named(table, name)) for rule, name in named))
    if layout.long is None:
        causes[~chosen_rows(table, layout.filters) & (causes == INCLUDED)] = CAUSES.index(Cause.CHOSEN)
    return causes


def _read_items(table: Table, layout: TimedLayout, rows: Ints, progress: Progress) -> tuple[Ints, Ints, Floats]:
    """Scores, kinds of response and seconds, each items × rows."""
    columns, missing = (
        dict(zip(unique_headings(table.names), table.columns, strict=True)),
        set(map(key_of, layout.missing)),
    )
    shape = len(layout.items), len(rows)
    scores, kinds, seconds = np.empty(shape, np.int8), np.empty(shape, np.int8), np.empty(shape)
    for index, item in enumerate(layout.items):
        progress(index / len(layout.items))
        answer, time = (
            columns[n] if len(rows) == len(table) else columns[n].take(rows) for n in (item.answer, item.time)
        )
        meanings = np.array(
            [_meaning(answer, text, item, missing, layout.labels_are_read) for text in answer.texts], np.int8
        ).T
        score, kind = meanings.take(answer.codes, 1)
        if len(strange := np.flatnonzero(score == _UNKNOWN_SCORE)):
            raise _no_score(table, item, answer.text(strange[0]), table.lines[rows[strange[0]]])
        times = seconds_of(table, time, layout)
        kind[(kind == Response.BLANK) & (times > 0)] = Response.OMITTED
        counts = (kind == Response.ANSWERED) & (layout.zero_is_a_time | (times > 0))
        if layout.omissions_are_timed:
            counts |= (kind == Response.OMITTED) & (times > 0)
        times[~counts] = np.nan
        scores[index], kinds[index], seconds[index] = score, kind, times
    return scores, kinds, seconds


def _meaning(column: Column, text: str, item: TimedItem, missing: set[str], by_labels: bool) -> tuple[int, Response]:
    if item.key is not None and key_of(text) == key_of(item.key):
        return 1, Response.ANSWERED
    if (response := response_in(column, text, missing, by_labels)) != Response.ANSWERED:
        return -1, response
    if item.key is not None:
        return 0, response
    credit = score_in(item, column, text)
    return item.points.index(credit) if credit in item.points else _UNKNOWN_SCORE, response


def _no_score(table: Table, item: TimedItem, cell: str, row: int) -> UnusableMapping:
    message = _(
        "Row {row} of “{file}” has “{cell}” under “{column}”, which should be {points} or blank. If it means no "
        "answer, add it to the missing codes."
    )
    points = ", ".join(f"{point:g}" for point in item.points)
    return UnusableMapping(
        message.format(row=row, file=table.path.name, cell=cell[:40], column=item.answer, points=points)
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
    unkeyed = [item.answer for item in layout.items if item.key == ""]
    if unkeyed and Doubt.RATINGS in layout.doubts:
        message = _(
            "“{file}” seems to hold ratings, which are neither right nor wrong. Open it as a survey, or use heed "
            "screen. If it is a test, set the right choices or scores under Items, or give --key or --scored."
        )
        raise UnusableMapping(message.format(file=table.path.name))
    if unkeyed:
        message = _(
            "{items}: these answers are not scores, so Heed needs the right choice for each. Enter them under Items, "
            "give --key, or add a row whose id is “key”. If they are scores after all, say so there or give --scored."
        )
        raise UnusableMapping(message.format(items=listed(unkeyed)))


def _check_keys(table: Table, layout: TimedLayout, scores: Ints) -> None:
    """`scores` are items × people."""
    keyed = np.array([item.key is not None for item in layout.items])
    answers, matched = np.count_nonzero(scores >= 0, 1), (scores > 0).any(1)
    least = _ANSWERS_TO_JUDGE_A_KEY if (keyed & matched).any() else 1
    if len(unmatched := np.flatnonzero(keyed & ~matched & (answers >= least))):
        first = layout.items[unmatched[0]]
        choices = choices_in(table.columns[column_named(table, first.answer)], layout.missing)
        message = _(
            "The key matches no answer to {items}. For “{item}” it is “{key}”, but the answers are {answers}. "
            "Correct the key."
        )
        raise UnusableMapping(
            message.format(
                items=listed([layout.items[index].answer for index in unmatched]),
                item=first.answer,
                key=first.key,
                answers=listed(sorted(choices.values()), 6),
            )
        )
