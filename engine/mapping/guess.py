"""A whole mapping from a table alone: what the wizard arrives filled in with."""

from dataclasses import replace

import numpy as np

from engine.base.progress import Progress, part, unwatched
from engine.mapping.answers import answers_in
from engine.mapping.checks_finding import announced_checks, unannounced_checks
from engine.mapping.checks_right import right_answers
from engine.mapping.consent import consent_rules
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.grids import Candidate, find_grids
from engine.mapping.mapping import Cause, Field, Mapping, Role
from engine.mapping.platforms import Layout
from engine.mapping.recorded import find_time, recorded_roles
from engine.mapping.row_rules import find_rules
from engine.mapping.rows import included_rows
from engine.mapping.stems import stem_of
from engine.tables.table import Column, Reading, Table

_SAMPLE_ROWS = 5_000


def guess_mapping(table: Table, progress: Progress = unwatched) -> Mapping:
    layout = Layout(table)
    marks = find_rules(layout)
    rules = tuple(sorted(marks.rules + consent_rules(layout), key=lambda rule: list(Cause).index(rule.cause)))
    headings = list(zip(table.names, table.labels, strict=True))
    columns = sampled_columns(table, included_rows(table, rules))
    time = find_time(layout, columns)
    roles = {rule.column: Role.OTHER for rule in rules} | recorded_roles(layout, columns) | time.roles
    doubts = marks.doubts | dict.fromkeys(time.roles, time.doubt)
    recorded = roles.keys() | layout.perhaps_other()
    fields = [
        Field(name, label, doubt=doubts.get(position, ()), recorded=position in recorded)
        for position, (name, label) in enumerate(headings)
    ]
    for position, role in roles.items():
        fields[position] = replace(fields[position], role=role)
        if role == Role.LABEL:
            fields[position] = _with_right_answers(fields[position], *right_answers(headings, columns, position))

    candidates = []
    for position, column in enumerate(columns):
        progress(0.5 * position / len(columns))
        import_id = layout.import_ids[position]
        embedded = bool(import_id) and "qid" not in import_id.lower()
        if position not in roles and not embedded and (answers := answers_in(column, layout.platform.missing)):
            name, label = table.names[position], table.labels[position]
            candidates.append(Candidate(position, name, label, stem_of(name, label, import_id), answers, column))

    proposed: dict[int, Doubts] = dict.fromkeys(announced_checks(headings, columns, candidates), ())
    passable = (
        proposed.keys() | roles.keys() | {position for position, column in enumerate(columns) if column.blank().all()}
    )
    unproposed = [candidate for candidate in candidates if candidate.position not in proposed]
    grids = find_grids(unproposed, passable, part(progress, 0.6, 0.9))
    progress(0.9)
    for number, found in enumerate(grids):
        for member in found.members:
            fields[member.position] = replace(fields[member.position], role=Role.ITEM, grid=number)
        for member in unannounced_checks(found):
            proposed[member.position] = doubt_of(DoubtKey.UNANNOUNCED_CHECK)
    for position, doubt in proposed.items():
        fields[position] = _with_right_answers(
            replace(fields[position], role=Role.CHECK, grid=None, doubt=doubt),
            *right_answers(headings, columns, position),
        )
    return Mapping(
        tuple(fields),
        tuple(found.grid for found in grids),
        rules,
        Reading(),
        layout.platform.name,
        time.unit,
        layout.platform.cumulative_page_times,
    )


def _with_right_answers(field: Field, right: tuple[str, ...], doubt: Doubts) -> Field:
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
