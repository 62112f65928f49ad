"""Everything that the user has decided about a survey."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.plan.defaults import DEFAULT_PLAN
from engine.plan.plan import Plan
from engine.study.history import NO_HISTORY, Choice, History


@dataclass(frozen=True)
class Decisions:
    plan: Plan = DEFAULT_PLAN
    premises: dict[str, bool] = field(default_factory=dict)
    """The user's answers, by the key of the premise that Heed asked about. They are about this file, not the plan."""
    choices: dict[int, Choice] = field(default_factory=dict)
    """By row of the file, so that they outlast a new mapping or model."""
    keying: dict[int, bool] = field(default_factory=dict)
    """By column: whether the item is reversed, where the user overruled Heed."""
    id_column: str = ""
    """The heading of the column that names people to the vendor, where the user overruled Heed."""
    targets: dict[str, dict[str, int]] = field(default_factory=dict)
    """Good completes wanted, by heading and then by group. The whole survey's is under two empty keys."""
    history: History = NO_HISTORY
    own_columns: tuple[str, ...] = ()
    """The headings of the file's columns that the list of people shows."""

    @property
    def accepted(self) -> frozenset[str]:
        return frozenset(key for key, holds in self.premises.items() if holds)

    def choosing(self, lines: Iterable[int], remove: bool | None) -> Decisions:
        return self._with({line: replace(self.choices.get(line, Choice()), remove=remove) for line in lines})

    def noting(self, lines: Iterable[int], note: str) -> Decisions:
        return self._with({line: replace(self.choices.get(line, Choice()), note=note) for line in lines})

    def _with(self, changed: dict[int, Choice]) -> Decisions:
        return replace(self, choices={line: c for line, c in (self.choices | changed).items() if c != Choice()})
