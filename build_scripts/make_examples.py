"""Write the built-in examples, which are wholly simulated: python -m build_scripts.make_examples"""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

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


def survey_rows(people: int = 480) -> list[list[object]]:
    made = simulate(Design(people, len(SCALES), 8, shares=careless_mix(0.1) | {"extreme_style": 0.04}), seed=12)
    random = np.random.default_rng(12)
    columns: dict[tuple[str, str], Sequence[object]] = {
        ("ResponseId", "Response ID"): [f"SIM-{number:04}" for number in range(1, people + 1)],
        ("Status", "Response Type"): ["Survey Preview"] * 2 + ["IP Address"] * (people - 2),
        ("Finished", "Finished"): (random.random(people) > 0.015).tolist(),
        ("Duration (in seconds)", "Duration (in seconds)"): made.survey.seconds.astype(int).tolist(),
        ("Device", "Device"): random.choice(["PC", "Smartphone", "Tablet"], people, p=[0.5, 0.42, 0.08]).tolist(),
    }
    reading = ~np.isin(made.kinds, CARELESS) & (random.random(people) > 0.02)
    for number, (scale, wordings) in enumerate(SCALES.items()):
        statements = [wording.split("|") for wording in wordings]
        for place, item in enumerate(np.flatnonzero(made.survey.grids == number), 1):
            answers = [
                answer + 1 if random.random() > 0.004 else "" for answer in made.survey.answers[:, item].tolist()
            ]
            columns[f"{scale}_{place}", statements[int(made.reversed_items[item])].pop(0)] = answers
        if number == 2:
            check = np.where(reading, 2, random.integers(1, 6, people))
            columns["attention_check", "To show that you are reading, please select 2"] = check.tolist()
    columns["age", "How old are you?"] = random.integers(19, 67, people).tolist()
    columns["department", "Department"] = random.choice(["Finance", "Nursing", "Research", "Services"], people).tolist()
    return [list(row) for row in (*zip(*columns, strict=True), *zip(*columns.values(), strict=True))]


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
