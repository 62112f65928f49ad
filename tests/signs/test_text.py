import numpy as np
import pytest

from engine.features.text_quality import Fault
from engine.mapping.words import word_list
from tests.samples import outcome_of
from tests.signs.samples import QUESTION, honest_answers, marked, signs_in

LONG = "In conclusion, healthcare plays a vital role in modern society and offers numerous benefits to all."
NOTHING = [
    *(
        "None",
        "N/A",
        "no comments.",
        "Nothing else to add, thanks",
        "-",
        "特になし",
        "特にありません",
        "Keine Anmerkungen",
    ),
    *("RAS", "ninguno", "没有", "无", "Nada a declarar", "Niente", "n.v.t.", "Brak uwag", "Нет", "Немає", "Yok"),
    *("Tidak ada", "없습니다", "ไม่มีค่ะ", "لا يوجد"),
]


@pytest.fixture
def text_file(write_rows):
    """Nothing but an id and text. The given answers come first, and 150 honest ones follow."""

    def write(*first, question=QUESTION):
        answers = [*first, *honest_answers(150)]
        return write_rows([["id", question], *([f"p{n}", answer] for n, answer in enumerate(answers))])

    return write


def fault_of(sign, record):
    return Fault(sign.facts["text"].quality.faults[int(sign.facts["telling"][record])])


def test_honest_answers_are_not_poor(text_file):
    assert marked(signs_in(text_file())["poor_text"]) == []


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        *((mash, Fault.MASH) for mash in ("fdbfdsbyxfb", "asdf", "qwerty", "aaaa", "jkjkjk", "sdkfj lksdjf", "йцукен")),
        *((mash, Fault.MASH) for mash in ("ああああ", "あいうえお", "ｆｄｓｆｇｈ", "ㅁㄴㅇㄹ")),
        ("good", Fault.NON_ANSWER),
        ("I don't know", Fault.NON_ANSWER),
        (QUESTION + "?", Fault.ECHO),
        ("Quantum computers exploit superposition for calculation", Fault.OFF_TOPIC),
        ("zebra", Fault.THIN),
    ],
)
def test_a_poor_answer_is_found_and_named(text_file, answer, fault):
    sign = signs_in(text_file(answer))["poor_text"]
    assert marked(sign) == [0]
    assert fault_of(sign, 0) == fault


@pytest.mark.parametrize(
    "word", ["strengths", "Angstschweiß", "bezwzględny", "NHS GP", "rhythm", "property", "www.nhs.uk/xkcd", "wszystko"]
)
def test_words_with_many_consonants_are_no_mash(text_file, word):
    assert fault_of(signs_in(text_file(word))["poor_text"], 0) != Fault.MASH


def test_a_long_text_that_several_people_gave_is_copied(text_file):
    sign = signs_in(text_file(LONG, LONG.upper(), LONG.replace("numerous", "many")))["poor_text"]
    assert [fault_of(sign, record) for record in range(3)] == [Fault.COPIED] * 3


def test_a_form_that_was_sent_again_did_not_copy_its_own_text(write_rows):
    forms = [[LONG] * 5] * 2 + [
        list(own) for own in zip(*(honest_answers(100, seed) for seed in range(5)), strict=True)
    ]
    rows = [["id", *(f"{QUESTION} ({n})" for n in range(5))], *([n, *form] for n, form in enumerate(forms))]
    assert fault_of(signs_in(write_rows(rows))["poor_text"], 0) != Fault.COPIED


def test_one_person_may_repeat_their_own_text(write_rows):
    answers = [LONG, LONG, *honest_answers(100)]
    rows = [["member_id", QUESTION], *([f"M{n // 2:05}", answer] for n, answer in enumerate(answers))]
    assert fault_of(signs_in(write_rows(rows))["poor_text"], 0) != Fault.COPIED


def test_nothing_is_an_honest_answer_in_every_language(text_file):
    listed = [each for words in word_list("text")["languages"].values() for each in words["nothing"].split("|")]
    for start in range(0, len(answers := NOTHING + listed), 30):
        assert marked(signs_in(text_file(*answers[start : start + 30]))["poor_text"]) == []


def test_in_a_box_for_comments_only_mash_is_poor(text_file):
    path = text_file("good", "zebra", "fdbfdsbyxfb", *["no"] * 10, question="Do you have any comments?")
    assert marked(signs_in(path)["poor_text"]) == [2]


def test_one_real_answer_outweighs_a_thin_one_but_not_mash(write_rows):
    first = ["zebra", "fdbfdsbyxfb", *honest_answers(100)]
    rows = [["id", QUESTION, "And the time before?"], *zip(range(102), first, honest_answers(102, 1), strict=True)]
    assert marked(signs_in(write_rows(rows))["poor_text"]) == [1]


def test_one_real_answer_does_not_outweigh_two_poor_ones(write_rows):
    columns = [
        [first, *honest_answers(100, seed)] for seed, first in enumerate(["good", "zebra", "the staff was helpful"])
    ]
    rows = [["id", QUESTION, "And the time before?", "And before that?"], *zip(range(101), *columns, strict=True)]
    assert marked(signs_in(write_rows(rows))["poor_text"]) == [0]


def test_with_a_row_for_each_answer_each_is_judged_by_its_own_prompt(write_rows):
    prompts = ["Describe your last visit", "Describe the visit before"] * 50
    answers = [prompts[0], *honest_answers(99)]
    sign = signs_in(write_rows([["id", "prompt", "response"], *zip(range(100), prompts, answers, strict=True)]))
    assert fault_of(sign["poor_text"], 0) == Fault.ECHO


def test_first_rows_with_rare_prompts_are_records_and_not_headings(write_rows):
    prompts = ["Describe the car park", "Describe the lift", *["Describe your visit", "Describe the one before"] * 30]
    rows = [
        [f"P{n:03}", prompt, answer] for n, (prompt, answer) in enumerate(zip(prompts, honest_answers(62), strict=True))
    ]
    assert len(signs_in(write_rows([["id", "prompt", "response"], *rows]))["text_score"].value) == 62


def test_a_file_of_ids_and_text_is_screened_and_the_poorest_text_scores_highest(text_file):
    scores = outcome_of(text_file("", "fdbfdsbyxfb")).screening.values("text_score")
    assert np.isnan(scores[0])
    assert np.nanargmax(scores) == 1
