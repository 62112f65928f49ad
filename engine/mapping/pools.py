"""Which columns share a scale."""

from collections import Counter

from engine.mapping.answers import MAX_CATEGORIES, ColumnAnswers
from engine.mapping.candidates import Candidate
from engine.mapping.cells import code_text
from engine.mapping.kinds import AnswerKind, kind_of
from engine.mapping.label_scales import known_order
from engine.mapping.mapping import MAX_POINTS

_MANY_PEOPLE = 50
# So many columns have shown the whole of their scale.
_LONG_RUN = 5


def side_by_side(candidates: list[Candidate]) -> list[list[Candidate]]:
    """Runs of neighbours."""
    pools: list[_Pool] = []
    for candidate in candidates:
        if pools and pools[-1].accepts(candidate, related=False):
            pools[-1].add(candidate)
        else:
            pools.append(_Pool(candidate))
    return [pool.members for pool in pools]


def by_scale(candidates: list[Candidate], related: bool) -> list[list[Candidate]]:
    """Wherever they stand, the largest group first. Columns `related` by their headings may differ a little more."""
    pools: list[_Pool] = []
    # The columns that show most of their scale start the pools, and the others join the one that they fit best.
    for candidate in sorted(candidates, key=lambda each: -len(each.answers.given)):
        if willing := [pool for pool in pools if pool.accepts(candidate, related)]:
            min(willing, key=lambda pool: len(candidate.answers.given - {*pool.codes, *pool.labels})).add(candidate)
        else:
            pools.append(_Pool(candidate))
    groups = [sorted(pool.members, key=lambda member: member.position) for pool in pools]
    return sorted(groups, key=len, reverse=True)


class _Pool:
    """Columns taken to share a scale."""

    def __init__(self, first: Candidate) -> None:
        self.members: list[Candidate] = []
        self.codes: Counter[float] = Counter()
        self.labels: Counter[str] = Counter()
        self.add(first)

    def add(self, candidate: Candidate) -> None:
        self.members.append(candidate)
        self.codes.update(candidate.answers.codes)
        self.labels.update(candidate.answers.offered)

    def accepts(self, candidate: Candidate, related: bool) -> bool:
        answers, last = candidate.answers, self.members[-1].answers
        if self.labels and answers.labels:
            # Many people who all said yes or no were offered nothing between.
            plain = [each.kind == AnswerKind.YES_OR_NO and each.total >= _MANY_PEOPLE for each in (answers, last)]
            if (
                (plain[0] != plain[1] and not related)
                or _lacks_common(answers.offered, self.labels)
                or _lacks_common(self.labels, answers.offered)
            ):
                return False
            return _same_labels(set(self.labels), set(answers.offered), related)
        if self.labels or answers.labels:
            # On a scale with labelled ends, a column in which nobody chose an end has only numbers.
            labels, codes = (
                (set(self.labels), answers.codes) if self.labels else (set(answers.offered), dict(self.codes))
            )
            return len(labels.intersection(map(code_text, codes))) >= max(len(codes) - 1, min(2, len(codes)))
        if answers.declared and last.declared:
            return _same_codebook(answers, last)
        if not related and candidate.column.codebook and (len(answers.declared) > 1) != (len(last.declared) > 1):
            return False
        if answers.is_slider or self.members[0].answers.is_slider:
            both = related or (answers.is_slider and last.is_slider and max(*answers.codes, *self.codes) <= MAX_POINTS)
            return both and min(max(answers.codes), max(self.codes)) > (MAX_CATEGORIES if related else MAX_POINTS / 2)
        return _same_range(_usual(self.codes), _usual(answers.codes), related, answers.total)


def _lacks_common(counts: dict[str, int], other: dict[str, int]) -> bool:
    """Whether many people chose both ends of `other`, and yet none of them two or more of its common answers."""
    lacking = [count for label, count in other.items() if label not in counts and count > 0.08 * sum(other.values())]
    if len(lacking) < 2 or sum(counts.values()) < _MANY_PEOPLE or not (order := known_order(sorted(other))):
        return False
    return min(counts.get(order[0], 0), counts.get(order[-1], 0)) >= 3


