"""Item parameters from an earlier `items.csv`, held fixed so that a new sitting is on the earlier one's scale."""

from dataclasses import dataclass, replace
from itertools import count, takewhile
from pathlib import Path

import numpy as np

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.mapping.cells import key_of, number_of
from engine.mapping.matching import matched_columns
from engine.tables.read import read_table
from engine.tables.table import Reading
from engine.timed.items import Items
from engine.timed.layout import MOST_CHOICES
from engine.timed.models import ModelKind
from engine.timed.responses import Responses

_LARGEST_LOGIT = 200
"""Slopes and intercepts beyond this are no item's, and would overflow."""


@dataclass(frozen=True)
class Curve:
    a: float
    steps: tuple[float, ...]
    """Their difficulties; for a right-or-wrong item, its b."""
    c: float | None
    """None where the file does not say: 1 / options."""

    def __post_init__(self) -> None:
        logits = [self.a, *(self.a * step for step in self.steps)]
        if not self.steps or not all(abs(logit) < _LARGEST_LOGIT for logit in logits) or not 0 <= (self.c or 0) < 1:
            raise ValueError("no item has such a curve")


@dataclass(frozen=True)
class Anchor:
    item: str
    curves: dict[ModelKind, Curve]
    options: int | None = None
    points: tuple[float, ...] = ()
    held: bool = True

    def __post_init__(self) -> None:
        steps = {len(curve.steps) for curve in self.curves.values()} | (
            {len(self.points) - 1} if self.points else set()
        )
        if len(self.curves) < len(ModelKind) or len(steps) > 1 or max(steps) >= MOST_CHOICES:
            raise ValueError("the curves do not agree on the steps")
        if list(self.points) != sorted(set(self.points)) or (self.options or 2) < 2:
            raise ValueError("points must rise, and options be 0, or 2 or more")

    @property
    def steps(self) -> int:
        return len(self.curves[ModelKind.MODERATED].steps)


def read_anchors(path: Path, names: list[str]) -> tuple[Anchor, ...]:
    """Those of the test's items, under the test's own spelling, that have parameters in the file."""
    table = read_table(path, Reading(title_rows=0, header_rows=1))
    headings = [key_of(name) for name in table.names]
    rows = [dict(zip(headings, cells, strict=True)) for cells in zip(*(c.cells() for c in table.columns), strict=True)]
    if "item" not in headings:
        message = _("“{file}” has no column “item”. Choose the items file that Heed wrote for the earlier test.")
        raise UnusableMapping(message.format(file=path.name))
    anchors = []
    # An apostrophe keeps a spreadsheet from running a name such as -1a as a formula.
    saved = [(row["item"].removeprefix("'"), "") for row in rows]
    for row, item in matched_columns(saved, [(name.removeprefix("'"), "") for name in names]).items():
        try:
            anchors.append(_anchor(names[item], rows[row]))
        except ValueError as error:
            message = _("Row {row} of “{file}” does not hold an item's parameters. Correct the row or delete it.")
            raise UnusableMapping(message.format(row=table.lines[row], file=path.name)) from error
    if not any(anchors):
        message = _("“{file}” has parameters for none of this test's items. They must have the same names in both.")
        raise UnusableMapping(message.format(file=path.name))
    return tuple(filter(None, anchors))


def _anchor(name: str, row: dict[str, str]) -> Anchor | None:
    """A model without columns of its own takes plain a, b and c, or else another model's."""
    own = {kind: _curve(row, f"_{kind}") for kind in ModelKind}
    plain = _curve(row, "")
    other = plain or own[ModelKind.MODERATED] or own[ModelKind.MIRT] or own[ModelKind.THREE_PL]
    if other is None or _number(row, "answers") == 0:
        return None
    options = _number(row, "options")
    if other is plain and options is None:
        other = replace(other, c=other.c or 0.0)
    points = tuple(map(float, row.get("points", "").replace(";", " ").split()))
    return Anchor(
        name, {kind: curve or other for kind, curve in own.items()}, None if options is None else int(options), points
    )


def _curve(row: dict[str, str], ending: str) -> Curve | None:
    """Without a column of slopes, they are the Rasch model's."""
    a, b, c = (_number(row, term + ending) for term in "abc")
    a = a if "a" + ending in row else 1.0
    numbered = (_number(row, f"b{step}{ending}") for step in count(1))
    steps = [step for step in list(takewhile(lambda step: step is not None, numbered)) or [b] if step is not None]
    return Curve(a, tuple(steps), c) if steps and a is not None else None


def _number(row: dict[str, str], heading: str) -> float | None:
    cell = key_of(row.get(heading, ""))
    if (number := number_of(cell)) is None and cell not in ("", "na", "nan"):
        raise ValueError("not a number")
    return number


def as_anchored(responses: Responses, anchors: tuple[Anchor, ...]) -> Responses:
    """With the earlier sitting's options, and its scores: this time nobody may have got one of them."""
    held = {anchor.item: anchor for anchor in anchors if anchor.held}
    if not held:
        return responses
    items, scores, options = list(responses.layout.items), responses.scores.copy(), responses.options.copy()
    for index, item in enumerate(items):
        if (anchor := held.get(item.answer)) is None:
            continue
        if anchor.steps != item.steps:
            points = anchor.points or tuple(map(float, range(anchor.steps + 1)))
            if item.key is not None or not set(item.points) <= set(points):
                message = _(
                    "“{item}” has {now} different scores here, but had {earlier} in the earlier test. Do not "
                    "hold it fixed."
                )
                raise UnusableMapping(message.format(item=item.answer, now=item.steps + 1, earlier=anchor.steps + 1))
            scores[:, index] = np.array([*map(points.index, item.points), -1])[scores[:, index]]
            items[index], options[index] = replace(item, points=points), 0
        elif item.options is None and anchor.options is not None and item.steps == 1:
            items[index], options[index] = replace(item, options=anchor.options), anchor.options
    return replace(responses, layout=replace(responses.layout, items=tuple(items)), scores=scores, options=options)


def fixed_items(responses: Responses, anchors: tuple[Anchor, ...], kind: ModelKind) -> Items | None:
    """With NaN for the items that are free."""
    curves = {anchor.item: anchor.curves[kind] for anchor in anchors if anchor.held}
    steps, c = responses.steps, responses.chance
    a, d = np.full(len(steps), np.nan), np.full((len(steps), steps.max()), np.nan)
    for index, name in enumerate(responses.names):
        if curve := curves.get(name):
            a[index], d[index, : steps[index]] = curve.a, -curve.a * np.array(curve.steps)
            if curve.c is not None and steps[index] == 1:
                c[index] = curve.c
    return None if np.isnan(a).all() else Items(a, d, c)
