import json

import numpy as np
import pytest

from engine.mapping.mapping import MAPPING_FILE, Role
from engine.mapping.reuse import open_survey
from engine.study.study_file import Work, save_study
from engine.study.update import open_study
from tests.samples import outcome_of, plain_rows, ratings, read_survey, with_columns

LABELS = ("Never", "Rarely", "Sometimes", "Often", "Always")


def jspsych(person="subject", named=False):
    """Instructions, then two pages of six questions, answered from 0."""
    rows = [["rt", "stimulus", "response", "trial_type", "trial_index", "time_elapsed", person]]
    for number, answers in enumerate((ratings() - 1).tolist()):
        rows.append([900, "<p>Welcome</p>", " ", "html-keyboard-response", 0, 900, f"s{number}"])
        for page in (0, 1):
            names = [f"{'ab'[page]}{item}" if named else f"Q{item}" for item in range(6)]
            response = json.dumps(dict(zip(names, answers[6 * page :], strict=False)))
            rows.append([9000, "", response, "survey-likert", page + 1, 60_000 * (page + 1) + number, f"s{number}"])
    return rows


def gorilla(layout):
    """Each answer has a row for its label and one for its number."""
    question = ["Question Key"] if layout == "first" else ["Question", "Key"]
    rows = [["Event Index", "UTC Timestamp", "Tree Node Key", "Participant Private ID", *question, "Response"]]
    for number, answers in enumerate(ratings().tolist()):
        start = 1_700_000_000_000 + 999_000 * number
        rows.append([1, start, "q-1", 5000 + number, *[""] * len(question), "BEGIN"])
        for item, code in enumerate(answers):
            keys = [[f"mood-{item}"], [f"mood-{item}-quantised"]]
            if layout != "first":
                keys = [[f"I feel {'abcdefghijkl'[item]}", key] for key in ("value", "quantised")]
            for key, cell in zip(keys, (LABELS[code - 1], code), strict=True):
                rows.append([2, start + 90_000 + 1000 * number, "q-1", 5000 + number, *key, cell])
    return [*rows, ["END OF FILE"]]


def plain():
    cells = [
        [f"p{person}", f"item{item}", code] for person, row in enumerate(ratings()) for item, code in enumerate(row)
    ]
    return [["participant", "question", "response"], *cells]


FILES = {
    "jsPsych": jspsych,
    "jsPsych with named questions": lambda: jspsych(named=True),
    "jsPsych with an unknown heading for the person": lambda: jspsych("tunnus"),
    "Gorilla's first layout": lambda: gorilla("first"),
    "Gorilla's second layout": lambda: gorilla("second"),
    "plain": plain,
}


@pytest.mark.parametrize("name", FILES)
def test_each_person_gets_their_own_answers(write_rows, name):
    assert np.array_equal(read_survey(write_rows(FILES[name]()))[1].answers + 1, ratings())


@pytest.mark.parametrize(("name", "seconds"), [("jsPsych", 120.003), ("Gorilla's first layout", 93)])
def test_the_time_is_from_the_first_row_to_the_last(write_rows, name, seconds):
    assert read_survey(write_rows(FILES[name]()))[1].seconds[3] == pytest.approx(seconds)


def test_the_person_is_the_id(write_rows):
    table, mapping, _ = open_survey(write_rows(jspsych("tunnus")))
    assert table.columns[mapping.column(Role.ID)].cells()[:2] == ["s0", "s1"]


def test_someone_who_answered_nothing_keeps_a_row(write_rows):
    rows = [*jspsych(), [900, "<p>Welcome</p>", "", "html-keyboard-response", 0, 900, "left"]]
    assert open_survey(write_rows(rows))[0].columns[0].cells()[-1] == "left"


def test_a_saved_mapping_gathers_a_later_export_too(write_rows, tmp_path):
    MAPPING_FILE.save(open_survey(write_rows(jspsych()[:301]))[1], tmp_path / "m.json")
    table, _, changes = open_survey(write_rows(jspsych(), "later.csv"), MAPPING_FILE.load(tmp_path / "m.json"))
    assert len(table) == 150
    assert not changes


def test_a_study_opens_again(write_rows, tmp_path):
    outcome = outcome_of(write_rows(jspsych()))
    save_study(Work(outcome.screening, outcome.decisions), tmp_path / "s.heedstudy")
    assert len(open_study(tmp_path / "s.heedstudy").screening.table) == 150


def test_a_row_per_person_is_not_gathered_for_its_headings(write_rows):
    rows = with_columns(plain_rows(), item=["a", "b"], response=["yes", "no"], session=[1, 2, 3])
    assert open_survey(write_rows(rows))[1].per_answer is None
