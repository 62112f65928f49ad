"""The user's corrections to a guessed layout, from the wizard or the command line."""

from collections.abc import Sequence
from dataclasses import replace

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.mapping.cells import key_of, number_of
from engine.mapping.long_format import unique_headings
from engine.tables.table import Column, Table
from engine.timed.guess import layout_for
from engine.timed.item_kinds import guess_items, keyed_item, scored_item
from engine.timed.layout import Doubt, RowFilter, TimedItem, TimedLayout
from engine.timed.missing_codes import PooledTimes
from engine.timed.rows import chosen_rows

ABOUT_SCORING = (Doubt.PARTIAL_CREDIT, Doubt.TWO_DIGIT_CODES, Doubt.RATINGS, Doubt.TRUE_IS_RIGHT)
ABOUT_UNITS = (Doubt.MILLISECONDS, Doubt.MINUTES, Doubt.SHORT_SECONDS, Doubt.LOGARITHMS)


def settled(layout: TimedLayout, *doubts: Doubt) -> TimedLayout:
    return replace(layout, doubts=tuple(doubt for doubt in layout.doubts if doubt not in doubts))


def doubted(layout: TimedLayout, doubt: Doubt) -> TimedLayout:
    return replace(layout, doubts=tuple(dict.fromkeys((*layout.doubts, doubt))))


def columns_of(table: Table) -> dict[str, Column]:
    return dict(zip(unique_headings(table.names), table.columns, strict=True))


def with_rows(source: Table, layout: TimedLayout, filters: tuple[RowFilter, ...], first_attempts: bool) -> TimedLayout:
    """Other rows of a long file may have other items. Those that stay keep what was said of them."""
    chosen_rows(source, filters)  # Refuses filters that leave nothing.
    if layout.long is None:
        return doubted(replace(layout, filters=filters), Doubt.ROWS_FILTERED)
    guessed = layout_for(source, layout.long, filters, first_attempts)
    if layout.items and guessed.items:
        earlier = {item.answer: item for item in layout.items}
        items = tuple(earlier.get(item.answer, item) for item in guessed.items)
        about_rows = {name: getattr(guessed, name) for name in ("filters", "first_attempts", "rules", "rule_columns")}
        guessed = replace(layout, items=items, **about_rows)
    return doubted(guessed, Doubt.ROWS_FILTERED)


def with_options(layout: TimedLayout, options: int) -> TimedLayout:
    """Partial credit cannot be guessed, whatever is said of the other items."""
    return replace(
        layout, items=tuple(item if item.steps > 1 else replace(item, options=options) for item in layout.items)
    )


def with_keys(table: Table, layout: TimedLayout, keys: Sequence[str]) -> TimedLayout:
    """One for each item that is not scored; or one for every item, since choices such as True can pass for scores."""
    needy = [index for index, item in enumerate(layout.items) if item.key is not None or len(keys) == len(layout.items)]
    if len(keys) != len(needy):
        message = _("--key has {given} choices, but {needed} items need one.")
        raise UnusableMapping(message.format(given=len(keys), needed=len(needy) or len(layout.items)))
    items, columns = list(layout.items), columns_of(table)
    for index, key in zip(needy, keys, strict=True):
        items[index] = keyed(items[index], columns[items[index].answer], layout, key)
    return replace(settled(layout, *ABOUT_SCORING), items=tuple(items))


def keyed(item: TimedItem, column: Column, layout: TimedLayout, key: str) -> TimedItem:
    return keyed_item(item, column, layout.missing, key) if item.key is None else replace(item, key=key)


def scored(item: TimedItem, column: Column, layout: TimedLayout) -> TimedItem:
    if (found := item if item.key is None else scored_item(item, column, layout.missing)) is None:
        message = _("“{column}” cannot hold scores: its cells are not a few numbers of 0 or more.")
        raise UnusableMapping(message.format(column=item.answer))
    return found


def with_scores(table: Table, layout: TimedLayout) -> TimedLayout:
    """The items that lack a key hold scores."""
    columns = columns_of(table)
    items = tuple(scored(item, columns[item.answer], layout) if item.key == "" else item for item in layout.items)
    return replace(settled(layout, *ABOUT_SCORING), items=items)


def with_answer_codes(table: Table, layout: TimedLayout, codes: Sequence[str]) -> TimedLayout:
    """Items whose cells then read differently are guessed again. Their keys stay."""
    columns, missing = columns_of(table), tuple(dict.fromkeys(map(key_of, codes)))
    found = [(replace(item, key=item.key or ""), columns[item.answer]) for item in layout.items]
    (before, _doubts), (after, doubts) = guess_items(found, layout.missing), guess_items(found, missing)
    items = tuple(item if old == new else new for item, old, new in zip(layout.items, before, after, strict=True))
    if items != layout.items:
        layout = replace(layout, doubts=(*settled(layout, *ABOUT_SCORING).doubts, *doubts))
    return replace(layout, items=items, missing=missing)


def with_codes(table: Table, layout: TimedLayout, codes: Sequence[str]) -> TimedLayout:
    """More codes, for answers and times alike. One that is also an ordinary time, such as 9, stays a time there."""
    layout, columns = with_answer_codes(table, layout, [*layout.missing, *codes]), columns_of(table)
    times = PooledTimes(table, [(columns[item.answer], columns[item.time]) for item in layout.items], layout.missing)
    numbers = [
        number for code in codes if (number := number_of(key_of(code))) is not None and times.could_be_code(number)
    ]
    return replace(layout, missing_times=tuple(sorted({*layout.missing_times, *numbers})))


def time_codes(codes: Sequence[str]) -> tuple[float, ...]:
    numbers = [number for code in codes if (number := number_of(key_of(code))) is not None]
    if len(numbers) < len(codes):
        raise UnusableMapping(_("The codes for a missing time must be numbers, such as 999, 10000."))
    return tuple(sorted(set(numbers)))
