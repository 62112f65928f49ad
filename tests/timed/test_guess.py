import numpy as np
import pytest

from engine.base.errors import HeedError
from engine.mapping.mapping import Unit
from engine.tables.read import read_table
from engine.timed.guess import guess_layout
from engine.timed.layout import USUAL_MISSING, Doubt, Logarithm
from engine.timed.responses import responses_of
from tests.samples import plain_rows
from tests.timed.samples import SCORES, SECONDS, is_the_example, layout_of, long, read, wide, with_column

RANDOM = np.random.default_rng(0)
CHOICES = np.where(SCORES, "B", RANDOM.choice(list("ACD"), SCORES.shape))
SOME = RANDOM.random(SCORES.shape) < 0.03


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
    assert is_the_example(read(write_rows(wide(answer, time))))


def test_times_are_paired_by_name_not_by_place(write_rows):
    assert is_the_example(read(write_rows([[*row[1::2], *row[:0:-2]] for row in wide()])))


def test_of_pisa_s_columns_the_score_and_the_total_time_are_used(write_rows):
    rows = wide("CM903Q{:02}S", "CM903Q{:02}TT")
    for item in range(1, 25):
        for ending, cell in (
            ("T", lambda n: 900 + n),
            ("F", lambda n: 5 + n),
            ("A", lambda n: n % 3),
            ("V", lambda n: n % 2),
        ):
            rows = with_column(rows, f"CM903Q{item:02}{ending}", cell)
    assert is_the_example(read(write_rows([[*row[49:], *row[:49]] for row in rows])))


@pytest.mark.parametrize(
    ("heading", "times"),
    [
        ("t_{}", (SECONDS * 1000).round().astype(int)),
        ("time_ms_{}", (SECONDS * 1000).round().astype(int)),
        ("time_min_{}", SECONDS / 60),
        ("t_{}", SECONDS / 60),
        ("t_{}", np.log(SECONDS)),
        ("t_{}", np.log(SECONDS / 60)),
        ("t_{}", np.log(SECONDS * 1000)),
        ("logRT{}", np.log(SECONDS)),
        ("log10_time_{}", np.log10(SECONDS)),
        ("log_time_{}", SECONDS),
    ],
)
def test_units_and_logarithms_are_undone(write_rows, heading, times):
    assert is_the_example(read(write_rows(wide(time=heading, seconds=times))))


def test_quick_reactions_stay_seconds_with_a_doubt(write_rows):
    layout = layout_of(write_rows(wide(seconds=RANDOM.lognormal(0.3, 0.4, SCORES.shape).round(3))))
    assert (layout.unit, layout.logarithm, layout.doubts) == (Unit.SECONDS, Logarithm.NONE, (Doubt.SHORT_SECONDS,))


@pytest.mark.parametrize("code", [7, 8, 9, 97, 9999, -7, "Not reached", "9 - No Response", "Invalid", "NA"])
def test_a_code_among_scores_is_no_answer(write_rows, code):
    found = read(write_rows(wide(scores=np.where(SOME, str(code), SCORES.astype(str)))))
    np.testing.assert_array_equal(found.scores, np.where(SOME, -1, SCORES))


def test_9_after_8_other_options_is_an_option(write_rows):
    assert layout_of(write_rows(wide(scores=RANDOM.integers(1, 10, SCORES.shape)))).missing == USUAL_MISSING


@pytest.mark.parametrize("code", [999, 9999.99, 10000, 99999998, -9])
def test_a_code_among_times_is_no_time(write_rows, code):
    found = read(write_rows(wide(seconds=np.where(SOME, code, SECONDS))))
    np.testing.assert_array_equal(np.isnan(found.seconds), SOME)


def test_a_time_limit_is_no_code(write_rows):
    assert layout_of(write_rows(wide(seconds=np.minimum(20 * SECONDS, 1000).round()))).missing_times == ()


def test_zero_among_fractions_of_seconds_is_no_time(write_rows):
    assert np.isnan(read(write_rows(wide(seconds=np.where(SOME, 0, SECONDS)))).seconds[SOME]).all()


def test_zero_seconds_that_are_always_wrong_are_no_time(write_rows):
    layout = layout_of(write_rows(wide(scores=SCORES * ~SOME, seconds=np.ceil(SECONDS) * ~SOME)))
    assert not layout.zero_is_a_time
    assert Doubt.ZEROS_UNREACHED in layout.doubts


def test_options_numbered_from_0_are_not_partial_credit(write_rows):
    keys = np.arange(24) % 4
    chosen = np.where(SCORES, keys, (keys + RANDOM.integers(1, 4, SCORES.shape)) % 4)
    assert {item.key for item in layout_of(write_rows(wide(scores=chosen))).items} == {""}


def test_a_test_of_partial_credit_alone_is_scored(write_rows):
    summed = SCORES[:, :8] + SCORES[:, 8:16] + SCORES[:, 16:]
    np.testing.assert_array_equal(read(write_rows(wide(scores=summed, seconds=SECONDS[:, :8]))).scores, summed)


