"""The columns that a platform adds to the answers: ids, times, devices and display order."""

import re
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.mapping import checks
from engine.mapping.answers import MAX_CATEGORIES, answers_in
from engine.mapping.devices import devices_in
from engine.mapping.display_order import is_display_order
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.kinds import AnswerKind
from engine.mapping.mapping import Role, Unit
from engine.mapping.platforms import Layout
from engine.mapping.times import between, durations
from engine.mapping.words import first_kind, question_pattern, spaced
from engine.tables.table import Column

_TIME_SAMPLE_ROWS = 300
_STAMP = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\D.*\d:\d\d.*")
# A length of time to the second, which is a duration whatever its heading: "3 min 20 s", "150秒".
_SPAN = re.compile(r"(?:\d+ ?(?:h|min|m|時間|小时|分)\w{0,4}? ?)*\d+ ?(?:s|se[ck]\w*|秒)", re.IGNORECASE)
_FEWEST_SPANS = 7
# A platform's stamps stand among its first columns, and a questionnaire takes between these many seconds.
_LEADING_COLUMNS = 10
_QUICKEST_SURVEY, _SLOWEST_SURVEY = 20, 2 * 3600
_ID_COLUMNS, _ID_WORDS = 3, 4


@dataclass(frozen=True)
class FoundTime:
    roles: dict[int, Role]
    unit: Unit = Unit.SECONDS
    doubt: Doubts = ()


def recorded_roles(layout: Layout, columns: list[Column]) -> dict[int, Role]:
    """Every column that is not a question, with the roles that its heading and cells agree on."""
    table = layout.table
    named = {position for role in Role for position in layout.candidates(role)}
    roles = {position: Role.OTHER for position in sorted(named) if not _holds_rating_words(columns[position])}
    for position in layout.candidates(Role.PAGE_TIME):
        seconds = durations(table, columns[position], Unit.SECONDS)
        if _holds_times(seconds) and not _holds_ratings(columns[position]):
            roles[position] = Role.PAGE_TIME
        elif not np.isnan(seconds).all():
            roles.pop(position, None)  # Ratings that happen to be called t1, t2 and so on.
    pages_timed = Role.PAGE_TIME in roles.values()
    for position in layout.matching(layout.platform.question_times):
        seconds = durations(table, columns[position], Unit.SECONDS)
        if position not in roles and (_holds_times(seconds) or columns[position].blank().all()):
            roles[position] = Role.OTHER if pages_timed or np.isnan(seconds).all() else Role.PAGE_TIME
    for position in layout.candidates(Role.LABEL)[:1]:
        if len(checks.check_options(columns[position])) == 2:
            roles[position] = Role.LABEL
    for position, column in enumerate(columns):
        if is_display_order(table.names[position], table.labels[position], layout.import_ids[position], column):
            roles[position] = Role.DISPLAY_ORDER
    for position in layout.candidates(Role.DEVICE):
        if (devices_in(columns[position], table.names[position], layout.platform.name) != "").any():
            roles[position] = Role.DEVICE
            break
    return roles | _identity(layout, columns)


def _holds_times(seconds: Floats) -> bool:
    known = np.unique(seconds[~np.isnan(seconds)])
    return bool(len(known) > MAX_CATEGORIES or (known % 1).any() or (known > MAX_CATEGORIES).any())


def _holds_rating_words(column: Column) -> bool:
    """No platform writes "very good" of its own accord, so this is a question, whatever its name or place."""
    answers = answers_in(column) if np.count_nonzero(column.counts) <= MAX_CATEGORIES else None
    return answers is not None and len(answers.labels) > 2 and answers.kind == AnswerKind.RATING


def _holds_ratings(column: Column) -> bool:
    """A code such as 99 for no answer is no long time."""
    answers = answers_in(column)
    if answers is None or not answers.codes:
        return False
    return len(answers.declared) > 1 or (
        all(code.is_integer() and code <= MAX_CATEGORIES for code in answers.codes) and bool(answers.missing)
    )


