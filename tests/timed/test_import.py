import numpy as np
import pytest

from engine.base.errors import HeedError
from engine.reports.timed.export import persons_output
from engine.reports.timed.findings import validity_table
from engine.tables.read import read_table
from engine.timed.analysis import Settings, analyse
from engine.timed.pairing import guess_layout
from engine.timed.responses import responses_of
from engine.timed.validity import second_test_measure
from resources import EXAMPLE_TEST
from tests.samples import plain_rows, read_rows

ROWS = read_rows(EXAMPLE_TEST)[1:121]
SCORES, SECONDS = np.array(ROWS)[:, 2:26].astype(int), np.array(ROWS)[:, 26:].astype(float)


def read(path):
    table = read_table(path)
    return responses_of(table, guess_layout(table))


def same(found):
    return np.array_equal(found.scores, SCORES) and np.allclose(found.seconds, SECONDS)


def wide(answer="r_{}", time="t_{}", scores=SCORES, seconds=SECONDS):
    heading = ["id", *(name.format(item) for item in range(1, 25) for name in (answer, time))]
    return [
        heading,
        *([f"p{n}", *(cell for pair in zip(scores[n], seconds[n], strict=True) for cell in pair)] for n in range(120)),
    ]


def long(scores=SCORES):
    rows = [
        [f"p{n}", n % 2, f"i{item}", scores[n, item], SECONDS[n, item], "B"] for item in range(24) for n in range(120)
    ]
    return [
        ["student_id", "school", "item", "response", "rt", "key"][: 5 + (scores is not SCORES)],
        *(row[: 5 + (scores is not SCORES)] for row in rows),
    ]


@pytest.mark.parametrize(
    ("answer", "time"),
    [
        ("r_{}", "t_{}"),
        ("Item{}", "Item{}_RT"),
        ("CM03Q{:02}S", "CM03Q{:02}TT"),
        ("Q{}", "T{}_Page Submit"),
        ("Q{}", "Time"),
    ],
)
def test_wide_columns_are_paired(write_rows, answer, time):
    assert same(read(write_rows(wide(answer, time))))


def test_times_are_paired_by_name_not_by_place(write_rows):
    assert same(read(write_rows([[*row[1::2], *row[:0:-2]] for row in wide()])))


@pytest.mark.parametrize("time", ["t_{}", "time_ms_{}"])
def test_milliseconds(write_rows, time):
    assert same(read(write_rows(wide(time=time, seconds=(SECONDS * 1000).round().astype(int)))))


def test_long_files_keep_what_describes_a_person(write_rows):
    found = read(write_rows(long()))
    assert same(found)
    assert found.table.names[:3] == ["student_id", "school", "i0"]


def test_raw_choices_need_a_key_which_the_file_may_hold(write_rows):
    choices = np.where(SCORES, "B", np.random.default_rng(0).choice(list("ACD"), SCORES.shape))
    rows = wide(scores=choices)
    with pytest.raises(HeedError, match="needs the right choice"):
        read(write_rows(rows))
    found = read(write_rows([rows[0], ["KEY", *["b", ""] * 24], *rows[1:]]))
    assert (same(found), set(found.chance)) == (True, {0.25})
    assert same(read(write_rows(long(choices))))


def test_blanks_zero_times_and_people_without_time(write_rows):
    rows = wide()
    rows[1][1:3], rows[2][2], rows[3][2::2], rows[4][2::2] = ["", ""], 0, [0] * 24, [0.1] * 24
    analysis = analyse(read(write_rows(rows)), Settings())
    assert (analysis.responses.scores[0, 0], analysis.flags[0, 0], analysis.flags[1, 0]) == (-1, -1, -1)
    output = persons_output(analysis, Settings())
    assert len(output) == 120
    assert output.columns[-1].cells()[1:4] == [
        "scored",
        "not scored: total time is zero or missing",
        "no moderated score: every answer was a rapid guess",
    ]


def test_unusable_tests_get_their_cause(write_rows):
    for rows, cause in (
        (plain_rows(), "does not look like a timed test"),
        (wide()[:20], "at least 30"),
        ([*long(), long()[1]], "same person"),
    ):
        with pytest.raises(HeedError, match=cause):
            read(write_rows(rows))


def test_a_second_test_is_matched_by_id(write_rows):
    rows = wide()
    first, second = (analyse(read(write_rows([rows[0], *body])), Settings()) for body in (rows[1:], rows[:10:-1]))
    table = validity_table(first, "", second_test_measure(first.responses, second))
    assert all(people == "110" and float(correlation) > 0.97 for _, people, correlation in table.rows)