def test_pisa_s_partial_credit_labels_are_three_scores(write_rows):
    summed = SCORES[:, :12] + SCORES[:, 12:]
    labels = np.array(["00 - No credit", "11 - Partial credit", "21 - Full credit"])[summed]
    np.testing.assert_array_equal(read(write_rows(wide(scores=labels, seconds=SECONDS[:, :12]))).scores, summed)


@pytest.mark.parametrize("codes", [[[0, 0], [11, 13], [21, 23]], [[1, 2], [11, 12], [21, 21]]])
def test_pisa_s_two_digit_codes_are_scored_by_their_first_digit(write_rows, codes):
    summed = SCORES[:, :12] + SCORES[:, 12:]
    coded = np.array(codes)[summed, np.arange(120)[:, None] % 2]
    found = read(write_rows(wide("DM155Q{:02}C", "CM155Q{:02}T", coded, SECONDS[:, :12])))
    np.testing.assert_array_equal(found.scores, summed)
    assert Doubt.TWO_DIGIT_CODES in found.layout.doubts


def test_two_digit_scores_under_other_headings_are_points(write_rows):
    scores = np.array([0, 11, 12])[SCORES[:, :12] + SCORES[:, 12:]]
    assert layout_of(write_rows(wide(scores=scores, seconds=SECONDS[:, :12]))).items[0].points == (0, 11, 12)


def test_a_pisa_unit_may_have_a_letter_in_its_number(write_rows):
    rows = wide("CM903Q{:02}S", "CM903Q{:02}T")
    rows[0][1:3] = "CM00GQ01S", "CM00GQ01T"
    assert is_the_example(read(write_rows(rows)))


def test_a_lone_slip_is_refused_by_its_row(write_rows):
    rows = wide()
    rows[7][1] = 11
    with pytest.raises(HeedError, match=r"Row 8 .* “11”"):
        read(write_rows(rows))


def test_raw_choices_need_a_key(write_rows):
    with pytest.raises(HeedError, match="needs the right choice"):
        read(write_rows(wide(scores=CHOICES)))


def test_a_row_may_hold_the_key(write_rows):
    heading, *rows = wide(scores=CHOICES)
    found = read(write_rows([heading, ["KEY", *["b", ""] * 24], *rows]))
    assert is_the_example(found)
    assert set(found.chance) == {0.25}


def test_a_long_file_may_hold_the_key(write_rows):
    assert is_the_example(read(write_rows(with_column(long(scores=CHOICES), "key", lambda _n: "B"))))


@pytest.mark.parametrize(
    "heading",
    [
        ("student_id", "item", "response", "rt"),
        ("Anon Student Id", "Problem Name", "Outcome", "Step Duration (sec)"),
        ("id", "variable", "value", "latency"),
        ("who", "what", "said", "took"),
        ("VP", "Aufgabe", "richtig", "Zeit"),
    ],
)
def test_long_files_are_read_whatever_their_headings(write_rows, heading):
    assert is_the_example(read(write_rows(long(heading))))


def test_long_files_keep_what_describes_a_person(write_rows):
    found = read(write_rows(with_column(long(), "school", lambda n: n // 24 % 2)))
    assert found.table.names[:3] == ["student_id", "school", "i0"]


def test_in_a_shuffled_test_the_item_is_not_the_trial_s_number(write_rows):
    heading, *rows = long(("subject", "shown", "correct", "rt"))
    shuffled = [rows[24 * person + item] for person in range(120) for item in RANDOM.permutation(24)]
    assert layout_of(write_rows(with_column([heading, *shuffled], "trial", lambda n: n % 24))).long.item == "shown"


def test_rows_for_fixation_crosses_and_instructions_are_left_out(write_rows):
    heading, *rows = with_column(long(), "screen", lambda _n: "response")
    crosses = [[person, item, "", 0.5, "fixation"] for person, item, *_rest in rows]
    assert is_the_example(read(write_rows([heading, ["p0", "", "", 9, "welcome"], *crosses, *rows])))


def test_repeated_answers_are_refused(write_rows):
    with pytest.raises(HeedError, match=r"Rows 2 and 2882 .* same person"):
        read(write_rows([*long(), long()[1]]))


def test_first_attempts_can_be_taken(write_rows):
    table = read_table(write_rows([*long(), *long(scores=1 - SCORES)[1:200]]))
    assert is_the_example(responses_of(table, guess_layout(table, first_attempts=True)))


def test_a_survey_is_no_timed_test(write_rows):
    with pytest.raises(HeedError, match="does not look like a timed test"):
        read(write_rows(plain_rows()))


def test_too_few_people_are_refused(write_rows):
    with pytest.raises(HeedError, match="at least 30"):
        read(write_rows(wide()[:20]))
