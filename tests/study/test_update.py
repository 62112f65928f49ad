"""Tomorrow's export: earlier verdicts stand, and decisions follow people, not rows."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.mapping.reuse import ChangeKey
from engine.plan.defaults import DEFAULT_PLAN, with_cut
from engine.reports.survey.fieldwork import export_table, update_lines
from engine.reports.survey.people import reason_lines
from engine.study.decisions import Decisions
from engine.study.history import Choice
from engine.study.outcome import decide
from engine.study.study_file import STUDY_FILE, Work, save_study
from engine.study.update import Earlier, is_later_export, open_study, update
from engine.study.vendor import newly_removed, sent_but_kept, unsent, with_list_sent
from engine.tables.read import read_table
from tests.samples import outcome_of, plain_rows, read_rows, with_columns

V1 = Path(__file__).parents[1] / "formats" / "v1"
HEADING, *PEOPLE = with_columns(plain_rows(240), Finished=["True"])


@pytest.fixture
def study(write_rows, tmp_path):
    """Screens the rows, saves the study, and returns its outcome."""

    def save(rows, decisions=None):
        outcome = outcome_of(write_rows(rows, "day1.csv"), decisions=decisions)
        save_study(Work(outcome.screening, outcome.decisions), tmp_path / "s.heedstudy")
        return outcome

    return save


@pytest.fixture
def updated(write_rows, tmp_path):
    """Updates the saved study with the rows, saves it again, and returns its outcome as reopened."""
    days = iter(range(2, 99))

    def run(rows):
        path = tmp_path / "s.heedstudy"
        work = open_study(path, write_rows(rows, f"day{next(days)}.csv"), accept_changed=True)
        save_study(work, path)
        reopened = open_study(path)
        return decide(reopened.screening, reopened.decisions)

    return run


def labelled(people, ids):
    """`people` are numbers in PEOPLE."""
    spell = {
        "own": lambda n, _row: f"R_{n * 7919 % 1009:x}",
        "renumbered": lambda _n, row: str(row + 1),
        "repeated": lambda n, _row: f"R_{n % 200 * 7919 % 1009:x}",
        "some blank": lambda n, _row: f"R_{n * 7919 % 1009:x}" if n % 3 else "",
    }
    if ids == "none":
        return [HEADING[1:], *(PEOPLE[n][1:] for n in people)]
    return [HEADING, *([spell[ids](n, row), *PEOPLE[n][1:]] for row, n in enumerate(people))]


@pytest.mark.parametrize("ids", ["own", "renumbered", "repeated", "some blank", "none"])
@pytest.mark.parametrize("seed", range(4))
def test_verdicts_and_choices_follow_people_through_added_deleted_and_sorted_rows(study, updated, ids, seed):
    random = np.random.default_rng(seed)
    people = random.permutation(240)[:120].tolist()
    chosen = {int(n): Choice(bool(n % 2), f"about {n}") for n in random.choice(people, 12, replace=False)}
    decisions = Decisions(with_cut(DEFAULT_PLAN, 0.2), choices={people.index(n) + 2: c for n, c in chosen.items()})
    outcome, verdicts = study(labelled(people, ids), decisions), {}
    for _day in range(3):
        verdicts |= {n: (outcome.verdicts.verdict[row], outcome.verdicts.key_of(row)) for row, n in enumerate(people)}
        people = [n for n in people if random.random() > 0.15]
        people += [n for n in range(240) if n not in people and random.random() < 0.3]
        people = random.permutation(people).tolist() if random.random() < 0.5 else people
        outcome = updated(labelled(people, ids))
        now = {n: (outcome.verdicts.verdict[row], outcome.verdicts.key_of(row)) for row, n in enumerate(people)}
        assert {n: verdict for n, verdict in now.items() if n in verdicts} == {
            n: verdicts[n] for n in now if n in verdicts
        }
        assert [outcome.choice(row) for row in range(len(people))] == [chosen.get(n, Choice()) for n in people]


def test_the_renumbered_case(study, updated, shared):
    before, after = (read_rows(shared / "cases" / "scoring" / f"renumbered-{when}.csv") for when in ("before", "after"))
    who, lines = before[0].index("who"), range(20, 100, 9)
    study(before, Decisions().choosing(lines, True))
    outcome = updated(after)
    assert {after[row + 1][who] for row in np.flatnonzero(outcome.by_hand)} == {before[n - 1][who] for n in lines} & {
        row[who] for row in after
    }


def test_someone_removed_by_hand_does_not_return_when_their_id_appears_twice(study, updated):
    rows = labelled(range(100), "own")
    study(rows, Decisions().choosing([9], True))
    outcome = updated([rows[0], [rows[8][0], *PEOPLE[200][1:]], *rows[1:], rows[8]])
    assert outcome.verdicts.removed[[0, 8, 101]].all()


def test_a_newcomer_can_be_a_copy_of_an_earlier_person_wherever_they_stand(study, updated):
    rows = labelled(range(100), "own")
    original = int(np.flatnonzero(study(rows).verdicts.kept)[0]) + 1
    outcome = updated([rows[0], [rows[original][0], "280", *rows[original][2:]], *rows[1:]])
    assert outcome.verdicts.key_of(0) == "duplicate"
    assert outcome.verdicts.kept[original]


@pytest.mark.parametrize("ids", ["own", "renumbered"])
def test_someone_who_has_now_finished_is_judged_as_new_and_keeps_their_note(study, updated, ids):
    rows = labelled(range(100), ids)
    study(
        [rows[0], [rows[1][0], "20", *rows[1][2:5], *[""] * 9, "False"], *rows[2:]], Decisions().noting([2], "reminded")
    )
    outcome = updated(rows)
    assert not outcome.verdicts.left_out[0]
    assert outcome.choice(0).note == "reminded"
    assert outcome.decisions.history.exports[-1].judged == 1


def test_where_heed_cannot_tell_two_people_apart_it_moves_nothing_and_says_so(study, updated):
    rows = labelled([*range(60), 7], "none")
    study(rows, Decisions().choosing([9], True))
    outcome = updated(rows[:-1])
    assert not outcome.by_hand.any()
    assert "cannot be sure" in update_lines(outcome)[-1]


@pytest.mark.parametrize("ids", ["own", "none"])
def test_people_are_known_again_when_a_column_has_gone_and_it_is_named(study, write_rows, tmp_path, ids):
    rows = labelled(range(100), ids)
    study(rows, Decisions().choosing([9], True))
    later = write_rows([[*row[:-3], *row[-2:]] for row in (rows[0], *rows[:0:-1])])
    work = open_study(tmp_path / "s.heedstudy", later, accept_changed=True)
    assert work.decisions.choices == {94: Choice(True)}
    assert work.decisions.history.exports[-1].judged == 0
    assert [(change.key, change.names) for change in work.changes] == [(ChangeKey.COLUMNS_GONE, ("b_5",))]


def test_people_without_ids_are_known_again_when_every_time_is_rounded(study, updated):
    rows = labelled(range(100), "none")
    study(rows, Decisions().choosing([9], True))
    outcome = updated([rows[0], *([str(int(row[0]) // 10 * 10 + 5), *row[1:]] for row in rows[3:])])
    assert np.flatnonzero(outcome.by_hand).tolist() == [5]


@pytest.fixture
def stricter(study, updated):
    """After an update, with a threshold at which nobody would now be removed by the detector."""
    study(labelled(range(100), "own"), Decisions(with_cut(DEFAULT_PLAN, 0.15)))
    outcome = updated(labelled(range(130), "own"))
    return decide(outcome.screening, replace(outcome.decisions, plan=with_cut(DEFAULT_PLAN, 1.0)))


def test_those_who_would_now_be_judged_differently_are_listed_and_keep_their_verdicts(stricter):
    assert stricter.changed.any()
    assert stricter.verdicts.removed[stricter.changed].all()
    assert not stricter.changed[100:].any()


def test_a_verdict_that_stands_says_so_in_its_reasons(stricter):
    assert all(line.startswith("met the rule") for line in reason_lines(stricter, np.flatnonzero(stricter.changed)))


def test_judging_everyone_again_gives_what_a_fresh_screening_does(stricter):
    table = stricter.screening.table
    again = decide(
        stricter.screening, replace(stricter.decisions, history=stricter.decisions.history.judging_everyone(table))
    )
    assert np.array_equal(
        again.verdicts.verdict, outcome_of(table.path, decisions=Decisions(stricter.plan)).verdicts.verdict
    )


def test_new_removals_are_those_since_the_last_export(study, updated):
    study(labelled(range(100), "own"), Decisions(with_cut(DEFAULT_PLAN, 0.15)))
    outcome = updated(labelled(range(240), "own"))
    assert (
        np.flatnonzero(newly_removed(outcome)).tolist()
        == (100 + np.flatnonzero(outcome.verdicts.removed[100:])).tolist()
    )


def test_what_was_sent_is_remembered_from_export_to_export(study, updated, tmp_path):
    first = study(labelled(range(100), "own"), Decisions().choosing([2, 3], True))
    save_study(Work(first.screening, with_list_sent(first, np.array([0]))), tmp_path / "s.heedstudy")
    outcome = updated(labelled(range(99, -1, -1), "own"))
    assert unsent(outcome)[[98, 99]].tolist() == [True, False]
    assert sent_but_kept(decide(outcome.screening, outcome.decisions.choosing([101], False))).sum() == 1


def test_the_history_counts_each_export(study, updated):
    first = study(labelled(range(100), "own"))
    rows = export_table(updated(labelled(range(2, 130), "own"))).rows
    assert rows[0][3:] == ["100", "100", "0", str(first.verdicts.removed.sum()), str(first.verdicts.kept.sum())]
    assert rows[1][3:6] == ["128", "30", "2"]


@pytest.mark.parametrize(("people", "later"), [(range(50, 150), True), (range(100, 200), False), (range(100), False)])
def test_a_later_export_has_some_of_the_study_s_people_and_is_not_its_own_file(
    study, write_rows, tmp_path, people, later
):
    study(labelled(range(100), "renumbered"))
    table = read_table(write_rows(labelled(people, "renumbered")))
    assert is_later_export(STUDY_FILE.load(tmp_path / "s.heedstudy"), table) == later


@pytest.fixture
def released(tmp_path, write_rows):
    """A version 1 study, and its data in reverse order without the last ten rows."""
    shutil.copy(V1 / "survey.heedstudy", tmp_path)
    heading, labels, *rows = read_rows(V1 / "survey.csv")
    return tmp_path / "survey.heedstudy", write_rows([heading, labels, *rows[-11::-1]], "later.csv")


def test_a_released_study_s_verdicts_stand_if_its_data_file_is_at_hand(released, tmp_path):
    shutil.copy(V1 / "survey.csv", tmp_path)
    before, after = open_study(released[0]), open_study(*released, accept_changed=True)
    was, now = (decide(work.screening, work.decisions).verdicts.verdict for work in (before, after))
    assert np.array_equal(now, was[-11::-1])


def test_without_it_only_the_choices_carry_over_and_heed_says_so(released):
    work = open_study(*released, accept_changed=True)
    assert sorted(choice.remove for choice in work.decisions.choices.values()) == [False, True, True]
    assert "Only your choices and notes" in update_lines(decide(work.screening, work.decisions))[0]


@pytest.mark.parametrize(("people", "lines"), [(range(110), [30]), (range(2, 110), [])], ids=["added", "renumbered"])
def test_a_released_choice_follows_a_row_number_only_while_the_rows_stay_put(
    study, write_rows, tmp_path, people, lines
):
    study(labelled(range(100), "renumbered"), Decisions().choosing([30], True))
    saved = STUDY_FILE.load(tmp_path / "s.heedstudy")
    version_1 = replace(saved, people=b"", choices=(replace(saved.choices[0], person="id:29"),))
    table = read_table(write_rows(labelled(people, "renumbered"), "day1.csv"))
    assert list(update(Earlier(version_1, tmp_path / "s.heedstudy"), table).decisions.choices) == lines
