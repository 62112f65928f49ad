"""Write the built-in examples, which are wholly simulated: python -m build_scripts.make_examples"""

import csv
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Flags
from engine.timed.simulation import Condition, Plan, generate
from engine.training.simulator import CARELESS, Design, careless_mix, simulate
from resources import EXAMPLE_SURVEY, EXAMPLE_TEST

# For each scale: statements worded in its direction, then statements worded against it.
SCALES = {
    "work": (
        "My work feels worthwhile|I look forward to the working day|I am proud of what I do|I learn new things here|"
        "My tasks suit my skills|Time passes quickly at work|I can see the results of my work|I would choose this "
        "job again",
        "My work bores me|I count the hours until I can leave|My work seems pointless|I often think of quitting|"
        "My skills are wasted here|I dread Mondays",
    ),
    "team": (
        "My colleagues help me|We share what we know|I can admit a mistake|We settle disputes fairly|"
        "I trust my team|New people are made welcome|We celebrate successes|My ideas are heard",
        "People here talk behind each other's backs|I feel left out|We blame each other|It is everyone for themselves|"
        "Meetings are tense|I avoid my colleagues",
    ),
    "manager": (
        "My manager listens|I get useful feedback|My manager keeps promises|I know what is expected of me|"
        "My effort is noticed|My manager backs me up|Decisions are explained|I am trusted to get on with it",
        "My manager is hard to reach|I hear only about my mistakes|My manager has favourites|Priorities change "
        "without warning|"
        "I am checked on too closely|My manager takes the credit",
    ),
    "balance": (
        "I have time for my family|I can switch off in the evening|My workload is manageable|I take my breaks|"
        "I sleep well|My hours suit me|I use all my leave|I have energy left after work",
        "I work late to keep up|I worry about work at home|I feel worn out|I answer messages on holiday|"
        "Deadlines overwhelm me|I skip meals to finish tasks",
    ),
}


QUESTION = "What one change would make your work better, and why?"
CHANGES = (
    "fewer meetings|more staff on each shift|a quieter office|flexible hours|better software|a clear plan for the week|"
    "more training|working from home on Fridays|a proper lunch break|less paperwork|a fairer rota|regular feedback|"
    "quicker decisions|newer equipment|a say in our targets|cover for holidays|shorter reports|a place to rest"
)
OPENINGS = "|I would like |We need |Please give us |Probably |I'd ask for |Above all, "
REASONS = (
    "|, to get more done|, as we are always rushed|, so I can plan ahead|, because people are tired|, to cut mistakes|"
    ", so that we can focus|, to help new people|, as it saves time|, to keep good staff|, for less stress"
)
_SHORTER_THAN_A_COPY = 60
"""Longer sentences from so few parts would rightly be found to be copies of each other."""
JUNK = ("asdfghjkl", "fdbfdsbyxfb", "good", "jjjjj", "very nice", "xkcdsf sdf")
PASTED = "In today's fast-paced world, a positive workplace culture is essential for productivity and growth."
ADDRESS_BLOCKS = ("192.0.2", "198.51.100", "203.0.113")
"""Reserved for documentation (RFC 5737), so that none is anyone's."""

Heading = tuple[str, str]
Columns = dict[Heading, list[Any]]
_ID, _SECONDS = ("ResponseId", "Response ID"), ("Duration (in seconds)", "Duration (in seconds)")
_FINISHED, _ADDRESS, _MEMBER = ("Finished", "Finished"), ("IPAddress", "IP Address"), ("panel_id", "Panel ID")
_CONSENT, _TEXT = ("consent", "Do you agree to take part in this survey?"), ("one_change", QUESTION)


def survey_rows(people: int = 480) -> list[list[object]]:
    """A staff survey with previews, refusals, dropouts, duplicates, speeders, failed checks and junk text."""
    made = simulate(Design(people, len(SCALES), 8, shares=careless_mix(0.1) | {"extreme_style": 0.04}), seed=12)
    random = np.random.default_rng(12)
    careless = np.isin(made.kinds, CARELESS)
    addresses = [f"{block}.{host}" for block in ADDRESS_BLOCKS for host in range(1, 255)]
    recorded: Columns = {
        _ID: [f"SIM-{number:04}" for number in range(1, people + 1)],
        ("Status", "Response Type"): ["Survey Preview"] * 2 + ["IP Address"] * (people - 2),
        _ADDRESS: random.permutation(addresses)[:people].tolist(),
        _FINISHED: [True] * people,
        _SECONDS: made.survey.seconds.astype(int).tolist(),
        ("Device", "Device"): random.choice(["PC", "Smartphone", "Tablet"], people, p=[0.5, 0.42, 0.08]).tolist(),
        _MEMBER: [f"M{number}" for number in 10_000 + random.choice(90_000, people, replace=False)],
        _CONSENT: ["Yes"] * people,
    }
    asked: Columns = {}
    checks = _checks(careless, random)
    for number, (scale, wordings) in enumerate(SCALES.items()):
        statements = [wording.split("|") for wording in wordings]
        for place, item in enumerate(np.flatnonzero(made.survey.grids == number), 1):
            answers = made.survey.answers[:, item].tolist()
            wording = statements[int(made.reversed_items[item])].pop(0)
            asked[f"{scale}_{place}", wording] = [answer + 1 if random.random() > 0.004 else "" for answer in answers]
        asked |= checks.get(scale, {})
    asked[_TEXT] = _open_answers(careless, random)
    asked["age", "How old are you?"] = random.integers(19, 67, people).tolist()
    asked["department", "Department"] = random.choice(["Finance", "Nursing", "Research", "Services"], people).tolist()
    _plant_cases(recorded, asked, iter(random.permutation(np.flatnonzero(~careless)[2:]).tolist()))
    columns = recorded | asked
    return [list(row) for row in (*zip(*columns, strict=True), *zip(*columns.values(), strict=True))]


