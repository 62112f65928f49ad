import json

import numpy as np
import pytest

from engine.mapping.checks import check_results
from engine.mapping.checks_right import right_answers
from engine.mapping.guess import guess_mapping
from engine.mapping.mapping import Role
from engine.tables.read import read_table
from engine.tables.table import Column
from tests.samples import plain_rows, with_columns

NINE_IN_TEN = list("22222222222222222241")
SEVEN_IN_TEN = list("2222222415")
AGREEMENT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
INSTRUCTIONS = [
    "Please mark strongly agree for this question",
    "Please mark strongly agree for this question.",
    "Select “Disagree”",
    "To show that you are paying attention, respond with neutral",
    "I often feel tired. For this item, please choose the middle option.",
    "Answer this question with 'somewhat agree' so that we know you read it",
    "We would like to know your favourite sport. Please ignore the question and click on the box saying 'Other'.",
    "この項目では「あてはまらない」を選んでください",
    "ここは一番右を選択してください",
    "Bitte kreuzen Sie hier stimme eher nicht zu an",
    "Bitte „trifft nicht zu“ ankreuzen",
    "Veuillez sélectionner « Pas du tout d'accord » pour cette question",
    "Pour cette question, cochez plutôt d'accord",
    "Por favor, seleccione totalmente de acuerdo en esta pregunta",
    "本题请选择“比较不同意”",
    "這題請選非常同意",
    "Por favor, marque discordo totalmente nesta questão",
    "Per favore, seleziona «molto d'accordo» per questa domanda",
    "Kies bij deze vraag helemaal mee eens",
    "W tym pytaniu proszę zaznaczyć odpowiedź „raczej się nie zgadzam”",
    "В этом вопросе выберите вариант «скорее не согласен»",
    "У цьому питанні оберіть «повністю згоден»",
    "Lütfen bu soruda kesinlikle katılıyorum seçeneğini işaretleyiniz",
    "Untuk pertanyaan ini, pilihlah jawaban sangat setuju",
    "이 문항에는 '매우 그렇다'를 선택해 주세요",
    "ข้อนี้กรุณาเลือกเห็นด้วยอย่างยิ่ง",
    "U této otázky prosím zvolte rozhodně souhlasím",
    "Vänligen välj instämmer helt på denna fråga",
    "Vui lòng chọn hoàn toàn đồng ý cho câu này",
    "يرجى اختيار أوافق بشدة في هذا السؤال",
]
BOGUS = [
    "I am paid biweekly by leprechauns",
    "I have been to every country in the world.",
    "私は火星に行ったことがある",
    "Ich wurde am 30. Februar geboren",
    "Je ne comprends pas un mot de français",
    "Nunca me he cepillado los dientes",
    "我从来没有刷过牙",
    "Já visitei todos os países do mundo",
    "Non ho mai usato un computer",
    "Ik heb nog nooit mijn tanden gepoetst",
    "Urodziłem się 30 lutego",
    "Я никогда не чистил зубы",
    "Я народився 30 лютого",
    "Dişlerimi hiç fırçalamadım",
    "Saya lahir pada tanggal 30 Februari",
    "나는 2월 30일에 태어났다",
    "ฉันไม่เคยแปรงฟัน",
    "زرت جميع دول العالم",
]
ORDINARY = [
    "I pay attention to details",
    "I have trouble paying attention",
    "How often do you lose your place while you are reading?",
    "Quality control is important in my team",
    "Please select how often you cook",
    "Please select your country",
    "Please select the language",
    "Please choose one",
    "Select 2 options",
    "What is your gender? (Select 1)",
    "How many children do you have? If none, enter 2",
    "Please answer yes or no",
    "Rate your mood from 1 to 5",
    "Please select 1 for never and 5 for always",
    "I always answer no when asked for a favour",
    "Do you own a car? Select “No” if you lease one.",
    "Please select “I agree” to continue",
    "This survey includes attention checks. Will you do your best?",
    "Manipulation check: please select the person you saw",
    "Comprehension check: how much does player B receive?",
    "Did you check your answers?",
    "manipulation_check",
    "comp_check_1",
    "audio_check",
    "Diabetes type 2",
    "answer_option_2",
    "Give support",
    "Please enter 0 for none",
    "Please select 1 = never, 5 = always",
    "Please rate “Customer service”",
    "Please click “Yes” to receive the results",
    "「満足度」を選択してください",
    "Check-in",
    "あてはまるものを選んでください",
    "この項目について、あてはまるものを1つ選んでください",
    "該当しない場合は「いいえ」を選んでください",
    "请选择您的性别",
    "Bitte wählen Sie eine Antwort aus",
    "Seleccione 2 opciones",
    "Выберите ваш пол",
]


