"""Finding the rating items among a table's columns, and the grids that they form."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats
from engine.base.language import shortened
from engine.base.progress import Progress, part
from engine.mapping.answers import MAX_CATEGORIES, ColumnAnswers, points_of
from engine.mapping.cells import code_text, key_of
from engine.mapping.mapping import Grid
from engine.mapping.scales import known_order, scale_of
from engine.mapping.stems import Stem, span_name
from engine.mapping.words import question_pattern, spaced
from engine.tables.table import Column

MIN_GRID = 3


@dataclass(frozen=True)
class Candidate:
    """A column with few enough different answers to be a rating."""

    position: int
    name: str
    label: str
    stem: Stem | None
    answers: ColumnAnswers
    column: Column

    @cached_property
    def has_rating_labels(self) -> bool:
        labels = list(self.answers.labels)
        return len(labels) > 1 and known_order(labels) is not None

    def named_as(self, pattern: str) -> bool:
        """Whether a short heading has such a word: in a whole sentence it would be the topic, not the kind."""
        words = spaced(self.name)
        short = (
            len(words.split()) <= 4
            and not words.startswith(("i ", "my ", "ich ", "je "))
            and len(words) <= (40 if words.isascii() else 12 + 7 * words.count(" "))
        )
        return short and bool(question_pattern(pattern).search(words))

    @property
    def is_background(self) -> bool:
        asked = question_pattern("background_question").search(spaced(self.label or self.name))
        return not self.has_rating_labels and (bool(asked) or self.named_as("background"))


@dataclass(frozen=True)
class FoundGrid:
    grid: Grid
    members: list[Candidate]

    @cached_property
    def points(self) -> Floats:
        """People × items, NaN for no answer."""
        points = np.stack([points_of(member.column, self.grid.scale) for member in self.members], 1)
        return np.where(points < 0, np.nan, points).astype(np.float32)


def find_grids(candidates: list[Candidate], passable: set[int], progress: Progress) -> list[FoundGrid]:
    """Group by shared headings first, then by standing side by side with the same answers.

    `passable` columns, such as checks and timers, do not break a run of neighbours.
    """
    by_stem: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.stem and not _is_score(candidate):
            by_stem.setdefault(candidate.stem.key, []).append(candidate)
    found: list[FoundGrid] = []
    settled: set[int] = set()
    titles: Counter[str] = Counter()
    for done, members in enumerate(by_stem.values()):
        progress(0.8 * done / len(by_stem))
        if sum(member.is_background for member in members) * 2 > len(members) and not _one_battery(members):
            continue
        parts = _by_scale(members, related=True)
        if max(map(len, parts)) >= MIN_GRID:
            settled.update(member.position for member in members)
            main = max(parts, key=len)
            kept = [part for part in parts if part is main or not any(member.is_background for member in part)]
            # Parts of one question share a name, so that they count as one scale.
            title = _title(main)
            titles[title] += 1
            grids = [_grid(part, title if titles[title] == 1 else f"{title} ({titles[title]})") for part in kept]
            if _is_rating(grids[kept.index(main)]):
                found += filter(_is_rating, grids)
    loose = [c for c in candidates if c.position not in settled and not _is_score(c)]
    leftovers: list[list[Candidate]] = []
    for run in filter(None, map(_without_background, _runs(loose, passable))):
        progress(0.8)
        if len(run) < MIN_GRID:
            leftovers.append(run)
        elif _is_rating(grid := _grid(run, _title(run))):
            found.append(grid)
    found += [grid for run in leftovers if _is_rating(grid := _grid(run, _title(run))) and _belongs(grid, found)]
    return sorted(_without_copies(found, part(progress, 0.8, 1)), key=lambda grid: grid.members[0].position)


def _without_background(run: list[Candidate]) -> list[Candidate]:
    """Deep inside a run of ratings, "state_trust" or "I like my job" is one of them. At its edges, it is not."""
    inner = [index for index, candidate in enumerate(run) if not candidate.is_background]
    if len(inner) * 2 < len(run):
        return []
    return [
        c
        for index, c in enumerate(run)
        if index in inner or (inner[0] < index < inner[-1] and len(spaced(c.name).split()) > 1)
    ]


def _is_score(candidate: Candidate) -> bool:
    numbered_row = candidate.name.strip()[-1:].isdigit() and candidate.stem is not None
    return not candidate.answers.labels and (
        candidate.named_as("timer") or (candidate.named_as("score") and not numbered_row)
    )


def _one_battery(members: list[Candidate]) -> bool:
    """job_1 to job_5 on one scale are ratings about a job, not five background questions."""
    return len(_by_scale(members, related=False)) == 1 and all(member.name.strip()[-1:].isdigit() for member in members)


def _runs(candidates: list[Candidate], passable: set[int]) -> list[list[Candidate]]:
    stretches: list[list[Candidate]] = []
    for candidate in candidates:
        if stretches and passable.issuperset(range(stretches[-1][-1].position + 1, candidate.position)):
            stretches[-1].append(candidate)
        else:
            stretches.append([candidate])
    return [run for stretch in stretches for run in _by_scale(stretch, related=False)]


class _Pool:
    """Columns taken to share a scale."""

    def __init__(self, first: Candidate) -> None:
        self.members: list[Candidate] = []
        self.codes: Counter[float] = Counter()
        self.labels: set[str] = set()
        self.add(first)

    def add(self, candidate: Candidate) -> None:
        self.members.append(candidate)
        self.codes.update(candidate.answers.codes)
        self.labels.update(candidate.answers.labels)

    def accepts(self, candidate: Candidate, related: bool) -> bool:
        answers = candidate.answers
        if self.labels and answers.labels:
            shared = len(self.labels & answers.labels.keys())
            union = sorted(self.labels | answers.labels.keys())
            if shared == len(union) or shared == min(len(self.labels), len(answers.labels)) > 1:
                return True
            overlap = shared >= (0.5 if related else 0.7) * min(len(self.labels), len(answers.labels))
            return len(union) <= MAX_CATEGORIES + 1 and (overlap or (related and known_order(union) is not None))
        if self.labels or answers.labels:
            # On a scale with labelled ends, a column in which nobody chose an end has only numbers.
            labels, codes = (self.labels, answers.codes) if self.labels else (set(answers.labels), dict(self.codes))
            return labels.issuperset(map(code_text, codes))
        if answers.is_slider or self.members[0].answers.is_slider:
            return related and min(max(answers.codes), max(self.codes)) > MAX_CATEGORIES
        mine, theirs = _usual(self.codes), _usual(answers.codes)
        if any(
            min(a) < 0 <= min(b) and max(b) > max(4, max(map(abs, a)) + 1) for a, b in ((mine, theirs), (theirs, mine))
        ):
            return False  # One is centred on zero, and the other counts from one.
        spans = [max(codes) - min(codes) for codes in (mine, theirs, mine | theirs)]
        if spans[2] > max(spans[:2]) + 2 and (not related or answers.total >= 30):
            return False
        piled = 40 if related else 12
        return not (_stops_short(mine, theirs, piled, related) or _stops_short(theirs, mine, piled, related))


def _usual(codes: dict[float, int]) -> dict[float, int]:
    """Without what may be an opt-out or a slip: a code far from the rest that few people have."""
    total = sum(codes.values())
    usual = {code: n for code, n in codes.items() if n > 0.1 * total or code - 1 in codes or code + 1 in codes}
    return usual or codes


def _stops_short(short: dict[float, int], long: dict[float, int], piled: int, related: bool) -> bool:
    """Whether answers pile up at an end of `short` that `long` goes well past, so that the end is the scale's own."""
    for sign in (1, -1):
        end = max(short, key=lambda code: sign * code)
        beyond = [n for code, n in long.items() if sign * code > sign * end]
        gives_way = len(beyond) > related and sum(beyond) >= max(3, 0.04 * sum(long.values()))
        if (
            gives_way
            and short[end] >= max(piled, 0.08 * sum(short.values()))
            and (len(beyond) > 1 or short[end] >= 3 * piled)
        ):
            return True
    return False


