"""The order in which each person saw the items, where the file records it."""

import re
from dataclasses import replace

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.mapping.cells import key_of, number_of
from engine.mapping.mapping import Field, Mapping, Role
from engine.mapping.stems import own_wording
from engine.mapping.words import question_pattern, spaced
from engine.tables.table import Column, Table

_ORDER_NAME = re.compile(r"(.+?)[_.]DO(?:[_.](.+))?|DO-[A-Z]+-(.+)", re.IGNORECASE)


def is_display_order(name: str, label: str, import_id: str, column: Column) -> bool:
    if import_id:
        return import_id.upper().endswith("_DO")
    found = _ORDER_NAME.fullmatch(name.strip())
    if found and "DO" not in name:
        # In lower case, what_do_1 may be an ordinary question.
        return any("|" in text for text in column.used(5)) or "display order" in label.lower()
    return bool(found) or bool(question_pattern("display_order").search(spaced(label)))


def linked_to_items(fields: list[Field], import_ids: list[str]) -> list[Field]:
    """Tell each shuffled item what its order calls it, and set aside the orders of questions that are no items."""
    orders: dict[str, list[int]] = {}
    for position, field in enumerate(fields):
        if field.role == Role.DISPLAY_ORDER and (found := _ORDER_NAME.fullmatch(field.name.strip())):
            orders.setdefault(found[1] or found[3], []).append(position)
    linked = list(fields)
    for owner, positions in orders.items():
        question = _question(fields[positions[0]], import_ids[positions[0]])
        named = [p for p, field in enumerate(fields) if field.name == owner or field.name.startswith(f"{owner}_")]
        asked = [p for p, field in enumerate(fields) if question and _question(field, import_ids[p]) == question]
        columns = [p for p in named if p not in positions] or [p for p in asked if p not in positions]
        rows = [p for p in columns if fields[p].role == Role.ITEM]
        if columns and not rows:
            for position in positions:
                linked[position] = replace(fields[position], role=Role.OTHER)
        choices = {_last_part(fields[p].label): fields[p].name.rpartition("_")[2] for p in positions}
        for number, position in enumerate(columns, 1):
            if position in rows and position not in named:
                choice = import_ids[position].partition("_")[2] or choices.get(_last_part(fields[position].label))
                linked[position] = replace(fields[position], order_name=f"{owner}_{choice or number}")
    return linked


def _question(field: Field, import_id: str) -> str:
    """What the rows of a grid share with its order columns, where rows have names of their own."""
    if import_id:
        return found[0] if (found := re.match(r"(\d+_)?QID\d+", import_id)) else ""
    return field.label.partition(" - ")[0] if " - " in field.label else ""


def _last_part(label: str) -> str:
    return label.rpartition(" - ")[2]


def seen_order(table: Table, mapping: Mapping, rows: Ints) -> Ints | None:
    """For each of `rows`, the items' indices from first seen to last; None if that is the column order for all."""
    items = mapping.columns(Role.ITEM)
    names = [key_of(mapping.fields[position].order_name or table.names[position]) for position in items]
    shuffles: dict[str, dict[str, Floats]] = {}
    for position in mapping.columns(Role.DISPLAY_ORDER):
        if found := _ORDER_NAME.fullmatch(table.names[position].strip()):
            ranks = shuffles.setdefault(key_of(found[1] or found[3]), {})
            column = table.columns[position].take(rows)
            ranks |= {key_of(found[2]): _ranks(column)} if found[2] else _listed_ranks(column)
    wordings = [key_of(own_wording(table.labels[position])) for position in items]
    # Each shuffle moves groups of items: single rows within a question, or whole questions within a block.
    moves = []
    for owner, ranks in shuffles.items():
        groups = {token: group for token in ranks if (group := _items_named(token, owner, names, wordings))}
        if len(groups) > 1:
            moves.append([(group, ranks[token]) for token, group in groups.items()])
    if not moves:
        return None
    place = np.tile(np.arange(len(items), dtype=np.int16), (len(rows), 1))
    for move in sorted(moves, key=lambda move: sum(len(group) for group, _rank in move)):
        moved = [item for group, _rank in move for item in group]
        if len(set(moved)) == len(moved):
            rank = np.stack([np.nan_to_num(rank, nan=1e6) for group, rank in move for _item in group], 1)
            order = np.lexsort((place[:, moved], rank))
            place[np.arange(len(rows))[:, None], np.array(moved)[order]] = np.sort(place[:, moved], 1)
    return np.argsort(place, 1).astype(np.int16)


def _items_named(token: str, owner: str, names: list[str], wordings: list[str]) -> list[int]:
    row = [
        index
        for index, name in enumerate(names)
        if name == f"{owner}_{token}" or (name.startswith(f"{owner}_") and wordings[index] == token)
    ]
    return row or [index for index, name in enumerate(names) if name == token or name.startswith(f"{token}_")]


def _ranks(column: Column) -> Floats:
    return np.array([number_of(key_of(text)) or np.nan for text in column.texts], np.float32)[column.codes]


def _listed_ranks(column: Column) -> dict[str, Floats]:
    """From cells such as "3|1|2"."""
    ranks: dict[str, Floats] = {}
    for code in np.flatnonzero(column.counts).tolist():
        for rank, token in enumerate(map(key_of, column.texts[code].split("|"))):
            if token and token not in ranks and len(ranks) < 1_000:
                ranks[token] = np.full(len(column.texts), np.nan, np.float32)
            if token in ranks:
                ranks[token][code] = rank
    return {token: rank[column.codes] for token, rank in ranks.items()}