def _identity(layout: Layout, columns: list[Column]) -> dict[int, Role]:
    """The id; where a person has a record for each event of a study, also the columns that tell those apart."""
    occasions = [p for p in layout.candidates(Role.OCCASION) if np.count_nonzero(columns[p].counts) > 1]
    first = [0] if layout.platform.first_column_is_id else []
    for position in first + layout.candidates(Role.ID) + _called_an_id(layout, columns):
        records = np.stack([columns[each].codes for each in (position, *occasions)], 1)
        if len(np.unique(records, axis=0)) >= 0.8 * len(records):
            repeats = np.count_nonzero(columns[position].counts) < len(records)
            return dict.fromkeys(occasions if repeats else (), Role.OCCASION) | {position: Role.ID}
    return {}


def _called_an_id(layout: Layout, columns: list[Column]) -> list[int]:
    """The first columns whose short heading has a word such as "ID" in it, and that nobody left blank."""
    headings = map(spaced, layout.table.names[:_ID_COLUMNS])
    return [
        position
        for position, heading in enumerate(headings)
        if len(heading.split()) <= _ID_WORDS
        and question_pattern("id").search(heading)
        and not columns[position].blank().any()
    ]


def find_time(layout: Layout, columns: list[Column]) -> FoundTime:
    """A duration column if there is one, since stamps often lose their seconds; else a start and an end."""
    table = layout.table
    starts, ends = layout.candidates(Role.START), layout.candidates(Role.END)
    # Beside a start time, "Completion time" is the end, even where its cells could be read as a length of time.
    for position in [position for position in layout.candidates(Role.DURATION) if not (starts and position in ends)]:
        heading = spaced(f"{table.names[position]} {table.labels[position]}")
        named = None if re.search(r"mm:ss", heading) else first_kind("units", heading)
        known = _known(durations(table, columns[position], Unit(named or Unit.SECONDS)))
        if len(known) and (len(known) < 30 or len(np.unique(known)) > 7):
            unit, doubt = (Unit(named), ()) if named else _unit_by_size(float(np.median(known)), len(columns))
            return FoundTime({position: Role.DURATION}, unit, doubt)
    for position, column in enumerate(columns[:_LEADING_COLUMNS]):
        if len(cells := column.take(slice(20)).used()) > _FEWEST_SPANS and all(map(_SPAN.fullmatch, cells)):
            return FoundTime({position: Role.DURATION})
    named_pairs = [(start, end) for start in starts for end in ends if start != end]
    for start, end in named_pairs + _neighbouring_stamps(columns):
        known = _known(between(_compact(columns[start]), _compact(columns[end])))
        if len(known) and ((start, end) in named_pairs or _QUICKEST_SURVEY < np.median(known) < _SLOWEST_SURVEY):
            coarse = len(known) > 5 and not (known % 60).any()
            doubt = doubt_of(DoubtKey.STAMPS_WITHOUT_SECONDS) if coarse else ()
            return FoundTime({start: Role.START, end: Role.END}, doubt=doubt)
    return FoundTime({})


def _known(seconds: Floats) -> Floats:
    """Empty if too few people have a time for the column to be the survey's own."""
    known = seconds[~np.isnan(seconds)]
    return known if len(known) >= 0.3 * len(seconds) else known[:0]


def _neighbouring_stamps(columns: list[Column]) -> list[tuple[int, int]]:
    """Two stamps side by side are a start and an end in any language."""
    stamped = [
        position
        for position, column in enumerate(columns[:_LEADING_COLUMNS])
        if len(cells := column.take(slice(20)).cells()) and all(map(_STAMP.fullmatch, cells))
    ]
    return [(position, position + 1) for position in reversed(stamped) if position + 1 in stamped]


def _compact(column: Column) -> Column:
    return Column.of_cells(column.take(slice(_TIME_SAMPLE_ROWS)).cells())


def _unit_by_size(median: float, columns: int) -> tuple[Unit, Doubts]:
    if median > 20_000:
        return Unit.MILLISECONDS, doubt_of(DoubtKey.READ_AS_MILLISECONDS)
    if median < min(45, 0.7 * columns):
        return Unit.MINUTES, doubt_of(DoubtKey.READ_AS_MINUTES)
    return Unit.SECONDS, ()
