import numpy as np
import pytest

from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.mapping.rows import included_rows
from tests.samples import plain_rows, ratings, read_survey, with_columns

ITEMS = list(range(2, 14))
SCALES = [
    "Strongly disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Strongly agree",
    "Strongly Disagree|Disagree|Slightly disagree|Undecided|Slightly agree|Agree|Strongly Agree",
    "Disagree strongly|Disagree a little|Neutral; no opinion|Agree a little|Agree strongly",
    "Never|Almost never|Sometimes|Fairly often|Very often",
    "Never|Sometimes|About half the time|Most of the time|Always",
    "Not at all|Several days|More than half the days|Nearly every day",
    "None of the time|A little of the time|Some of the time|Most of the time|All of the time",
    "Extremely dissatisfied|Somewhat dissatisfied|Neither satisfied nor dissatisfied|Somewhat satisfied|Extremely "
    "satisfied",
    "Not at all important|Slightly important|Moderately important|Very important|Extremely important",
    "Unimportant|Not very important|Somewhat important|Important|Very important",
    "Very slightly or not at all|A little|Moderately|Quite a bit|Extremely",
    "Never|A few times a year or less|Once a month or less|A few times a month|Once a week or more|Every day",
    "Very poor|Poor|Fair|Good|Excellent",
    "Very unlikely|Unlikely|Neutral|Likely|Very likely",
    "Very inaccurate|Moderately inaccurate|Neither accurate nor inaccurate|Moderately accurate|Very accurate",
    "Not at all|2|3|4|Very much",
    "Strongly disagree|2|3|Neutral|5|6|Strongly agree",
    "trifft gar nicht zu|trifft eher nicht zu|teils-teils|trifft eher zu|trifft voll zu",
    "sehr unzufrieden|unzufrieden|weder noch|zufrieden|sehr zufrieden",
    "überhaupt nicht wichtig|weniger wichtig|eher wichtig|wichtig|sehr wichtig",
    "gar nicht|ein wenig|mäßig|ziemlich|sehr",
    "Pas du tout d'accord|Plutôt pas d'accord|Ni d'accord ni pas d'accord|Plutôt d'accord|Tout à fait d'accord",
    "Jamais|Rarement|Parfois|Souvent|Toujours",
    "Très insatisfait|Insatisfait|Neutre|Satisfait|Très satisfait",
    "Pas du tout important|Peu important|Assez important|Très important",
    "Pas du tout|Un peu|Moyennement|Beaucoup|Extrêmement",
    "Totalmente en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|Totalmente de acuerdo",
    "Nunca|Casi nunca|A veces|Casi siempre|Siempre",
    "Muy insatisfecho|Insatisfecho|Neutral|Satisfecho|Muy satisfecho",
    "Nada importante|Poco importante|Algo importante|Importante|Muy importante",
    "Nada|Poco|Algo|Bastante|Mucho",
    "まったくあてはまらない|あてはまらない|あまりあてはまらない|どちらともいえない|ややあてはまる|あてはまる|非常にあてはまる",
    "そう思わない|どちらかといえばそう思わない|どちらかといえばそう思う|そう思う",
    "非常に不満|やや不満|普通|やや満足|非常に満足",
    "全く重要でない|あまり重要でない|やや重要|とても重要",
    "全くない|ほとんどない|たまにある|ときどきある|よくある",
    "很不满意|不满意|一般|满意|很满意",
    "完全不符合|比较不符合|不确定|比较符合|完全符合",
    "从不|偶尔|有时|经常|总是",
    "一点也不重要|不太重要|一般|比较重要|非常重要",
    "完全没有|有点|比较|非常",
    "1 - Never|2 - Rarely|3 - Sometimes|4 - Often|5 - Always",
    "Never (1)|Rarely (2)|Sometimes (3)|Often (4)|Always (5)",
    "1 (ei koskaan)|2|3|4|5 (aina)",
    "1.全く|2.あまり|3.普通|4.やや|5.とても",
    "A1|A2|A3|A4|A5",
    "0|1|2|3",
    "-2|-1|0|+1|+2",
    "1.0|2.0|3.0|4.0|5.0",
    "11|12|13|14|15",
    "0|1|2|3|4|5|6|7|8|9|10",
]