def _by_scale(candidates: list[Candidate], related: bool) -> list[list[Candidate]]:
    """Related columns may join any earlier part; unrelated ones only their neighbour's."""
    pools: list[_Pool] = []
    for candidate in candidates:
        pool = next((pool for pool in (pools if related else pools[-1:]) if pool.accepts(candidate, related)), None)
        if pool is None:
            pools.append(_Pool(candidate))
        else:
            pool.add(candidate)
    return [pool.members for pool in pools]


def _title(members: list[Candidate]) -> str:
    stems = {member.stem.title if member.stem else None for member in members}
    if len(stems) == 1 and members[0].stem:
        return shortened(members[0].stem.title, 80)
    return span_name([member.name for member in members])


def _grid(members: list[Candidate], title: str) -> FoundGrid:
    # Ordering unknown labels is costly, and pointless for columns that will not make a grid.
    columns = [member.column for member in members] if len(members) >= MIN_GRID else []
    scale, doubt = scale_of([member.answers for member in members], columns)
    return FoundGrid(Grid(title, scale, doubt), members)


def _is_rating(found: FoundGrid) -> bool:
    members, size = found.members, len(found.grid.scale.points)
    seen = {answer for member in members for answer in (*member.answers.codes, *member.answers.labels)}
    if size < 3 or (len(seen) < 3 and not any(member.answers.declared for member in members)):
        return False  # Ticked boxes, yes or no.
    if (
        all(len(member.answers.codes) + len(member.answers.labels) == 1 for member in members)
        and members[0].answers.total > 1
    ):
        return False  # Each box has its own code or word.
    if _lists_choices(found.grid.scale.points):
        return False
    if size > MAX_CATEGORIES + 1 and not (members[0].answers.is_slider and members[0].stem and 100 in seen):
        return False
    rows = found.points[np.count_nonzero(~np.isnan(found.points), 1) >= min(3, max(2, len(members)))]
    if len(rows) < 10:
        return not members[0].named_as("ranking")
    repeats = (np.diff(np.sort(rows, 1), axis=1) == 0).any(1)
    if len(members) >= MIN_GRID and repeats.mean() < 0.05:
        return size > MAX_CATEGORIES + 1  # A ranking or a display order: nobody uses a number twice.
    return len(members) < 2 or np.unique(np.nansum(rows, 1), return_counts=True)[1].max() < 0.95 * len(rows)


