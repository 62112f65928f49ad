"""The changes that a user can make to a mapping."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from engine.base.errors import UnusableMapping
from engine.base.language import _, shortened
from engine.mapping.answers import answers_in, as_points, off_scale, point_key
from engine.mapping.cells import code_text, key_of, number_of
from engine.mapping.checks_right import right_answers
from engine.mapping.doubts import Doubt, DoubtKey, Doubts
from engine.mapping.mapping import MAX_POINTS, SINGLE_ROLES, Cause, Grid, Mapping, Role, RowRule, Scale
from engine.mapping.scales import scale_of
from engine.mapping.sliders import even_points, slider_scale
from engine.mapping.stems import span_name
from engine.mapping.words import means_no_answer
from engine.tables.table import Column

_TIME_RIVALS = {Role.DURATION: (Role.START, Role.END), Role.START: (Role.DURATION,), Role.END: (Role.DURATION,)}


def with_role(mapping: Mapping, positions: list[int], role: Role, columns: list[Column]) -> Mapping:
    """`columns` are the table's, or a sample of them. New items form a grid of their own."""
    if role == Role.ITEM:
        new = [position for position in positions if mapping.fields[position].role != Role.ITEM]
        return with_new_grid(mapping, new, columns) if new else mapping
    changed = {}
    if role in SINGLE_ROLES:
        positions = positions[:1]
        displaced = [p for rival in (role, *_TIME_RIVALS.get(role, ())) for p in mapping.columns(rival)]
        changed = {p: replace(mapping.fields[p], role=Role.OTHER, right=(), doubt=()) for p in displaced}
    for position in positions:
        field = mapping.fields[position]
        scored = role in (Role.CHECK, Role.LABEL)
        right, doubt = right_answers(mapping.headings, columns, position) if scored else ((), ())
        changed[position] = replace(field, role=role, grid=None, right=right, doubt=doubt)
    return replace(mapping.with_fields(changed), checks_confirmed=mapping.checks_confirmed and role != Role.CHECK)


def as_ratings(mapping: Mapping, positions: list[int], columns: list[Column]) -> Mapping:
    """With any others that their doubt names. They join a neighbouring grid that has all their answers."""
    doubts = [doubt for position in positions for doubt in mapping.fields[position].doubt if isinstance(doubt, Doubt)]
    named = {name for doubt in doubts if doubt.key == DoubtKey.NOT_TAKEN_AS_RATINGS for name in doubt.values}
    others = [p for p in mapping.columns(Role.OTHER) if p > positions[0] and mapping.fields[p].name in named]
    positions = sorted({*positions, *others})
    for neighbour in (positions[0] - 1, positions[-1] + 1):
        if not others and neighbour in mapping.columns(Role.ITEM):
            scale = mapping.grid_of(neighbour).scale
            if not any(off_scale(columns[position], scale) for position in positions):
                return with_grid_of(mapping, positions, mapping.fields[neighbour].grid or 0)
    return with_new_grid(mapping, positions, columns)


def with_new_grid(mapping: Mapping, positions: list[int], columns: list[Column]) -> Mapping:
    names, chosen = [mapping.fields[position].name for position in positions], [columns[p] for p in positions]
    grid = Grid(span_name(names), *_scale_for(names, chosen))
    return with_grid_of(replace(mapping, grids=(*mapping.grids, grid)), positions, len(mapping.grids))


def _scale_for(names: list[str], columns: list[Column]) -> tuple[Scale, Doubts]:
    if slider := slider_scale(columns):
        return slider, ()
    answers = []
    for name, column in zip(names, columns, strict=True):
        if (found := answers_in(column)) is None:
            message = _("“{column}” cannot be a rating item: it is empty, or has too many different answers.")
            raise UnusableMapping(message.format(column=shortened(name)))
        answers.append(found)
    return scale_of(answers, columns)


def with_grid_of(mapping: Mapping, positions: list[int], grid: int) -> Mapping:
    return mapping.with_fields(
        {p: replace(mapping.fields[p], role=Role.ITEM, grid=grid, right=(), doubt=()) for p in positions}
    )