def _same_labels(mine: set[str], theirs: set[str], related: bool) -> bool:
    shared, fewest, union = len(mine & theirs), min(len(mine), len(theirs)), sorted(mine | theirs)
    kinds = {kind_of(tuple(sorted(labels))) for labels in (mine, theirs)}
    if mine == theirs or (shared == fewest > 1 and AnswerKind.YES_OR_NO not in kinds):
        return True
    if AnswerKind.YES_OR_NO in kinds and kind_of(tuple(union)) not in (AnswerKind.RATING, AnswerKind.YES_OR_NO):
        return False
    if AnswerKind.RATING in kinds and known_order(sorted(mine)) and known_order(sorted(theirs)):
        # Each is a scale. They are one only if no two of their labels compete for a place on it.
        return known_order(union) is not None and (
            2 * shared >= fewest or (related and kinds == {AnswerKind.RATING} and len(union) <= 7)
        )
    if len(union) > MAX_CATEGORIES + 1:
        return shared >= 0.7 * fewest > 2
    return shared >= (0.5 if related else 0.7) * fewest


def _same_codebook(one: ColumnAnswers, other: ColumnAnswers) -> bool:
    """The same codes, and the same words unless both are ratings, whose ends may be worded for each question."""
    return one.worded == other.worded or (
        one.kind == other.kind == AnswerKind.RATING
        and (min(one.declared), max(one.declared)) == (min(other.declared), max(other.declared))
    )


def _same_range(mine: dict[float, int], theirs: dict[float, int], related: bool, people: int) -> bool:
    pairs = ((mine, theirs), (theirs, mine))
    if any(min(a) < 0 <= min(b) and max(b) > max(4, max(map(abs, a)) + 1) for a, b in pairs):
        return False  # One is centred on zero, and the other counts from one.
    spans = [max(codes) - min(codes) for codes in (mine, theirs, mine | theirs)]
    if spans[2] > max(spans[:2]) + 2 and (not related or people >= 30):
        return False
    if any(_is_yes_or_no(a) and len(b) > 3 for a, b in pairs):
        return False
    if not related and _outgrows(theirs, mine):
        return False
    return not any(_stops_short(a, b, 40 if related else 12, related) for a, b in pairs)


def _outgrows(column: dict[float, int], run: dict[float, int]) -> bool:
    """Whether many go well past a top that a long run of columns never passed, however few of those reached it."""
    beyond = [count for code, count in column.items() if code > max(run)]
    people = sum(column.values())
    return sum(run.values()) >= _LONG_RUN * max(people, _MANY_PEOPLE) and len(beyond) > 1 and sum(beyond) > people / 5


def _is_yes_or_no(codes: dict[float, int]) -> bool:
    """Two low codes, both common, are not the foot of a longer scale."""
    common = {code: count for code, count in codes.items() if count > 0.01 * sum(codes.values())}
    return (
        len(common) == 2
        and max(common) <= 2
        and min(common.values()) >= max(12, min(max(common.values()) / 3, _MANY_PEOPLE))
    )


def _usual(codes: dict[float, int]) -> dict[float, int]:
    """Without what may be an opt-out or a slip: a code far from the rest that few people have."""
    total = sum(codes.values())
    usual = {code: n for code, n in codes.items() if n > 0.1 * total or code - 1 in codes or code + 1 in codes}
    return usual or codes


def _stops_short(short: dict[float, int], long: dict[float, int], piled: int, related: bool) -> bool:
    """Whether answers pile up at an end of `short` that `long` goes well past, so that the end is the scale's own."""
    if list(short) == [max(long, key=long.__getitem__)]:
        return False  # Everybody gave what is the commonest answer next door, too.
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