def labelled(cells):
    return [AGREEMENT[int(cell) - 1] for cell in cells]


@pytest.fixture
def guessed(write_rows):
    """The fields of the added columns, which follow two grids."""

    def guess(columns, spell=str):
        mapping = guess_mapping(read_table(write_rows(with_columns(plain_rows(spell=spell), **columns))))
        return mapping.fields[-len(columns) :]

    return guess


def state(field):
    return field.role, set(field.right), "doubted" if field.doubt else "certain"


@pytest.mark.parametrize("wording", INSTRUCTIONS)
def test_an_instruction_is_certain_where_four_in_five_gave_one_code(guessed, wording):
    (field,) = guessed({wording: NINE_IN_TEN})
    assert state(field) == (Role.CHECK, {"2"}, "certain")


@pytest.mark.parametrize("wording", INSTRUCTIONS)
def test_an_instruction_is_doubted_where_fewer_gave_one_code(guessed, wording):
    (field,) = guessed({wording: SEVEN_IN_TEN})
    assert state(field) == (Role.CHECK, {"2"}, "doubted")


@pytest.mark.parametrize(
    "wording",
    [
        "Please select 2 for this row",
        "Bitte kreuzen Sie hier die 2 an",
        "Veuillez cocher la case 2",
        "Por favor, marque la opción 2",
        "ここでは「2」を選んでください",
        "이 문항은 2번을 선택하세요",
    ],
)
def test_a_check_is_certain_where_the_wording_and_most_people_agree(guessed, wording):
    (field,) = guessed({wording: SEVEN_IN_TEN})
    assert state(field) == (Role.CHECK, {"2"}, "certain")


def test_an_instruction_is_found_among_the_rows_of_a_grid(write_rows):
    rows = plain_rows(spell=lambda code: AGREEMENT[code - 1])
    above = "How far do you agree? If you are unsure, select Neither agree nor disagree."
    rows[0][2:] = [f"{above} - I like thing {number}" for number in range(12)]
    rows[0][6] = f"{above} - Please mark strongly agree for this question"
    for person, row in enumerate(rows[1:]):
        row[6] = AGREEMENT[4 if person % 4 else 1]
    mapping = guess_mapping(read_table(write_rows(rows)))
    assert mapping.columns(Role.CHECK) == [6]
    assert state(mapping.fields[6]) == (Role.CHECK, {"Strongly agree"}, "certain")


@pytest.mark.parametrize("wording", ["Please select 2 to show that you are reading ({})", "Please select 2. {}"])
def test_one_instruction_may_be_given_several_times(guessed, wording):
    fields = guessed({wording.format(n): NINE_IN_TEN[n:] + NINE_IN_TEN[:n] for n in range(3)})
    assert [state(field) for field in fields] == [(Role.CHECK, {"2"}, "certain")] * 3


def test_an_instruction_may_name_two_answers(guessed):
    wording = "To show you are paying attention, select agree or strongly agree"
    (field,) = guessed({wording: labelled("4545454512")})
    assert state(field) == (Role.CHECK, {"Agree", "Strongly agree"}, "certain")


def test_a_crowd_never_overrules_the_words_of_an_instruction(guessed):
    (field,) = guessed({"Attention check: please select Agree": labelled(NINE_IN_TEN)})
    assert state(field) == (Role.CHECK, {"Agree"}, "doubted")


def test_no_answer_is_right_where_the_codes_are_evenly_spread(guessed):
    (field,) = guessed({"Attention check: select 3": list("12345")})
    assert state(field) == (Role.CHECK, set(), "doubted")