def _checks(careless: Flags, random: np.random.Generator) -> dict[str, Columns]:
    """By the scale that each follows. Attentive people slip now and then, and careless ones sometimes notice."""

    def answers(right: list[int]) -> list[int]:
        reading = random.random(len(careless)) < np.where(careless, 0.1, 0.97)
        return np.where(reading, random.choice(right, len(careless)), random.integers(1, 6, len(careless))).tolist()

    return {
        "work": {("bogus_check", "I work 28 hours in a typical work day"): answers([1, 1, 1, 1, 2])},
        "manager": {("attention_check", "To show that you are reading, please select 2"): answers([2])},
    }


def _open_answers(careless: Flags, random: np.random.Generator) -> list[str]:
    sentences = ["".join(parts) for parts in product(*(words.split("|") for words in (OPENINGS, CHANGES, REASONS)))]
    honest = [text[0].upper() + text[1:] for text in sentences if len(text) < _SHORTER_THAN_A_COPY]
    answers = random.choice(honest, len(careless), replace=False).astype(object)
    silent = random.random(len(careless)) < 0.15
    answers[silent] = random.choice(["", "", "Nothing", "None"], silent.sum())
    junk = [*JUNK, *[PASTED] * 3]
    answers[random.choice(np.flatnonzero(careless), len(junk), replace=False)] = junk
    return answers.tolist()


def _plant_cases(recorded: Columns, asked: Columns, spare: Iterator[int]) -> None:
    """`spare` gives attentive people, each to be turned into one case."""

    def leave(person: int, answered: int, seconds: int) -> None:
        recorded[_SECONDS][person] = seconds
        for cells in list(asked.values())[answered:]:
            cells[person] = ""

    for answered in (3, 8, 8, 12, 17, 20, 26):
        recorded[_FINISHED][person := next(spare)] = False
        leave(person, answered, 20 + 6 * answered)
    for seconds in (9, 14):
        recorded[_CONSENT][person := next(spare)] = "No"
        leave(person, 0, seconds)
    for seconds in (19, 24, 29):
        recorded[_SECONDS][next(spare)] = seconds
    for shared in ((_MEMBER, _ADDRESS), (_MEMBER,), (), (_ADDRESS,)):
        first, again = sorted((next(spare), next(spare)))
        for heading in shared:
            recorded[heading][again] = recorded[heading][first]
        # The last pair are two people in one home. The others answer much as they did the first time.
        for number, (heading, cells) in enumerate(asked.items()):
            if shared != (_ADDRESS,) and heading != _TEXT and (not shared or number % 4 != 1):
                cells[again] = cells[first]
    asked[_TEXT][next(spare)] = QUESTION


def test_rows(people: int = 600, items: int = 24) -> list[list[object]]:
    random = np.random.default_rng(3)
    made = generate(Plan(people=people, items=items), Condition(0.5, 0, effort_difficulty=-3.6), random)
    effortful = random.lognormal(random.normal(3.5, 0.3, items) + random.normal(0, 0.2, (people, 1)), 0.4)
    seconds = np.where(made.flags == 1, effortful, random.lognormal(0.3, 0.35, (people, items))).round(1)
    grades = (60 + 7 * made.theta + random.normal(0, 8, people)).round().astype(int)
    heading = [
        "id",
        "course_grade",
        *(f"{kind}_{item:02}" for kind in ("score", "time") for item in range(1, items + 1)),
    ]
    return [list(heading), *([f"SIM-{n + 1:04}", grades[n], *made.scores[n], *seconds[n]] for n in range(people))]


def _write(path: Path, rows: list[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    _write(EXAMPLE_SURVEY, survey_rows())
    _write(EXAMPLE_TEST, test_rows())