@pytest.mark.parametrize("scale", SCALES)
def test_answers_are_put_in_order_without_doubt(write_rows, scale):
    labels = scale.split("|")
    mapping, survey = read_survey(write_rows(plain_rows(spell=lambda code: labels[code - 1], categories=len(labels))))
    assert np.array_equal(survey.answers + 1, ratings(categories=len(labels)))
    assert not mapping.doubts()


@pytest.mark.parametrize(
    "missing",
    [
        "-99",
        "-77",
        "-9",
        "99",
        "9",
        "-1",
        "999",
        "Don't know",
        "N/A",
        "#NULL!",
        "<NA>",
        "わからない",
        "Weiß nicht",
        ".",
    ],
)
@pytest.mark.parametrize("labels", ["1|2|3|4|5", "Never|Rarely|Sometimes|Often|Always"])
def test_opt_outs_are_missing_not_extreme(write_rows, missing, labels):
    rows = plain_rows(spell=lambda code: labels.split("|")[code - 1])
    for person in range(1, 150, 7):
        rows[person][2 + person % 2] = missing
    survey = read_survey(write_rows(rows))[1]
    assert np.array_equal(survey.answers + 1, np.where(np.array(rows)[1:, 2:] == missing, 0, ratings()))


@pytest.mark.parametrize(
    "headings",
    [
        [f"Q{n}" for n in range(1, 13)],
        [
            f"I {verb} {thing}."
            for verb in ("like", "fear", "need")
            for thing in ("my job", "my age", "a total rest", "cats")
        ],
        ["calm", "tense", "upset", "happy", "alert", "proud", "bored", "sad", "keen", "shy", "warm", "rude"],
        [f"{trait}{n}" for n in range(1, 5) for trait in "EAC"],
        [f"t{n}" for n in range(1, 13)],
        [f"SC{n}" for n in range(1, 13)],
        [f"attention_{n}" for n in range(1, 13)],
        [str(n) for n in range(1, 13)],
    ],
)
def test_grids_are_found_whatever_they_are_called(write_rows, headings):
    rows = plain_rows()
    rows[0][2:] = headings
    assert read_survey(write_rows(rows))[0].columns(Role.ITEM) == ITEMS


def test_other_columns_are_never_items(write_rows):
    random, answers = np.random.default_rng(0), ratings()
    ranks = random.permuted(np.tile(np.arange(1, 6), (150, 1)), axis=1)
    others = {
        **{name: random.integers(1, 6, 150) for name in ("gender", "education", "income", "condition")},
        **{f"choice_{n}": ranks[:, n] for n in range(5)},
        **{f"owns_{n}": random.integers(0, 2, 150) for n in range(4)},
        **{f"uses_{n}": np.where(random.random(150) < 0.5, str(n + 1), "") for n in range(5)},
        **{f"T{n}_Click Count": random.integers(1, 6, 150) for n in range(3)},
        **{f"a_{n + 1}_r": 6 - answers[:, n] for n in range(3)},
        **{f"pet_{n}": random.choice(["Yes", "No", "Don't know"], 150) for n in range(3)},
        **{f"car_{n}": random.choice([1, 2, 9], 150) for n in range(3)},
        **{f"news_{n}": random.choice(["1", "2", "3", "1,2", "2,3"], 150) for n in range(3)},
        **{f"tv_{n}": random.choice(["Red", "Blue", "Green", "Red,Blue"], 150) for n in range(3)},
        "a_total": answers[:, :6].sum(1),
        "a_mean": answers[:, :6].mean(1).round(2),
        "b_7": answers[:, 6:].sum(1),
        "Q40": random.integers(1, 6, 150),
    }
    assert read_survey(write_rows(with_columns(plain_rows(), **others)))[0].columns(Role.ITEM) == ITEMS


def test_a_few_zeros_below_a_scale_from_one_are_no_answer(write_rows):
    rows = plain_rows()
    for person in (3, 40, 90):
        rows[person][2] = "0"
    assert np.array_equal(read_survey(write_rows(rows))[1].answers + 1, np.array(rows)[1:, 2:].astype(int))


def test_neighbouring_scales_of_different_length_are_told_apart(write_rows):
    answers = np.hstack([ratings(400), ratings(400, categories=7, seed=2)])
    survey = read_survey(write_rows([[f"Q{n}" for n in range(24)], *answers.tolist()]))[1]
    assert survey.categories.tolist() == [5] * 12 + [7] * 12


