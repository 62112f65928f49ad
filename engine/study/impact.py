"""What removing people does to the scales, and whom it falls on."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.language import _, figure, percent
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import slices
from engine.features.keying import infer_reversed, keyed_answers, scale_items
from engine.features.moments import moments, summed
from engine.features.runs import tally
from engine.mapping.cells import key_of, number_of
from engine.mapping.mapping import Role
from engine.mapping.words import question_pattern, spaced
from engine.reports.figures import Figures
from engine.study.decisions import Decisions, Outcome
from engine.study.screening import Screening

_MOST_GROUPS = 20
_BANDS = 5
_CHUNK_PEOPLE = 10_000


@dataclass(frozen=True, eq=False)
class ScaleFigures:
    """One value per scale, for one set of people."""

    alpha: Floats
    mean: Floats
    sd: Floats
    correlations: Floats


class Scales:
    """Each grid of two or more items as a scale, keyed once so that any set of people can then be measured quickly."""

    def __init__(self, screening: Screening, reverse: Flags, progress: Progress = unwatched) -> None:
        survey = screening.survey
        self.reverse = reverse
        self.items = [items for items in scale_items(survey) if len(items) > 1]
        grids = [screening.grid_of(items[0]) for items in self.items]
        self.names = [grid.name for grid in grids]
        self._answers, self._scores = [], np.empty((len(self.items), len(survey)), np.float32)
        self._lowest = np.ones(len(grids))
        for number, (items, grid) in enumerate(zip(self.items, grids, strict=True)):
            progress(0.5 * number / len(grids))
            self._answers.append(answers := keyed_answers(survey.items(items), reverse[items]))
            count = tally(answers.T >= 0)
            means = np.maximum(answers, 0).sum(1, np.int32) / np.maximum(count, 1)
            self._scores[number] = np.where(count * 2 >= len(items), means, np.nan)
            # Means are in the file's own codes where those are evenly spaced, and else count from 1.
            codes = [number_of(key_of(point)) or 0 for point in grid.scale.points]
            if grid.scale.numbered and set(np.diff(codes)) == {1}:
                self._lowest[number] = codes[0]
        self.before = self.figures(np.ones(len(survey), bool), part(progress, 0.5, 1))

    def figures(self, people: Flags, progress: Progress = unwatched) -> ScaleFigures:
        """A person's score is the mean of their answers if they gave half; alpha is from pairwise covariances."""
        alphas: list[float] = []
        chosen = np.flatnonzero(people)
        for answers in self._answers:
            progress(len(alphas) / len(self._answers))
            covariance, size = moments(answers.T.take(chosen, 1).T).covariance, answers.shape[1]
            total = covariance.sum()
            alphas.append(size / (size - 1) * (1 - np.trace(covariance) / total) if total > 1e-9 else np.nan)
        chunks = (self._scores.take(chosen[some], 1).T.astype(float) for some in slices(len(chosen), _CHUNK_PEOPLE))
        scores = summed((np.fmax(chunk, 0), ~np.isnan(chunk)) for chunk in chunks)
        sd = np.sqrt(np.maximum(scores.covariance.diagonal(), 0))
        return ScaleFigures(np.array(alphas), scores.mean + self._lowest, sd, scores.correlation)

    def table(self, after: ScaleFigures) -> Figures:
        rows = [
            [
                name,
                str(len(self.items[number])),
                *(
                    _change(getattr(self.before, kind)[number], getattr(after, kind)[number])
                    for kind in ("alpha", "mean", "sd")
                ),
            ]
            for number, name in enumerate(self.names)
        ]
        return Figures([_("Scale"), _("Items"), _("Reliability (alpha)"), _("Mean"), _("SD")], rows)

    def correlation_table(self, after: ScaleFigures, most: int) -> Figures:
        """The pairs of scales whose correlation changes most."""
        first, second = np.triu_indices(len(self.names), 1)
        was, now = self.before.correlations[first, second], after.correlations[first, second]
        rows = [
            [
                self.names[first[pair]],
                self.names[second[pair]],
                _change(was[pair], now[pair]),
                figure(now[pair] - was[pair], 3),
            ]
            for pair in np.argsort(-np.nan_to_num(np.abs(now - was), nan=-1), kind="stable")[:most]
        ]
        return Figures([_("Scale"), _("With scale"), _("Correlation"), _("Change")], rows, text_columns=2)


