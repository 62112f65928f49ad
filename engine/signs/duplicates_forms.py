"""Whole forms that were sent again: the same answer to every question, under another time stamp or response id."""

import numpy as np

from engine.features.copies import Pairs
from engine.mapping.mapping import Role
from engine.mapping.questions import question_columns
from engine.signs.sign import Respondents

_INDEPENDENCE = 0.5
"""One answer foretells another, as age does income, so each counts for this share of its surprise."""
_BEYOND_CHANCE = 3
"""A stranger must be expected to send that very form in under e⁻³ of such surveys."""


def sent_again(respondents: Respondents) -> Pairs:
    """The evidence comes from the questions that are not ratings, on which satisfied strangers readily agree."""
    table, mapping, records = respondents.table, respondents.mapping, respondents.records
    questions = question_columns(table, mapping)
    surprise = np.zeros(len(records))
    for position in questions:
        if mapping.fields[position].role not in (Role.ITEM, Role.CHECK):
            column = table.columns[position].take(records)
            surprise += np.log(len(records) / column.counts[column.codes]) * ~column.blank()
    alike = np.flatnonzero(_INDEPENDENCE * surprise > np.log(len(records)) + _BEYOND_CHANCE)
    # Equal forms are equally surprising, which spares comparing the others cell by cell.
    _values, which, sizes = np.unique(surprise[alike], return_inverse=True, return_counts=True)
    alike = alike[sizes[which] > 1]
    if not len(alike):
        return Pairs(alike, alike)
    forms = np.array([table.columns[position].codes[records[alike]] for position in questions]).T
    _forms, firsts, which = np.unique(forms, axis=0, return_index=True, return_inverse=True)
    earlier = alike[firsts][which]
    return Pairs(alike, earlier).only(alike != earlier)
