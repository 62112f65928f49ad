"""The vendor's list: who is on it, and the column that names them."""

from dataclasses import replace

from engine.base.arrays import Flags, Ints
from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.mapping.mapping import Role
from engine.plan.columns import column_position
from engine.study.decisions import Decisions
from engine.study.history import NONE
from engine.study.outcome import Outcome
from engine.study.screening import Screening


def vendor_id_column(screening: Screening, decisions: Decisions) -> int | None:
    """The one that the user chose, or else the fullest column of panel ids, or else the platform's own id."""
    table, mapping = screening.table, screening.mapping
    if decisions.id_column:
        if (position := column_position(table, decisions.id_column)) is None:
            message = _("“{file}” has no column “{column}” to name people by. Choose another.")
            raise UnusableMapping(message.format(file=table.path.name, column=decisions.id_column))
        return position
    panels = sorted(mapping.columns(Role.PANEL_ID), key=lambda position: int(table.columns[position].blank().sum()))
    return panels[0] if panels else mapping.column(Role.ID)


def newly_removed(outcome: Outcome) -> Flags:
    """Since the export before this one."""
    return outcome.verdicts.removed & ~outcome.entries["was_removed"]


def unsent(outcome: Outcome) -> Flags:
    return outcome.verdicts.removed & (outcome.entries["sent"] == NONE)


def sent_but_kept(outcome: Outcome) -> Flags:
    """The vendor was told to reject them, and should hear that they are kept after all."""
    return outcome.verdicts.kept & (outcome.entries["sent"] != NONE)


def with_list_sent(outcome: Outcome, records: Ints) -> Decisions:
    return replace(outcome.decisions, history=outcome.decisions.history.sending(outcome.screening.table, records))