def with_right(mapping: Mapping, position: int, right: tuple[str, ...]) -> Mapping:
    return mapping.with_fields({position: replace(mapping.fields[position], right=right, doubt=())})


def with_points(mapping: Mapping, grid: int, points: list[str], others: list[str]) -> Mapping:
    """The user has seen these answers, so nothing about the scale is doubtful any more."""
    if len(points) < 2:
        raise UnusableMapping(
            _("A scale needs at least two answers. To drop these items, change their use under Columns.")
        )
    if len(points) > MAX_POINTS:
        raise UnusableMapping(_("A scale can have at most {n} answers.").format(n=MAX_POINTS))
    old = mapping.grids[grid]
    synonyms = {
        wording: point for wording, point in old.scale.synonyms.items() if point in points and wording not in points
    }
    missing = (*others, *(wording for wording in old.scale.synonyms if wording not in (*synonyms, *points)))
    return mapping.with_grid(
        grid, Grid(old.name, replace(old.scale, points=tuple(points), missing=missing, synonyms=synonyms))
    )


def with_range(mapping: Mapping, grid: int, low: int, high: int) -> Mapping:
    """Move the ends of a numbered scale, keeping any gaps between its codes."""
    scale = mapping.grids[grid].scale
    if scale.continuous and low < high:
        return with_points(mapping, grid, list(even_points(low, high, len(scale.points) - 1)), [])
    codes = scale_codes(scale)
    kept = {code for code in codes if low <= code <= high}
    kept |= {code for code in range(low, high + 1) if not min(codes) <= code <= max(codes)}
    points = [code_text(code) for code in sorted(kept, reverse=codes[0] > codes[-1])]
    return with_points(mapping, grid, points, [text for text in (*scale.missing, *scale.points) if text not in points])


def scale_codes(scale: Scale) -> list[float]:
    """Empty unless every point is a number."""
    codes = [code for point in scale.points if (code := number_of(key_of(point))) is not None]
    return codes if scale.numbered and len(codes) == len(scale.points) else []


def answer_counts(scale: Scale, columns: list[Column]) -> list[tuple[str, str, int]]:
    """The scale's points, then its columns' other cells: each as the mapping holds it, as shown, and its count."""
    counts: Counter[str] = Counter()
    shown: dict[str, str] = {}
    twins = {point_key(wording, False): point_key(point, False) for wording, point in scale.synonyms.items()}
    for column in columns:
        labels = column.codebook.value_labels if column.codebook else {}
        for text, count in as_points(column, scale).used(2 * MAX_POINTS).items():
            if (twin := twins.get(key_of(text))) is not None:
                counts[twin] += count
            elif text.strip():
                counts[key := point_key(text, scale.numbered)] += count
                worded = f"{text} {labels[text]}" if text in labels else text.strip()
                shown[key] = (
                    max(shown.get(key, ""), worded, key=len)
                    if number_of(key_of(worded)) is None
                    else shown.get(key, key)
                )
    points = {point_key(point, scale.numbered): point for point in scale.points}
    others = {
        key: key if scale.numbered and not means_no_answer(key) else shown[key]
        for key, _n in counts.most_common()
        if key not in points
    }
    return [(text, shown.get(key, text), counts[key]) for key, text in (points | others).items()]


def with_rule(rules: tuple[RowRule, ...], column: int, value: str) -> tuple[RowRule, ...]:
    rule = RowRule(column, Cause.CHOSEN, (value,))
    return rules if rule in rules else (*rules, rule)


def with_rules_ticked(mapping: Mapping, ticked: set[int]) -> Mapping:
    """Ticking or unticking a rule answers any question about it."""
    rules = tuple(replace(rule, enabled=index in ticked) for index, rule in enumerate(mapping.rules))
    answered = {new.column for old, new in zip(mapping.rules, rules, strict=True) if old != new}
    return replace(without_doubts(mapping, answered), rules=rules)


def without_doubts(mapping: Mapping, positions: Iterable[int]) -> Mapping:
    return mapping.with_fields({position: replace(mapping.fields[position], doubt=()) for position in positions})
