"""What can be found in a person's answers and times: stable keys, with the numbers for each one's sentence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from engine.base.arrays import Flags, Ints
from engine.detector.inputs import Inputs
from engine.features.pace import page_leads, reading_pages
from engine.features.runs import longest_run, repeats

_SHORTEST_RUN = 5
"""Fewer equal answers in a row are not worth a sentence."""
_EARLY, _LATE, _EARLY_ON_A_PAGE = 0.75, 1.5, 0.6
"""Shares of the median time."""
_AS_MUCH = 0.8
"""Of the median person's ratings."""


class ReasonKind(StrEnum):
    """What reasons are counted by. A person has at most one of each kind."""

    UNRELATED = "unrelated"
    SAME_ANSWER = "same_answer"
    PATTERN = "pattern"
    GAVE_UP = "gave_up"
    CONTRADICTION = "contradiction"
    COPIED = "copied"
    UNUSUAL = "unusual"
    FAST = "fast"
    PAGE = "page"
    SLOW = "slow"


class Finding(StrEnum):
    """One for each sentence."""

    POOR_FIT = auto()
    RANDOM = auto()
    LONG_RUN = auto()
    LONG_RUN_ACROSS = auto()
    CYCLE = auto()
    MIDDLE = auto()
    RANDOM_FROM = auto()
    STRAIGHT_FROM = auto()
    ONE_ANSWER = auto()
    OPPOSITES_ALIKE = auto()
    LIKES_APART = auto()
    COPIED = auto()
    RARE_ANSWERS = auto()
    FINISHED_EARLY = auto()
    EARLY_FOR_FEWER = auto()
    FINISHED_LATE = auto()
    QUICK_PAGE = auto()
    FEW_CATEGORIES = auto()
    SINGLE_STEPS = auto()
    ODD_COMBINATION = auto()
    FLAT_COMBINATION = auto()
    ODD_PAIR = auto()
    FLAT_PAIR = auto()
    FAR_FROM_AVERAGE = auto()
    NEAR_AVERAGE = auto()


Numbers = dict[str, np.ndarray | float]
"""By the name that the sentence uses: a number for each person, or one for all. They are shown rounded."""


@dataclass(frozen=True, eq=False)
class Observation:
    """One finding, looked for in some people."""

    kind: ReasonKind
    finding: Finding
    true: Flags
    numbers: Numbers


Look = Callable[[Inputs, Ints], Iterator[Observation]]
Cause = tuple[Look, ...]
"""What some features may have seen in some people. For each of them, the first observation that is true stands."""


def long_run(inputs: Inputs, people: Ints, times: np.ndarray) -> Iterator[Observation]:
    """A run that crosses from one grid to the next is of one position, whose words may differ."""
    long = times >= _SHORTEST_RUN
    survey, within_a_grid = inputs.survey.people(people[long]), np.zeros(len(people))
    grids = survey.as_seen(survey.grids[None])
    within_a_grid[long] = longest_run(repeats(survey.as_seen(survey.answers)) & (grids[:, 1:] == grids[:, :-1])) + 1
    yield Observation(ReasonKind.SAME_ANSWER, Finding.LONG_RUN, long & (within_a_grid >= times), {"n": times})
    yield Observation(ReasonKind.SAME_ANSWER, Finding.LONG_RUN_ACROSS, long, {"n": times})


def finished_early(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    """Someone who answered less is judged against that share of the median."""
    own, median = inputs.pace.seconds[people], inputs.pace.median
    answered, usual = inputs.survey.answered[people], float(np.median(inputs.survey.answered))
    share = np.minimum(answered / usual, 1)
    early = own < _EARLY * median * share
    numbers: Numbers = {"own": own, "median": median}
    yield Observation(ReasonKind.FAST, Finding.FINISHED_EARLY, early & (share >= _AS_MUCH), numbers)
    yield Observation(ReasonKind.FAST, Finding.EARLY_FOR_FEWER, early, numbers | {"n": answered, "usual": usual})


def total_time(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    yield from finished_early(inputs, people)
    own, median = inputs.pace.seconds[people], inputs.pace.median
    yield Observation(ReasonKind.SLOW, Finding.FINISHED_LATE, own > _LATE * median, {"own": own, "median": median})


def quick_page(inputs: Inputs, people: Ints) -> Iterator[Observation]:
    """The page that the person left fastest compared with others, of those that had something to read."""
    survey = inputs.survey
    pages, medians = reading_pages(survey, np.ones(len(survey), bool))
    if not (survey.pages and len(pages)):
        return
    quickest = page_leads(survey.people(people), pages, medians)[0].argmax(1)
    page, median = pages[quickest], medians[quickest]
    own = survey.page_seconds[people, page]
    quick = own < _EARLY_ON_A_PAGE * median
    yield Observation(ReasonKind.PAGE, Finding.QUICK_PAGE, quick, {"own": own, "median": median, "page": page})
