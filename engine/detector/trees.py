"""A forest or a boosted ensemble as plain arrays, so that using one needs neither pickle nor its library."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress, unwatched
from engine.base.threads import slices, spread
from engine.detector.forest_votes import vote_totals

MAX_TREES = 5_000
MAX_DEPTH = 200
_CHUNK_PEOPLE = 1_000
_CHUNK_WALKS = 40_000
_LEVELS_PER_LOOK = 4
_MANY_PEOPLE = 2_000
"""From here on, a forest's votes are quicker to count by sets of people."""
_EXPLAINING_TREES = 60
"""A forest's trees are alike, so this many put a person's reasons in order."""
_TYPES = {"roots": "<i4", "features": "<i1", "thresholds": "<f4", "children": "<i4", "values": "<f4"}


@dataclass(frozen=True)
class Trees:
    """All nodes in one run of little-endian arrays. A node's children are neighbours, and come after it."""

    roots: bytes
    features: bytes
    """-1 at a leaf."""
    thresholds: bytes
    """At or below goes to the first child."""
    children: bytes
    values: bytes
    """The prediction at every node, not only the leaves: the steps between them are a person's reasons."""
    boosted: bool
    """Whether values are log-odds to add up, rather than probabilities to average."""

    def __post_init__(self) -> None:
        """A file from a stranger must not be able to loop forever or point outside itself."""
        roots, features, thresholds, children, values = self._arrays()
        nodes = len(features)
        if not (0 < len(roots) <= MAX_TREES and nodes == len(thresholds) == len(children) == len(values)):
            raise ValueError("unequal lengths")
        if not np.isfinite(values).all() or not (self.boosted or ((values >= 0) & (values <= 1)).all()):
            raise ValueError("impossible values")
        level, visited = roots.astype(np.intp), 0
        for _depth in range(MAX_DEPTH):
            visited += len(level)
            if visited > nodes or (level < 0).any() or (level >= nodes).any():
                break
            first = children[level[features[level] >= 0]].astype(np.intp)
            if not len(first):
                return
            level = np.concatenate([first, first + 1])
        raise ValueError("not a set of trees")

    def _arrays(self) -> list[Any]:
        return [np.frombuffer(getattr(self, name), kind) for name, kind in _TYPES.items()]

    @property
    def width(self) -> int:
        return int(self._arrays()[1].max()) + 1

    def probability(self, features: Floats, progress: Progress = unwatched) -> Floats:
        if len(features) >= _MANY_PEOPLE and not self.boosted:
            roots, split_on, thresholds, children, values = self._arrays()
            return vote_totals(roots, split_on, thresholds, children, values, features, progress) / len(roots)
        total = self._walk(features, False, progress)[:, 0]
        return 1 / (1 + np.exp(-np.clip(total, -30, 30))) if self.boosted else total

    def contributions(self, features: Floats) -> Floats:
        """Each split's change in the prediction, credited to its feature (Saabas's method)."""
        return self._walk(features, True, unwatched)

    @cached_property
    def _steps(self) -> tuple[Ints, Floats, Ints]:
        """Features, thresholds and children in which a leaf leads to itself, so that a walk may overshoot."""
        _roots, features, thresholds, children, _values = self._arrays()
        leaf = features < 0
        stay = np.arange(len(leaf))
        return np.maximum(features, 0), np.where(leaf, np.float32(np.inf), thresholds), np.where(leaf, stay, children)

    def _walk(self, features: Floats, credit: bool, progress: Progress) -> Floats:
        """A few trees at a time, since those stay in the processor's cache."""
        roots, marks, *_unused, values = self._arrays()
        if credit and not self.boosted:
            roots = roots[:_EXPLAINING_TREES]
        (split_on, thresholds, children), width = self._steps, features.shape[1]

        def walk(chunk: slice) -> Floats:
            cells = features[chunk].astype(np.float32).ravel()
            starts, totals = np.arange(0, len(cells), width), np.zeros(len(cells))
            for some in slices(len(roots), _CHUNK_WALKS // max(len(starts), 1)):
                node, start = np.repeat(roots[some].astype(np.intp), len(starts)), np.tile(starts, len(roots[some]))
                while len(node):
                    for _level in range(_LEVELS_PER_LOOK):
                        cell = start + split_on.take(node, mode="wrap")
                        child = children.take(node, mode="wrap")
                        child += cells.take(cell, mode="wrap") > thresholds.take(node, mode="wrap")
                        if credit:
                            totals += np.bincount(cell, values.take(child) - values.take(node), len(totals))
                        node = child
                    arrived = marks.take(node) < 0
                    if not credit:
                        done = np.flatnonzero(arrived)
                        totals += np.bincount(start.take(done), values.take(node.take(done)), len(totals))
                    going = np.flatnonzero(~arrived)
                    node, start = node.take(going), start.take(going)
            return totals.reshape(-1, width)

        walked = np.concatenate(spread(walk, slices(len(features), _CHUNK_PEOPLE), progress))
        return walked if self.boosted else walked / len(roots)


def pack(trees: Iterable[tuple[Ints, Ints, Ints, Floats, Floats]], boosted: bool) -> Trees:
    """From each tree's left children, right children, features, thresholds and values, with -1 for no child."""
    arrays: dict[str, list[Any]] = {name: [] for name in _TYPES}
    offset = 0
    for left, right, features, thresholds, values in trees:
        splits = np.flatnonzero(left >= 0)
        order = np.concatenate([[0], np.column_stack([left[splits], right[splits]]).ravel()])
        place = np.zeros(len(left), int)
        place[order] = np.arange(len(order)) + offset
        is_split = left[order] >= 0
        # Rounding up could send a value that lies just above a threshold to the wrong side.
        single = thresholds.astype(np.float32)
        single = np.where(single > thresholds, np.nextafter(single, np.float32(-np.inf)), single)
        arrays["roots"].append([offset])
        arrays["features"].append(np.where(is_split, features[order], -1))
        arrays["thresholds"].append(np.where(is_split, single[order], 0))
        arrays["children"].append(np.where(is_split, place[left[order]], 0))
        arrays["values"].append(values[order])
        offset += len(order)
    packed = {name: np.concatenate(arrays[name]).astype(kind).tobytes() for name, kind in _TYPES.items()}
    return Trees(**packed, boosted=boosted)
