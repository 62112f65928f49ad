"""Effort and ability by school, booklet or any other column."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import UnusableMapping
from engine.base.language import _, listed
from engine.mapping.cells import key_of
from engine.mapping.long_format import unique_headings
from engine.mapping.matching import matched_columns
from engine.tables.table import natural_order
from engine.timed.analysis import Analysis
from engine.timed.models import ModelKind
from engine.timed.responses import Responses
from engine.timed.settings import Settings


@dataclass(frozen=True, eq=False)
class Groups:
    """Each array has a value for each group. Abilities are means of the people's scores."""

    names: list[str]
    """Empty for the people whose cell is blank."""
    people: Ints
    rapid_share: Floats
    flagged: Ints
    theta: Floats
    se: Floats
    """From the spread of the people's scores, and the error of each."""
    with_guesses: Floats
    without_guesses: Floats
    """These two are of the same people, under the moderated model's items."""
    item_sets: list[list[int]]


def other_columns(responses: Responses) -> list[str]:
    """The headings of the columns that say something about the person."""
    layout = responses.layout
    used = {name for item in layout.items for name in (item.answer, item.time)} | {layout.id_column}
    return [name for name in unique_headings(responses.table.names) if name not in used]


def group_column(responses: Responses, heading: str) -> int:
    table = responses.table
    present = zip(unique_headings(table.names), table.labels, strict=True)
    if not (found := matched_columns([(heading, heading)], present)):
        others = other_columns(responses)
        message = _("“{file}” has no column “{column}” with one value for each person.")
        offer = " " + _("It has {columns}.").format(columns=listed(others, 8)) if others else ""
        raise UnusableMapping(message.format(file=table.path.name, column=heading) + offer)
    return found[0]


def groups_of(analysis: Analysis, settings: Settings) -> Groups | None:
    if settings.group is None:
        return None
    names, members = _members(analysis.responses, group_column(analysis.responses, settings.group))

    def total(values: np.ndarray) -> Floats:
        return np.bincount(members, np.nan_to_num(values), len(names)).astype(float)

    def mean(values: Floats) -> Floats:
        known = total(~np.isnan(values))
        return total(values) / np.where(known > 0, known, np.nan)

    theta, error = analysis.score_fit(settings).theta, analysis.score_fit(settings).se_theta
    scored, in_a_set = total(~np.isnan(theta)), analysis.item_sets >= 0
    sets: list[list[int]] = [[] for _name in names]
    for group, item_set in sorted(
        set(zip(members[in_a_set].tolist(), analysis.item_sets[in_a_set].tolist(), strict=True))
    ):
        sets[group].append(item_set)
    return Groups(
        names,
        people=np.bincount(members),
        rapid_share=total(analysis.rapid_counts) / total(analysis.timed_counts),
        flagged=total(analysis.untrusted(settings)).astype(int),
        theta=mean(theta),
        se=np.sqrt(mean((theta - mean(theta)[members]) ** 2 + error**2) / np.where(scored > 1, scored - 1, np.nan)),
        with_guesses=mean(analysis.theta_with_guesses),
        without_guesses=mean(analysis.fits[ModelKind.MODERATED].theta),
        item_sets=sets,
    )


def _members(responses: Responses, position: int) -> tuple[list[str], Ints]:
    """ "Male" and "male" are one group, named by its commonest spelling or by its label in SPSS."""
    column = responses.table.columns[position].take(responses.records)
    labels = column.codebook.value_labels if column.codebook else {}
    spellings: dict[str, str] = {}
    for text in column.used():
        spellings.setdefault(key_of(text), text.strip())
    keys = sorted(spellings, key=lambda key: (not key, natural_order(key)))
    places = {key: place for place, key in enumerate(keys)}
    members = np.array([places.get(key_of(text), -1) for text in column.texts])[column.codes]
    return [labels.get(spellings[key], spellings[key]) for key in keys], members