def _lists_choices(points: tuple[str, ...]) -> bool:
    """Whether cells such as "Red,Blue" or "1,3" name several of the other answers. The second passes for 1.3."""
    lists = [parts for point in points if len(parts := re.split(r" *[,;.|] *", point)) > 1]
    halves = all(re.fullmatch(r"-?\d+(\.5)?", point) for point in points)
    return not halves and any(set(parts) <= set(points) for parts in lists)


def _belongs(small: FoundGrid, grids: list[FoundGrid]) -> bool:
    """One or two columns count if they use a grid's scale and, where that is only numbers, go with its answers."""
    scale = small.grid.scale
    if not scale.numbered:
        labels = set(map(key_of, scale.points))
        return any(labels <= set(map(key_of, grid.grid.scale.points)) for grid in grids) or (
            len(labels) > 3 and bool(grids) and all(member.has_rating_labels for member in small.members)
        )
    alike = [grid.points for grid in grids if grid.grid.scale.points == scale.points]
    if not alike:
        return False
    others = _standardised(np.hstack(alike)[:, :200])
    strongest = np.abs(_standardised(small.points).T @ others).max(1)
    return bool((strongest > max(0.3, 4 / np.sqrt(len(others)))).all())


def _standardised(points: Floats) -> Floats:
    answered = ~np.isnan(points)
    centred = np.nan_to_num(points - np.nansum(points, 0) / np.maximum(answered.sum(0), 1))
    return centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-9)


def _without_copies(grids: list[FoundGrid], progress: Progress) -> list[FoundGrid]:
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
        if len(given) < 30 or np.bincount(given).max() > 0.8 * len(given):
            continue  # Too alike by nature to tell.
        if np.where(points < 0, -1, points - given.min()).tobytes() in seen:
            copies.add(position)
        seen.update(
            np.where(points < 0, -1, turned).tobytes() for turned in (points - given.min(), given.max() - points)
        )
    kept = [FoundGrid(grid.grid, [m for m in grid.members if m.position not in copies]) for grid in grids]
    return [grid for grid in kept if grid.members]
