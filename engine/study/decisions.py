"""Who is removed: a threshold, the attention checks if wanted, and the user's own choices, which outrank both."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.base.language import _, ngettext
from engine.detector.model import Level
from engine.reports.detector.trade_off import trade_off
from engine.study.screening import Screening


@dataclass(frozen=True)
class Choice:
    remove: bool | None = None
    """None leaves the person to the threshold, and only holds a note."""
    note: str = ""


@dataclass(frozen=True)
class Decisions:
    cut: Level | float = Level.MODERATE
    """A named level, whose threshold depends on the model, or a probability."""
    remove_failers: bool = False
    choices: dict[int, Choice] = field(default_factory=dict)
    """By row of the file, so that they outlast a new mapping or model."""
    keying: dict[int, bool] = field(default_factory=dict)
    """By column: whether the item is reversed, where the user overruled Heed."""

    def threshold(self, screening: Screening) -> float:
        return screening.scores.threshold(self.cut) if isinstance(self.cut, Level) else self.cut

    def choosing(self, lines: Iterable[int], remove: bool | None) -> Decisions:
        return self._with({line: replace(self.choices.get(line, Choice()), remove=remove) for line in lines})

    def noting(self, lines: Iterable[int], note: str) -> Decisions:
        return self._with({line: replace(self.choices.get(line, Choice()), note=note) for line in lines})

    def _with(self, changed: dict[int, Choice]) -> Decisions:
        return replace(self, choices={line: c for line, c in (self.choices | changed).items() if c != Choice()})


@dataclass(frozen=True, eq=False)
class Outcome:
    """Decisions applied to a screening; each array has one value per person."""

    screening: Screening
    decisions: Decisions
    threshold: float
    flagged: Flags
    """At or above the threshold."""
    by_hand: Flags
    removed: Flags

    def headline(self) -> str:
        flagged = int(self.flagged.sum())
        text = ngettext("{n:,} of {people:,} looks inattentive", "{n:,} of {people:,} look inattentive", flagged)
        return text.format(n=flagged, people=len(self.flagged))

    def trade_off(self) -> str:
        """What this setting costs and catches, from the model's own validation."""
        return trade_off(self.screening.scores, self.threshold)

    def choice(self, person: int) -> Choice:
        return self.decisions.choices.get(int(self.screening.lines[person]), Choice())

    def verdict(self, person: int) -> str:
        if self.by_hand[person]:
            return _("Removed by hand") if self.removed[person] else _("Kept by hand")
        return _("Removed") if self.removed[person] else _("Kept")

    def explanations(self, people: Ints) -> list[str]:
        """Each person's reasons as one line."""
        lines = {person: "; ".join(own) for person, own in self.reason_texts(people).items()}
        return [lines.get(person, "") for person in people.tolist()]

    def reason_texts(self, people: Ints) -> dict[int, list[str]]:
        """Those who are below the mildest level have none: such small causes would mislead."""
        screening = self.screening
        floor = min(self.threshold, screening.scores.threshold(Level.EXTENSIVE))
        doubtful = people[screening.probability[people] >= floor]
        texts = {
            person: [reason.text for reason in reasons] or [_("several small signs, none of them strong")]
            for person, reasons in zip(doubtful.tolist(), screening.reasons(doubtful), strict=True)
        }
        if self.decisions.remove_failers:
            for person in people[screening.failed_checks[people] > 0].tolist():
                failed = int(screening.failed_checks[person])
                text = ngettext("failed {n} attention check", "failed {n} attention checks", failed).format(n=failed)
                texts[person] = [text, *texts.get(person, [])[:2]]
        return texts


def decide(screening: Screening, decisions: Decisions) -> Outcome:
    if decisions.remove_failers and not screening.mapping.checks_confirmed:
        decisions = replace(decisions, remove_failers=False)
    threshold = decisions.threshold(screening)
    flagged = screening.probability >= threshold
    removed = flagged | (decisions.remove_failers & (screening.failed_checks > 0))
    by_hand = np.zeros_like(flagged)
    chosen = {line: choice.remove for line, choice in decisions.choices.items() if choice.remove is not None}
    lines = np.fromiter(chosen, int, len(chosen))
    people = np.minimum(np.searchsorted(screening.lines, lines), len(screening) - 1)
    scored = screening.lines[people] == lines
    by_hand[people[scored]] = True
    removed[people[scored]] = np.fromiter(chosen.values(), bool, len(chosen))[scored]
    return Outcome(screening, decisions, threshold, flagged, by_hand, removed)