def _change(before: float, after: float) -> str:
    return f"{figure(before)} → {figure(after)}"


def reversed_items(screening: Screening, decisions: Decisions) -> Flags:
    inferred = infer_reversed(screening.survey)
    positions = screening.mapping.columns(Role.ITEM)
    return np.array(
        [decisions.keying.get(position, bool(guess)) for position, guess in zip(positions, inferred, strict=True)]
    )


@dataclass(frozen=True, eq=False)
class Groups:
    """The people, divided by one column."""

    title: str
    names: list[str]
    members: Ints

    def table(self, outcome: Outcome) -> Figures:
        """A group is marked where its rate differs from everyone else's at about the 1% level."""
        sizes = np.bincount(self.members, minlength=len(self.names))
        removed = np.bincount(self.members[outcome.removed], minlength=len(self.names))
        overall, others = outcome.removed.mean(), np.maximum(len(self.members) - sizes, 1)
        gaps = removed / sizes - (removed.sum() - removed) / others
        clear = np.abs(gaps) > 2.58 * np.sqrt(overall * (1 - overall) * (1 / sizes + 1 / others)) + 0.5 / sizes
        rows = [
            [
                name,
                (_("▲ higher") if gap > 0 else _("▼ lower")) if differs else "",
                f"{size:,}",
                f"{count:,}",
                percent(count / size),
            ]
            for name, size, count, gap, differs in zip(
                self.names, sizes, removed, gaps, clear & (len(sizes) > 1), strict=True
            )
        ]
        return Figures([self.title, _("Against the rest"), _("People"), _("Removed"), _("Share")], rows, text_columns=2)


def likely_grouping(screening: Screening) -> int:
    """The device if there is one, or else the first column about the person, such as gender or age."""
    table, mapping = screening.table, screening.mapping
    background = (
        p for p in mapping.columns(Role.OTHER) if question_pattern("background").match(spaced(table.names[p]))
    )
    return next(iter(mapping.columns(Role.DEVICE)), next(background, len(table.columns) - 1))


def groups_by(screening: Screening, position: int) -> Groups:
    """Many different numbers, such as ages, are cut into bands; rare texts are pooled."""
    column = screening.table.columns[position].take(screening.records)
    title = screening.table.names[position]
    used = np.flatnonzero(column.counts)
    labels = column.codebook.value_labels if column.codebook else {}
    names = np.full(len(column.texts), "", object)
    names[used] = [labels.get(column.texts[code], column.texts[code]).strip() for code in used.tolist()]
    numbers = np.full(len(names), np.nan)
    numbers[used] = [np.nan if (number := number_of(key_of(name))) is None else number for name in names[used]]
    numeric = ~np.isnan(numbers)
    order = np.where(numeric, numbers, np.inf)
    if position == screening.mapping.column(Role.DEVICE) and screening.survey.devices is not None:
        kinds = {"pc": _("PC"), "smartphone": _("Smartphone"), "tablet": _("Tablet"), "": ""}
        names[column.codes] = [kinds[device] for device in screening.survey.devices.tolist()]
    elif len(used) > _MOST_GROUPS and column.counts[numeric].sum() > 0.5 * column.counts[names != ""].sum():
        cuts = np.nanquantile(numbers[column.codes], np.arange(1, _BANDS) / _BANDS)
        bands = np.where(numeric, np.searchsorted(cuts, numbers), -1)
        names[~numeric & (names != "")] = _("(other)")
        for band in set(bands.tolist()) - {-1}:
            inside = numbers[bands == band]
            first, last = f"{inside.min():g}", f"{inside.max():g}"
            names[bands == band] = first if first == last else _("{first} to {last}").format(first=first, last=last)
    elif len(used) > _MOST_GROUPS:
        rare = np.argsort(-column.counts, kind="stable")[_MOST_GROUPS - 1 :]
        names[rare] = names[column.counts == 1] = _("(other)")
    names[names == ""] = _("(blank)")
    ordered = list(dict.fromkeys(names[sorted(used.tolist(), key=lambda code: (order[code], -column.counts[code]))]))
    index = {name: number for number, name in enumerate(ordered)}
    return Groups(title, ordered, np.array([index.get(name, 0) for name in names])[column.codes])