def test_those_who_answer_a_question_to_be_left_blank_fail(guessed):
    cells = [""] * 8 + ["2", "4"]
    (field,) = guessed({"Please leave this question blank": cells})
    assert check_results(Column.of_cells(cells), field.right)[1].tolist() == [False] * 8 + [True] * 2


def test_a_word_to_be_typed_is_a_check_however_many_wrong_words_there_are(guessed):
    typed = [*["Purple", "purple "] * 55, *(f"wrong {letter}{other}" for letter in "abcde" for other in "abcdefgh")]
    (field,) = guessed({"To show you are paying attention, type the word “purple”": typed})
    assert state(field) == (Role.CHECK, {"Purple"}, "certain")


def test_a_slider_may_be_slightly_off(guessed):
    (field,) = guessed({"Please move the slider to 50": ["50"] * 7 + ["51", "80", "100"]})
    assert state(field) == (Role.CHECK, {"50", "51"}, "certain")


@pytest.mark.parametrize("wording", BOGUS)
def test_a_bogus_item_is_passed_by_any_disagreement(guessed, wording):
    (field,) = guessed({wording: list("1111122234")})
    assert state(field) == (Role.CHECK, {"1", "2"}, "certain")


def test_a_statement_true_of_everyone_is_passed_by_any_agreement(guessed):
    (field,) = guessed({"I am able to remember my own name": labelled("5555544431")})
    assert state(field) == (Role.CHECK, {"Agree", "Strongly agree"}, "certain")


def test_a_bogus_item_whose_codes_seem_reversed_is_doubted(guessed):
    (field,) = guessed({BOGUS[0]: list("5555544431")})
    assert state(field) == (Role.CHECK, {"4", "5"}, "doubted")


@pytest.mark.parametrize("name", ["attn1", "AttentionCheck", "check_5", "catch_2", "ダミー"])
def test_a_check_known_only_by_its_name_is_doubted(guessed, name):
    (field,) = guessed({name: NINE_IN_TEN})
    assert state(field) == (Role.CHECK, {"2"}, "doubted")


@pytest.mark.parametrize(
    ("label", "doubts"),
    [("Please select one to two per week", 0), ("Select the statement that best reflects how you answered", 1)],
)
def test_a_named_check_is_an_instruction_only_if_it_leaves_no_choice(label, doubts):
    assert len(right_answers([("attn_1", label)], [Column.of_cells(NINE_IN_TEN)], 0)[1]) == doubts


@pytest.mark.parametrize("wording", ORDINARY)
def test_other_questions_are_no_checks_however_many_agree(guessed, wording):
    (field,) = guessed({wording: NINE_IN_TEN})
    assert field.role != Role.CHECK


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("attn1_pass", "1111111111111111" + "1100"),
        ("attention_check", "0000000000000000" + "0011"),
        ("attn_any", "1100000000000000" + "0011"),
        ("attn", "1122222222222222" + "2210"),
    ],
)
def test_recodes_of_checks_are_not_more_checks(guessed, name, cells):
    second = list("15333333333333333334")
    fields = guessed({"attn1": NINE_IN_TEN, "attn2": second, name: list(cells)})
    assert [field.role == Role.CHECK for field in fields] == [True, True, False]


def test_pass_or_fail_columns_are_the_checks_where_the_answers_are_gone(guessed):
    fields = guessed(
        {"check1_pass": list("1111111100"), "check2_pass": list("0111111110"), "check_sum": list("1222222210")}
    )
    assert [field.role == Role.CHECK for field in fields] == [True, True, False]


def test_the_guess_agrees_with_the_authors_on_nearly_everyone_in_real_surveys(shared):
    agreed = []
    for path in (shared / "surveys").glob("*/survey.json"):
        table = read_table(path.with_name("data.csv"))
        for check in json.loads(path.read_text())["checks"]:
            position = table.names.index(check["column"])
            right = right_answers([(name, "") for name in table.names], table.columns, position)[0]
            truth = check_results(table.columns[position], tuple(map(str, check["pass"])))[1]
            agreed.append(np.mean(check_results(table.columns[position], right)[1] == truth))
    assert min(agreed) >= 0.95
