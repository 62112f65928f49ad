"""Another measure of the same people, to correlate abilities with."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.mapping.cells import numbers_in
from engine.mapping.identity import person_keys
from engine.mapping.long_format import column_named
from engine.timed.analysis import Analysis
from engine.timed.models import ModelKind
from engine.timed.responses import Responses


def column_measure(responses: Responses, heading: str) -> dict[ModelKind, Floats]:
    column = responses.table.columns[column_named(responses.table, heading)]
    numbers = numbers_in(list(column.texts), responses.table.reading.separator == ";")[column.codes[responses.records]]
    if np.isnan(numbers).all():
        raise UnusableMapping(_("“{column}” holds no numbers. Choose another column.").format(column=heading))
    return dict.fromkeys(ModelKind, numbers)


def second_test_measure(first: Responses, second: Analysis) -> dict[ModelKind, Floats]:
    """People are matched by id or, where neither file has ids and they are equally long, by row."""
    pair = (first, second.responses)
    if all(each.id_column is not None for each in pair):
        keys = [np.array(person_keys(each.table, each.id_column, []), object)[each.records].tolist() for each in pair]
    elif all(each.id_column is None for each in pair) and len(first.table) == len(second.responses.table):
        keys = [(each.records + 1).tolist() for each in pair]
    else:
        raise UnusableMapping(_("The people of the two tests cannot be matched. Give both files an id column."))
    places = {key: place for place, key in enumerate(keys[1]) if key}
    found = np.array([places.get(key, -1) for key in keys[0]])
    if (found >= 0).sum() < 3:
        raise UnusableMapping(_("The two tests have fewer than three ids in common."))
    return {kind: np.where(found >= 0, fit.theta[found], np.nan) for kind, fit in second.fits.items()}