@pytest.mark.parametrize("low", [1, -50])
def test_sliders_may_start_elsewhere_than_at_zero(write_rows, low):
    rows = plain_rows()
    for person, row in enumerate(rows[1:]):
        row[2:] = [low + min(100, 21 * int(cell) - (person * (item + 3)) % 21) for item, cell in enumerate(row[2:])]
    assert read_survey(write_rows(rows))[0].grids[0].scale.points[::100] == (str(low), str(low + 100))


def test_sliders_are_items(write_rows):
    rows = plain_rows()
    for person, row in enumerate(rows[1:]):
        row[2:] = [min(100, 21 * int(cell) - (person * (item + 3)) % 21) for item, cell in enumerate(row[2:])]
    assert read_survey(write_rows(rows))[1].categories.tolist() == [101] * 12


def test_alchemer(write_rows):
    rows = with_columns(
        [row[2:] for row in plain_rows()],
        **{
            "Response ID": range(150),
            "Time Started": ["Mar 11, 2024 9:04:31 AM"],
            "Date Submitted": ["Mar 11, 2024 9:08:01 AM"],
        },
        **{
            "Status": ["Complete", "Complete", "Complete", "Partial", "Disqualified"],
            "Contact ID": [""],
            "Referer": [""],
        },
        **{
            "User Agent": [
                "Mozilla/5.0 (Windows NT 10.0)",
                "Mozilla/5.0 (Linux; Android 14) Mobile",
                "Mozilla/5.0 (Linux; Android 14)",
                "",
                "",
            ]
        },
    )
    mapping, survey = read_survey(write_rows(rows))
    assert mapping.platform == "Alchemer"
    assert len(survey) == 90
    assert survey.seconds[0] == 210
    assert survey.devices[:3].tolist() == ["pc", "smartphone", "tablet"]


def test_qualtrics_statuses_with_the_three_row_legacy_header(write_rows):
    rows = with_columns(plain_rows(), Status=[0, 32, 36, 1, 8, 2])
    ids = ["responseId", "duration", *(f"QID{1 + n // 6}-{n % 6}" for n in range(12)), "status"]
    table, mapping, _ = open_survey(
        write_rows([rows[0], rows[0], [f"{{'ImportId': '{name}'}}" for name in ids], *rows[1:]])
    )
    assert included_rows(table, mapping.rules)[:4].tolist() == [0, 1, 2, 6]
    assert mapping.columns(Role.ITEM) == ITEMS


def test_a_row_of_totals_is_not_a_person(write_rows):
    rows = plain_rows()
    mapping, survey = read_survey(write_rows([*rows, ["Mean", "261.4", *ratings().mean(0).round(2)]]))
    assert len(survey) == 150
    assert mapping.grids[0].scale.points == tuple("12345")


@pytest.mark.parametrize(
    "columns",
    [{"a_DO": ["3|1|2|4|5|6"]}, {f"a_DO_{row}": [place] for row, place in enumerate("231456", 1)}],
)
def test_recorded_display_order_is_used(write_rows, columns):
    survey = read_survey(write_rows(with_columns(plain_rows(), **columns, Block_DO=["b|a"])))[1]
    assert survey.order[0].tolist() == [6, 7, 8, 9, 10, 11, 2, 0, 1, 3, 4, 5]


def test_a_typed_qualtrics_answer_is_a_question_but_no_item(write_rows):
    rows = plain_rows()
    ids = ["_recordId", "duration", *(f"QID{1 + n // 6}_{n % 6}" for n in range(11)), "QID2_5_TEXT"]
    header = [rows[0], rows[0], [f'{{"ImportId":"{name}"}}' for name in ids]]
    mapping, survey = read_survey(write_rows([*header, *rows[1:]]))
    assert mapping.columns(Role.ITEM) == ITEMS[:-1]
    assert survey.n_questions == 12


@pytest.mark.parametrize("heading", ["ID ответа", "Identyfikator odpowiedzi", "Yanıt kimliği", "응답 번호", "Nr"])
def test_the_id_is_found_in_other_languages(write_rows, heading):
    rows = plain_rows()
    rows[0][0] = heading
    assert open_survey(write_rows(rows))[1].column(Role.ID) == 0


def test_a_heading_that_both_header_rows_have_is_still_the_platform_s(write_rows):
    rows = plain_rows()
    second = ["id", "duration", *(f"row {number}" for number in range(12))]
    mapping = open_survey(write_rows([["id", "duration", "Our town", *[""] * 11], second, *rows[1:]]))[1]
    assert [mapping.column(role) for role in (Role.ID, Role.DURATION)] == [0, 1]
