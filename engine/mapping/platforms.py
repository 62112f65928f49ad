"""Platform profiles: data in resources/platforms, applied by one mechanism."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property

import msgspec

from engine.mapping.cells import among, key_of
from engine.mapping.mapping import Cause, Role, RowRule
from engine.tables.table import Column, Table
from resources import FOLDER

_TOTALS_ROWS = 8
_IMPORT_ID = re.compile(r"""ImportId['"]\s*:\s*['"]([^'"]*)""", re.IGNORECASE)


@dataclass(frozen=True)
class RuleTemplate:
    cause: Cause
    column: tuple[str, ...] = ()
    """Patterns of headings; with none, the first column."""
    leave_out: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class Profile:
    name: str
    signature: tuple[str, ...] = ()
    signature_needs: int = 0
    columns: dict[Role, tuple[str, ...]] = field(default_factory=dict)
    rows: tuple[RuleTemplate, ...] = ()
    missing: tuple[str, ...] = ()
    devices: dict[str, str] = field(default_factory=dict)
    cumulative_page_times: bool = False
    first_column_is_id: bool = False


@cache
def profiles() -> dict[str, Profile]:
    """By platform name; the general profile has the empty name."""
    paths = sorted((FOLDER / "platforms").glob("*.toml"))
    loaded = [msgspec.convert(tomllib.loads(path.read_text("utf-8")), Profile) for path in paths]
    return {profile.name: profile for profile in loaded}


class Layout:
    """A table's headings, and what the profiles make of them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.import_ids = [
            next((found[1] for row in table.header if (found := _IMPORT_ID.search(row[position]))), "")
            for position in range(len(table.columns))
        ]
        # A question's wording may happen to be "Status" or "Name", so it counts only where the name says nothing.
        self._keys = [
            {
                _squashed(text)
                for text in (name, import_id, label if _wording_counts(name, label) else "")
                if 0 < len(text) < 200
            }
            for name, label, import_id in zip(table.names, table.labels, self.import_ids, strict=True)
        ]

    def matching(self, patterns: tuple[str, ...]) -> list[int]:
        """The columns with such a heading: those of the first pattern first."""
        if not patterns:
            return []
        any_of = re.compile("|".join(f"(?:{pattern})" for pattern in patterns))
        hits = [position for position, keys in enumerate(self._keys) if any(map(any_of.fullmatch, keys))]
        return sorted(hits, key=lambda position: _first_match(patterns, self._keys[position]))

    @cached_property
    def platform(self) -> Profile:
        def marks(profile: Profile) -> int:
            keys = [key for position in self.matching(profile.signature) for key in self._keys[position]]
            found = sum(any(re.fullmatch(pattern, key) for key in keys) for pattern in profile.signature)
            return found if found >= profile.signature_needs else -1

        if any(self.import_ids):
            return profiles()["Qualtrics"]
        return max(profiles().values(), key=marks)

    def candidates(self, role: Role) -> list[int]:
        return self.matching(self.platform.columns.get(role, ()) + profiles()[""].columns.get(role, ()))

    def row_rules(self) -> tuple[RowRule, ...]:
        """Rules list every value the platform uses, so that they also hold for next week's export."""
        rules: dict[tuple[int, Cause, bool], RowRule] = {}
        for template in (*profiles()[""].rows, *self.platform.rows):
            if self.matching(template.unless):
                continue
            for position in self.matching(template.column) if template.column else [0]:
                keep = bool(template.keep)
                values = template.keep or template.leave_out
                column = self.table.columns[position]
                if not template.column and not _only_at_the_foot(column, values):
                    continue
                found = among(column, values)
                # A rule that would leave nobody has met a column that means something else.
                if found.any() if keep else not found.all():
                    earlier = rules.get((position, template.cause, keep))
                    merged = tuple(dict.fromkeys((*earlier.values, *values))) if earlier else values
                    rules[position, template.cause, keep] = RowRule(position, template.cause, merged, keep)
        return tuple(sorted(rules.values(), key=lambda rule: list(Cause).index(rule.cause)))


def _only_at_the_foot(column: Column, values: tuple[str, ...]) -> bool:
    """Totals stand at the foot of a sheet. Higher up, a word such as "average" is an answer."""
    return bool(
        among(column.take(slice(-_TOTALS_ROWS, None)), values).any()
        and not among(column.take(slice(-_TOTALS_ROWS)), values).any()
    )


def _wording_counts(name: str, label: str) -> bool:
    return bool(re.fullmatch(r"v(ar)?\d+", name.strip(), re.IGNORECASE)) or len(label.split()) > 1


def _squashed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", key_of(heading))


def _first_match(patterns: tuple[str, ...], keys: set[str]) -> int:
    return next(rank for rank, pattern in enumerate(patterns) if any(re.fullmatch(pattern, key) for key in keys))
