"""A whole mapping from a table alone: what the wizard arrives filled in with."""

import re
from dataclasses import replace

import numpy as np

from engine.base.progress import Progress, part, unwatched
from engine.mapping import checks
from engine.mapping.answers import MAX_CATEGORIES, answers_in
from engine.mapping.devices import devices_in
from engine.mapping.display_order import is_display_order
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.grids import Candidate, find_grids
from engine.mapping.mapping import Field, Mapping, Role, Unit
from engine.mapping.platforms import Layout
from engine.mapping.rows import included_rows
from engine.mapping.stems import stem_of
from engine.mapping.times import between, durations
from engine.mapping.words import first_kind, spaced
from engine.tables.table import Column, Reading, Table

_SAMPLE_ROWS = 5_000
_TIME_SAMPLE_ROWS = 300


def guess_mapping(table: Table, progress: Progress = unwatched) -> Mapping:
    layout = Layout(table)
    rules = layout.row_rules()
    columns = sampled_columns(table, included_rows(table, rules))
    fields = [Field(name, label) for name, label in zip(table.names, table.labels, strict=True)]
    roles = _recorded_by_platform(layout, columns) | {rule.column: Role.OTHER for rule in rules}
    unit, time_roles, time_doubt = _time(layout, columns)
    for position, role in (roles | time_roles).items():
        fields[position] = replace(fields[position], role=role, doubt=time_doubt if position in time_roles else ())
        if role == Role.LABEL:
            fields[position] = _with_right_answers(fields[position], columns[position])

    candidates = []
    for position, column in enumerate(columns):
        progress(0.5 * position / len(columns))
        import_id = layout.import_ids[position]
        embedded = bool(import_id) and "qid" not in import_id.lower()
        if position not in roles and not embedded and (answers := answers_in(column, layout.platform.missing)):
            name, label = table.names[position], table.labels[position]
            candidates.append(Candidate(position, name, label, stem_of(name, label, import_id), answers, column))

    proposed: dict[int, Doubts] = {candidate.position: () for candidate in checks.announced_checks(candidates)}
    passable = (
        proposed.keys() | roles.keys() | {position for position, column in enumerate(columns) if column.blank().all()}
    )
    unproposed = [candidate for candidate in candidates if candidate.position not in proposed]
    grids = find_grids(unproposed, passable, part(progress, 0.6, 0.9))
    progress(0.9)
    for number, found in enumerate(grids):
        for member in found.members:
            fields[member.position] = replace(fields[member.position], role=Role.ITEM, grid=number)
        for member in checks.unannounced_checks(found):
            proposed[member.position] = doubt_of(DoubtKey.UNANNOUNCED_CHECK)
    for position, doubt in proposed.items():
        fields[position] = _with_right_answers(
            replace(fields[position], role=Role.CHECK, grid=None, doubt=doubt), columns[position]
        )
    return Mapping(
        tuple(fields),
        tuple(found.grid for found in grids),
        rules,
        Reading(),
        layout.platform.name,
        unit,
        layout.platform.cumulative_page_times,
    )


def _with_right_answers(field: Field, column: Column) -> Field:
    right, doubt = checks.right_answers(field.label or field.name, column)
    return replace(field, right=right, doubt=field.doubt or doubt)


def sampled_columns(table: Table, rows: np.ndarray) -> list[Column]:
    """The columns on a sample of `rows`, plus a row for each rare answer that the sample would miss."""
    if len(rows) <= _SAMPLE_ROWS:
        return [column.take(rows) for column in table.columns]
    sample = rows[np.linspace(0, len(rows) - 1, _SAMPLE_ROWS).astype(int)]
    rare = set()
    for column in table.columns:
        if len(column.texts) <= 30:
            for code in np.flatnonzero(column.take(sample).counts == 0).tolist():
                if (found := column.codes == code).any():
                    rare.update(rows[found[rows]][:1].tolist())
    sample = np.union1d(sample, np.array(sorted(rare), int))
    return [column.take(sample) for column in table.columns]


def _recorded_by_platform(layout: Layout, columns: list[Column]) -> dict[int, Role]:
    """Every column that is not a question, with the roles that its heading and cells agree on."""
    table = layout.table
    roles = {position: Role.OTHER for role in Role for position in layout.candidates(role)}
    for position in layout.candidates(Role.PAGE_TIME):
        seconds = durations(table, columns[position], Unit.SECONDS)
        known = np.unique(seconds[~np.isnan(seconds)])
        if len(known) > MAX_CATEGORIES or (known % 1).any() or (known > MAX_CATEGORIES).any():
            roles[position] = Role.PAGE_TIME
        elif len(known):
            del roles[position]  # Ratings that happen to be called t1, t2 and so on.
    for position in layout.candidates(Role.LABEL)[:1]:
        if len(checks.check_options(columns[position])) == 2:
            roles[position] = Role.LABEL
    for position, column in enumerate(columns):
        if is_display_order(table.names[position], table.labels[position], layout.import_ids[position], column):
            roles[position] = Role.DISPLAY_ORDER
    for position in [0] * layout.platform.first_column_is_id + layout.candidates(Role.ID):
        if np.count_nonzero(columns[position].counts) >= 0.8 * len(columns[position].codes):
            roles[position] = Role.ID
            break
    for position in layout.candidates(Role.DEVICE):
        if (devices_in(columns[position], table.names[position], layout.platform.name) != "").any():
            roles[position] = Role.DEVICE
            break
    return roles


def _time(layout: Layout, columns: list[Column]) -> tuple[Unit, dict[int, Role], Doubts]:
    """A duration column if there is one, since stamps often lose their seconds; else a start and an end."""
    table = layout.table
    # Beside a start time, "Completion time" is the end, even where its cells could be read as a length of time.
    ends = layout.candidates(Role.END) if layout.candidates(Role.START) else []
    for position in [position for position in layout.candidates(Role.DURATION) if position not in ends]:
        heading = spaced(f"{table.names[position]} {table.labels[position]}")
        named = None if re.search(r"mm:ss", heading) else first_kind("units", heading)
        seconds = durations(table, columns[position], Unit(named or Unit.SECONDS))
        known = seconds[~np.isnan(seconds)]
        if len(known) and len(known) >= 0.3 * len(seconds) and (len(known) < 30 or len(np.unique(known)) > 7):
            unit, doubt = (Unit(named), ()) if named else _unit_by_size(float(np.median(known)), len(columns))
            return unit, {position: Role.DURATION}, doubt
    for start in layout.candidates(Role.START):
        for end in layout.candidates(Role.END):
            seconds = between(*(_compact(columns[position]) for position in (start, end)))
            known = seconds[~np.isnan(seconds)]
            if len(known) and len(known) >= 0.3 * len(seconds):
                coarse = len(known) > 5 and not (known % 60).any()
                doubt = doubt_of(DoubtKey.STAMPS_WITHOUT_SECONDS) if coarse else ()
                return Unit.SECONDS, {start: Role.START, end: Role.END}, doubt
    return Unit.SECONDS, {}, ()


def _compact(column: Column) -> Column:
    return Column.of_cells(column.take(slice(_TIME_SAMPLE_ROWS)).cells())


def _unit_by_size(median: float, columns: int) -> tuple[Unit, Doubts]:
    if median > 20_000:
        return Unit.MILLISECONDS, doubt_of(DoubtKey.READ_AS_MILLISECONDS)
    if median < min(45, 0.7 * columns):
        return Unit.MINUTES, doubt_of(DoubtKey.READ_AS_MINUTES)
    return Unit.SECONDS, ()
