"""Which columns hold answers to questions, of whatever kind."""

from engine.mapping.mapping import SIGN_ROLES, Mapping, Role
from engine.mapping.platforms import Layout, version_1_profiles
from engine.tables.table import Table


def question_columns(table: Table, mapping: Mapping) -> list[int]:
    """Without what the platform adds, or what nobody answered."""
    recorded = {position for position, field in enumerate(mapping.fields) if field.recorded}
    if unmarked := {position for position, field in enumerate(mapping.fields) if field.recorded is None}:
        recorded |= unmarked.intersection(Layout(table, version_1_profiles()).candidates(Role.OTHER))
    recorded.update(rule.column for rule in mapping.rules)
    return [
        position
        for position, field in enumerate(mapping.fields)
        if field.role in (Role.ITEM, Role.CHECK)
        or (
            field.role in (Role.OTHER, *SIGN_ROLES)
            and position not in recorded
            and not table.columns[position].blank().all()
        )
    ]
