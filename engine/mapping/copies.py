"""Recoded copies of items, which analysts append to a file."""

import numpy as np

from engine.base.progress import Progress
from engine.mapping.candidates import FoundGrid


def without_copies(grids: list[FoundGrid], progress: Progress) -> list[FoundGrid]:
    """Drop columns that repeat an earlier one exactly, or reversed: analysts append recoded items."""
    owners = sorted(
        (m.position, number, index) for number, grid in enumerate(grids) for index, m in enumerate(grid.members)
    )
    seen: set[bytes] = set()
    copies = set()
    for done, (position, number, index) in enumerate(owners):
        progress(done / len(owners))
        points = np.nan_to_num(grids[number].points[:, index], nan=-1).astype(np.int8)
        given = points[points >= 0]
        if len(given) < 30 or len(given) - np.bincount(given).max() < max(15, 0.2 * len(given)):
            continue  # Too alike by nature to tell.
        if np.where(points < 0, -1, points - given.min()).tobytes() in seen:
            copies.add(position)
        seen.update(
            np.where(points < 0, -1, turned).tobytes() for turned in (points - given.min(), given.max() - points)
        )
    kept = [FoundGrid(grid.grid, [m for m in grid.members if m.position not in copies]) for grid in grids]
    return [grid for grid in kept if grid.members]
