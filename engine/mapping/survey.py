"""Table + Mapping -> Survey: the numbers that detectors work on."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, unwatched
from engine.mapping.answers import points_of
from engine.mapping.checks import check_results
from engine.mapping.devices import devices_in
from engine.mapping.display_order import seen_order
from engine.mapping.mapping import Mapping, Role
from engine.mapping.pages import Page, timed_pages
from engine.mapping.questions import question_columns
from engine.mapping.rows import included_rows
from engine.mapping.times import page_seconds, total_seconds
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Survey:
    """The included people only. Checks are kept apart from the answers, so they can never be predictors."""

    answers: Ints
    """People × items: 0 to K - 1, or -1 for no answer. Each item's answers lie side by side in memory."""
    categories: Ints
    """K for each item."""
    grids: Ints
    """For each item, a number that the items of one question or scale share."""
    seconds: Floats
    """Total time; NaN where unknown."""
    page_seconds: Floats
    """People × timed pages."""
    n_questions: int
    checks_answered: Flags
    checks_failed: Flags
    """People × checks."""
    devices: NDArray[np.str_] | None = None
    order: Ints | None = None
    """People × items: the items' indices as each person saw them, where that is recorded."""
    window_start: int | None = None
    window_length: int = 12
    pages: tuple[Page, ...] = ()
    """For each column of `page_seconds`, where that is known."""

    def __len__(self) -> int:
        return len(self.answers)

    @cached_property
    def answered(self) -> Ints:
        """How many items each person answered."""
        return np.einsum("nj->n", (self.answers >= 0).view(np.uint8), dtype=np.uint16).astype(int)

    def people(self, chosen: Ints | Flags | slice) -> Survey:
        return replace(
            self,
            answers=self.answers[chosen],
            seconds=self.seconds[chosen],
            page_seconds=self.page_seconds[chosen],
            checks_answered=self.checks_answered[chosen],
            checks_failed=self.checks_failed[chosen],
            devices=None if self.devices is None else self.devices[chosen],
            order=None if self.order is None else self.order[chosen],
        )

    def items(self, chosen: Ints) -> Survey:
        """Only these items, which must be in ascending order."""
        order = None
        if self.order is not None:
            order = np.argsort(np.argsort(self.order, 1)[:, chosen], 1)
        answers, categories, grids = self.answers[:, chosen], self.categories[chosen], self.grids[chosen]
        return replace(self, answers=answers, categories=categories, grids=grids, order=order, window_start=None)

    def as_seen(self, per_item: np.ndarray) -> np.ndarray:
        """A people × items array with each row in the order in which that person saw the items."""
        return per_item if self.order is None else np.take_along_axis(per_item, self.order, 1)


def survey_of(table: Table, mapping: Mapping, progress: Progress = unwatched) -> tuple[Survey, Ints]:
    """The survey, and the record of the table that each of its people is."""
    rows = included_rows(table, mapping.rules)
    chosen = rows if len(rows) < len(table) else slice(None)
    items = mapping.columns(Role.ITEM)
    answers = np.empty((len(items), len(rows)), np.int8)
    for index, position in enumerate(items):
        progress(index / len(items))
        answers[index] = points_of(table.columns[position].take(chosen), mapping.grid_of(position).scale)
    checks = [
        check_results(table.columns[p].take(chosen), mapping.fields[p].right) for p in mapping.columns(Role.CHECK)
    ]
    answered, failed = np.array(checks, bool).reshape(len(checks), 2, len(rows)).transpose(1, 2, 0)
    seconds, device = total_seconds(table, mapping), mapping.column(Role.DEVICE)
    names = [mapping.grid_of(position).name for position in items]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    survey = Survey(
        answers=answers.T,
        categories=np.array([len(mapping.grid_of(position).scale.points) for position in items], int),
        grids=np.array([numbers[name] for name in names], int),
        seconds=np.full(len(rows), np.nan) if seconds is None else seconds[chosen],
        page_seconds=page_seconds(table, mapping)[chosen],
        n_questions=mapping.n_questions or len(question_columns(table, mapping)),
        checks_answered=answered,
        checks_failed=failed,
        devices=None
        if device is None
        else devices_in(table.columns[device].take(chosen), table.names[device], mapping.platform),
        order=seen_order(table, mapping, rows),
        window_start=items.index(mapping.window_start) if mapping.window_start in items else None,
        window_length=mapping.window_length,
        pages=timed_pages(mapping),
    )
    return survey, rows
