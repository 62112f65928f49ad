import numpy as np
import pytest

from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from tests.samples import plain_rows, with_columns
from tests.signs.samples import honest_answers

IDS = [f"5f{n:022x}" for n in range(150)]
ADDRESSES = [f"10.0.{n}.7" for n in range(150)]
OPTIONS = np.array(["By bus or tram", "On foot", "In my own car", "By bicycle", "In a taxi", "By train", "With a lift"])
TICKED = [", ".join(OPTIONS[np.random.default_rng(n).random(7) < 0.5]) for n in range(150)]


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("PROLIFIC_PID", IDS, Role.PANEL_ID),
        ("What is your Prolific ID?", IDS, Role.PANEL_ID),
        ("rid", IDS, Role.PANEL_ID),
        ("Cint ID", IDS, Role.PANEL_ID),
        ("Q40", [f"A{n:04}XKCD7QZ9" for n in range(150)], Role.PANEL_ID),
        ("pid", list("1234567"), Role.OTHER),
        ("IPAddress", ADDRESSES, Role.ADDRESS),
        ("v6", ADDRESSES, Role.ADDRESS),
        ("IPAddress", ["*******"], Role.OTHER),
        ("Q_RecaptchaScore", ["0.9", "1"], Role.PLATFORM_SCORE),
        ("Q9_Click Count", ["12", "14"], Role.CLICKS),
        ("Why do you say so?", honest_answers(150), Role.TEXT),
        ("Anything else?", ["no"] * 100 + [""] * 30 + honest_answers(20), Role.TEXT),
        ("Other (please specify)", honest_answers(150), Role.OTHER),
        ("What is your job title?", honest_answers(150), Role.OTHER),
        ("How do you travel?", TICKED, Role.OTHER),
        (
            "What do you own?",
            [" ".join(option.split()[-1] for option in t.split(", ") if t) for t in TICKED],
            Role.OTHER,
        ),
        ("Q7", [f"{n} Mill Lane, by the old bridge [12.3{n:04},45.6789]" for n in range(150)], Role.OTHER),
        ("Q8_6_TEXT", [""] * 125 + honest_answers(25), Role.OTHER),
        ("Q8_1_TEXT", honest_answers(150), Role.TEXT),
        ("Why did you come?", [*OPTIONS[:3]] * 40 + honest_answers(30), Role.OTHER),
        ("Seen", [f"Monday 3 March 2025 10:{n % 60:02}:{n // 60:02}" for n in range(150)], Role.OTHER),
    ],
)
def test_a_column_s_role_is_found_from_its_heading_and_cells(write_rows, heading, cells, role):
    assert open_survey(write_rows(with_columns(plain_rows(), **{heading: cells})))[1].fields[-1].role == role


def test_a_sosci_serial_names_the_person_behind_several_questionnaires(write_rows):
    recorded = {"CASE": list(range(150)), "SERIAL": IDS[:50] * 3, "QUESTNNR": ["t1", "t2", "t3"], "MAXPAGE": ["4"]}
    fields = open_survey(write_rows(with_columns(plain_rows(), **recorded)))[1].fields
    assert [field.role for field in fields[-3:-1]] == [Role.PANEL_ID, Role.OCCASION]


@pytest.mark.parametrize(("name", "role"), [("other", Role.TEXT), ("PARTY_OTHER_TEXT", Role.OTHER)])
def test_the_wording_outranks_a_name_unless_it_is_that_of_a_box(write_rows, name, role):
    names, *rows = with_columns(plain_rows(), **{name: honest_answers(150)})
    wordings = [*(f"Please rate statement {each}" for each in names[:-1]), "What else has changed your mind?"]
    table, mapping, _changes = open_survey(write_rows([names, wordings, *rows]))
    assert (table.labels[-1], mapping.fields[-1].role) == (wordings[-1], role)
