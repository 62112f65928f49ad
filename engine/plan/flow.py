"""From the download to the cleaned data: how many records each rule takes."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Flags
from engine.plan.matcher import Matches
from engine.plan.plan import Action
from engine.plan.verdicts import VERDICT_OF, Verdict, Verdicts


@dataclass(frozen=True)
class Step:
    key: str
    action: Action
    records: int
    """Those that it decided. A doubt decides nobody."""
    remaining: int
    met: int
    """Everyone who meets it, whatever decided them."""


def flow_of(matches: Matches, verdicts: Verdicts, among: Flags | slice = slice(None)) -> list[Step]:
    """A step for each rule; then for whatever else decided someone, such as a choice by hand."""
    cells = verdicts.rule[among].astype(np.intp) * len(Verdict) + verdicts.verdict[among]
    counts = np.bincount(cells, minlength=len(verdicts.keys) * len(Verdict)).reshape(-1, len(Verdict))
    decided = {
        (key, action): int(counts[place, verdict])
        for place, key in enumerate(verdicts.keys)
        for action, verdict in VERDICT_OF.items()
        if counts[place, verdict]
    }
    steps, remaining = [], len(cells)
    for key, action in dict.fromkeys([*((rule.key, rule.action) for rule in matches.rules), *decided]):
        records = decided.get((key, action), 0)
        remaining -= records
        met = int(np.count_nonzero(matches.met[key][among])) if key in matches.met else records
        steps.append(Step(key, action, records, remaining, met))
    return steps
