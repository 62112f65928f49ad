"""Who was given which items, judged from who else saw them."""

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.threads import slices
from engine.timed.answer_cells import Response

_SAME_BOOKLET = 0.75
"""Where this share of those who saw one item saw the next, everyone was meant to. Rotated booklets give half."""
_CHUNK_PEOPLE = 10_000


def _seen_together(seen: Flags) -> Floats:
    """Items × items: how many people saw both."""
    together = np.zeros((seen.shape[1], seen.shape[1]))
    for people in slices(len(seen), _CHUNK_PEOPLE):
        part = seen[people].astype(np.float32)
        together += part.T @ part
    return together


def explained(responses: Ints) -> Ints:
    """People × items, with each `BLANK` replaced.

    A blank item was not given, unless nearly all who saw the person's item before it saw it too. Then it was not
    reached if they saw nothing after it, and otherwise omitted. Items are taken to come in the order of the file.
    """
    blank = responses == Response.BLANK
    if not blank.any():
        return responses
    seen = responses <= Response.OMITTED
    together = _seen_together(seen)
    follows = together >= _SAME_BOOKLET * np.maximum(together.diagonal(), 1)[:, None]
    follows = np.vstack([follows, seen.mean(0) >= _SAME_BOOKLET])  # The last row is for those who saw nothing before.
    last_seen = seen.shape[1] - 1 - seen[:, ::-1].argmax(1)
    before, found = np.full(len(seen), -1), responses.copy()
    for item in range(seen.shape[1]):
        given = blank[:, item] & follows[before, item]
        found[blank[:, item], item] = Response.NOT_GIVEN
        found[given, item] = np.where(item > last_seen[given], Response.NOT_REACHED, Response.OMITTED)
        before[given | seen[:, item]] = item
    return found


def item_sets(answered: Flags, anchored: Flags) -> Ints:
    """For each person, the number from 0 of the set of items that they answered in; -1 without an answer.

    No person joins two sets, so nothing puts their scores on one scale. Items that are held fixed are on one already.
    """
    if answered.all(1).any():
        return np.where(answered.any(1), 0, -1)
    from scipy.sparse.csgraph import connected_components  # Slow to import, and the wizard has no use for it.

    sets = connected_components((_seen_together(answered) > 0) | np.outer(anchored, anchored), directed=False)[1]
    people = answered.any(1)
    found = np.full(len(answered), -1)
    found[people] = np.unique(sets[answered.argmax(1)][people], return_inverse=True)[1]
    return found
