"""How clearly something that ignores the items explains a person's answers better than their content does.

These are from 0 to 1. They decide nobody's fate, but their sums say how much carelessness a survey holds.
"""

import numpy as np

from engine.base.arrays import Floats
from engine.features.crowd import Crowd
from engine.features.measures import Measures

_CLEAR = (2, 6)
"""Log ratios over which a person comes to count as clearly careless."""
_SIGNS = (0, 9)
"""The same for the survey's signs of carelessness. It is wider, so that no one item or person decides their sum."""
_ROOM_SHARE, _USUAL_ROOM = 0.7, 3.3
"""That range moves down by this share of the typical attentive person's lead over the styles, beyond so much."""
_WORSE_FIT = 0.25
"""And they count in full only with a fit this far below the typical one."""


def clearly_careless(ratio: Floats, measures: Measures, typical_fit: float) -> Floats:
    """`ratio` is the log ratio of the best careless explanation."""
    return np.interp(ratio, _CLEAR, (0, 1)) * _worse(measures.fit, typical_fit)


def signs_of_carelessness(ratio: Floats, measures: Measures, typical_fit: float, crowd: Crowd) -> Floats:
    """Fainter cases count too, but not an honest taste for the ends or the middle, nor being undecided.

    Where attentive people's ratios lie far below 0, coming near it is already telling. That room is less for the
    undecided, by the square of the share of the typical fit that can be expected of them.
    """
    typical = max(typical_fit, _WORSE_FIT)
    expected = np.minimum(measures.expected_fit, typical)
    room = -np.average(ratio[crowd.sample], weights=crowd.weights) * (expected / typical) ** 2
    telling = ratio - measures.habit_gain + _ROOM_SHARE * (room - _USUAL_ROOM)
    return np.interp(telling, _SIGNS, (0, 1)) * _worse(measures.fit, expected)


def _worse(fit: Floats, expected: Floats | float) -> Floats:
    return np.clip((expected - fit) / _WORSE_FIT, 0, 1)
