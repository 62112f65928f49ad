import pytest

from engine.mapping.guess import guess_mapping
from engine.mapping.mapping import Cause
from engine.mapping.rows import CAUSES, left_out
from engine.tables.read import read_table
from tests.samples import plain_rows

REFUSERS = [3, 40, 77]
QUESTIONS = [
    ("Do you agree to take part in this study?", "Yes", "No"),
    ("consent", "1", "0"),
    ("Informed consent", "1", "2"),
    ("Q1", "I consent, begin the study", "I do not consent, I do not wish to participate"),
    ("You may be contacted with questions. Do you consent to participate?", "I agree", "I do not agree"),
    ("本調査への参加に同意しますか", "同意する", "同意しない"),
    ("Möchten Sie an dieser Studie teilnehmen?", "Ja", "Nein"),
    ("Acceptez-vous de participer à cette étude ?", "Oui", "Non"),
    ("¿Acepta participar en este estudio?", "Sí", "No"),
    ("您是否同意参加本次调查？", "同意", "不同意"),
    ("Você aceita participar desta pesquisa?", "Sim", "Não"),
    ("Acconsente a partecipare a questo studio?", "Acconsento", "Non acconsento"),
    ("Wilt u deelnemen aan dit onderzoek?", "Ja", "Nee"),
    ("Czy wyrażasz zgodę na udział w badaniu?", "Tak", "Nie"),
    ("Согласны ли вы принять участие в исследовании?", "Да", "Нет"),
    ("Чи згодні ви взяти участь у дослідженні?", "Так", "Ні"),
    ("Bu çalışmaya katılmayı kabul ediyor musunuz?", "Evet", "Hayır"),
    ("Apakah Anda bersedia menjadi responden?", "Ya", "Tidak"),
    ("본 연구 참여에 동의하십니까?", "동의함", "동의하지 않음"),
    ("ท่านยินยอมเข้าร่วมการวิจัยหรือไม่", "ยินยอม", "ไม่ยินยอม"),
    ("Souhlasíte s účastí ve výzkumu?", "Ano", "Ne"),
    ("Samtycker du till att delta i studien?", "Ja", "Nej"),
    ("Bạn có đồng ý tham gia khảo sát này không?", "Có", "Không"),
    ("هل توافق على المشاركة في هذه الدراسة؟", "نعم", "لا"),
]


@pytest.fixture
def without_consent(write_rows):
    """The records left out for it, where `REFUSERS` gave the answer `no`."""

    def records(heading, yes, no, stopped):
        rows = plain_rows()
        rows[0].insert(2, heading)
        for record, row in enumerate(rows[1:]):
            row.insert(2, no if record in REFUSERS else yes)
            if stopped and record in REFUSERS:
                row[3:] = [""] * 12
        table = read_table(write_rows(rows))
        causes = left_out(table, guess_mapping(table).rules)
        return (causes == CAUSES.index(Cause.NO_CONSENT)).nonzero()[0].tolist()

    return records


@pytest.mark.parametrize("stopped", [True, False])
@pytest.mark.parametrize(("heading", "yes", "no"), QUESTIONS)
def test_those_who_refuse_to_take_part_are_left_out(without_consent, heading, yes, no, stopped):
    assert without_consent(heading, yes, no, stopped) == REFUSERS


def test_any_code_is_a_refusal_if_its_people_stopped_there(without_consent):
    assert without_consent("consent", "1", "5", stopped=True) == REFUSERS


def test_an_unknown_code_is_no_refusal_if_its_people_went_on(without_consent):
    assert without_consent("consent", "1", "5", stopped=False) == []


@pytest.mark.parametrize("stopped", [True, False])
def test_a_blank_is_no_refusal(without_consent, stopped):
    assert without_consent("consent", "Yes", "", stopped) == []


@pytest.mark.parametrize(
    "heading",
    [
        "Do you consent to be contacted again?",
        "I consent to my data being shared with other researchers",
        "Would you be willing to participate in a follow-up study?",
        "Thank you for agreeing to take part in this study. May we share your data?",
        "consent_recontact",
        "consent_2",
        "Do you want to take part in local politics?",
        "今後の調査への参加に同意しますか",
        "Sind Sie einverstanden, erneut kontaktiert zu werden?",
    ],
)
def test_those_who_refuse_something_optional_stay(without_consent, heading):
    assert without_consent(heading, "Yes", "No", stopped=False) == []
