"""The labels are model-made, as the word lists are."""

import pytest

from engine.mapping.answers import answers_in
from engine.mapping.cells import key_of
from engine.mapping.kinds import AnswerKind, kind_of
from engine.mapping.label_scales import known_order
from engine.tables.table import Column

SCALES = """
Discordo totalmente|Discordo parcialmente|Nem concordo nem discordo|Concordo parcialmente|Concordo totalmente
Nunca|Raramente|Às vezes|Frequentemente|Sempre
Muito insatisfeito|Insatisfeito|Indiferente|Satisfeito|Muito satisfeito
Péssimo|Ruim|Regular|Bom|Ótimo
Fortemente in disaccordo|In disaccordo|Né d'accordo né in disaccordo|D'accordo|Fortemente d'accordo
Per niente|Poco|Abbastanza|Molto|Moltissimo
Mai|Raramente|A volte|Spesso|Sempre
Helemaal mee oneens|Mee oneens|Neutraal|Mee eens|Helemaal mee eens
Nooit|Zelden|Soms|Vaak|Altijd
Zeer ontevreden|Ontevreden|Niet tevreden, niet ontevreden|Tevreden|Zeer tevreden
Zdecydowanie się nie zgadzam|Raczej się nie zgadzam|Ani tak, ani nie|Raczej się zgadzam|Zdecydowanie się zgadzam
Zdecydowanie nie|Raczej nie|Trudno powiedzieć|Raczej tak|Zdecydowanie tak
Nigdy|Rzadko|Czasami|Często|Bardzo często
Полностью не согласен|Скорее не согласен|Затрудняюсь ответить|Скорее согласен|Полностью согласен
Никогда|Редко|Иногда|Часто|Всегда
Нет|Скорее нет, чем да|Скорее да, чем нет|Да
Зовсім не згоден|Скоріше не згоден|Важко сказати|Скоріше згоден|Повністю згоден
Ніколи|Рідко|Іноді|Часто|Завжди
Kesinlikle Katılmıyorum|Katılmıyorum|Kararsızım|Katılıyorum|KESİNLİKLE KATILIYORUM
Hiçbir zaman|Nadiren|Bazen|Sık sık|Her zaman
Hiç memnun değilim|Memnun değilim|Ne memnunum ne değilim|Memnunum|Çok memnunum
Sangat tidak setuju|Tidak setuju|Kurang setuju|Setuju|Sangat setuju
Tidak pernah|Jarang|Kadang-kadang|Sering|Selalu
전혀 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다
매우 불만족|불만족|보통|만족|매우 만족
전혀 아니다|아니다|보통이다|그렇다|매우 그렇다
ไม่เห็นด้วยอย่างยิ่ง|ไม่เห็นด้วย|ไม่แน่ใจ|เห็นด้วย|เห็นด้วยอย่างยิ่ง
น้อยที่สุด|น้อย|ปานกลาง|มาก|มากที่สุด
لا أوافق بشدة|لا أوافق|محايد|أوافق|أوافق بشدة
غير موافق بشدة|غير موافق|محايد|موافق|موافق بشده
أبداً|نادراً|أحياناً|غالباً|دائماً
Instämmer inte alls|Instämmer delvis|Instämmer|Instämmer helt
Rozhodně nesouhlasím|Spíše nesouhlasím|Spíše souhlasím|Rozhodně souhlasím
Hoàn toàn không đồng ý|Không đồng ý|Bình thường|Đồng ý|Hoàn toàn đồng ý
Not difficult at all|Somewhat difficult|Very difficult|Extremely difficult
Very untasty|Untasty|Tasty|Very tasty
Very cold|Cold|Neither cold nor warm|Warm|Very warm
strongly_disagree|disagree|neutral|agree|strongly_agree
Never|Less than once a month|Once a month|2-3 times a month|Once a week|Several times a week|Daily
None|1-2 hours|3-5 hours|More than 5 hours
Poor|Fair|Good|Very good|Excellent
Very weak|Weak|Moderate|Strong|Very strong
Never|Rarely (1-2 times)|Sometimes (3-5 times)|Often (6+ times)
A.非常不满意|B.不满意|C.一般|D.满意|E.非常满意
Sehr selten|Selten|Eher selten|Eher häufig|Häufig|Sehr häufig
Much worse|Somewhat worse|About the same|Somewhat better|Much better
Definitely not|Probably not|Might or might not|Probably yes|Definitely yes
Does not describe me|Describes me slightly well|Describes me very well|Describes me extremely well
None at all|A little|A moderate amount|A lot|A great deal
Not like me at all|Not much like me|Somewhat like me|Mostly like me|Very much like me
At no time|Some of the time|Less than half of the time|More than half of the time|Most of the time|All of the time
Not at all|To a small extent|To some extent|To a moderate extent|To a great extent|To a very great extent
Very low|Low|Moderate|High|Very high
Poor|Below average|Average|Above average|Excellent
Very conservative|Conservative|Moderate|Liberal|Very liberal
Far too little|Too little|About right|Too much|Far too much
Hate it|Dislike it|Neutral|Like it|Love it
No difficulty|Some difficulty|A lot of difficulty|Cannot do at all
Never|Once|A few times|Many times
Nein, auf keinen Fall|Nein, eher nicht|Vielleicht|Ja, wahrscheinlich|Ja, definitiv
Certainement pas|Probablement pas|Peut-être|Probablement|Certainement
Mucho peor|Peor|Igual|Mejor|Mucho mejor
Piorou muito|Piorou|Não mudou|Melhorou|Melhorou muito
Decisamente no|Più no che sì|Più sì che no|Decisamente sì
Низкий|Ниже среднего|Средний|Выше среднего|Высокий
没有影响|影响较小|一般|影响较大|影响很大
Διαφωνώ απόλυτα|Διαφωνώ|Ούτε συμφωνώ ούτε διαφωνώ|Συμφωνώ|Συμφωνώ απόλυτα
Täysin eri mieltä|Jokseenkin eri mieltä|Ei samaa eikä eri mieltä|Jokseenkin samaa mieltä|Täysin samaa mieltä
Egyáltalán nem értek egyet|Inkább nem értek egyet|Semleges|Inkább egyetértek|Teljesen egyetértek
Dezacord total|Dezacord|Neutru|Acord|Acord total
Uopće se ne slažem|Ne slažem se|Niti se slažem niti se ne slažem|Slažem se|U potpunosti se slažem
כלל לא מסכים|לא מסכים|ניטרלי|מסכים|מסכים מאוד
کاملا مخالفم|مخالفم|نظری ندارم|موافقم|کاملا موافقم
Very difficult|Difficult|Neutral|Easy|Very easy
Far below average|Somewhat below average|Average|Somewhat above average|Far above average
Never true|Rarely true|Sometimes true|Often true|Very often or always true
Not at all true|Hardly true|Moderately true|Exactly true
Not important|Of little importance|Moderately important|Important|Very important
Stimme gar nicht zu|Stimme nicht zu|Stimme eher nicht zu|Weder noch|Stimme eher zu|Stimme zu|Stimme voll zu
Muy malo|Malo|Regular|Bueno|Muy bueno|Excelente
""".strip().splitlines()


@pytest.mark.parametrize("scale", SCALES)
def test_labels_are_put_in_order_by_their_words(scale):
    labels = [key_of(label) for label in scale.split("|")]
    assert known_order(sorted(labels)) == labels


@pytest.mark.parametrize(
    "opt_out",
    [
        *("Não sei", "Non so", "Weet ik niet", "Nie dotyczy", "Не знаю", "Не стосується", "Bilmiyorum"),
        *("Tidak tahu", "해당 없음", "ไม่ทราบ", "لا أعرف", "Does not apply", "6 - Não se aplica"),
    ],
)
def test_an_opt_out_is_no_answer(opt_out):
    assert answers_in(Column.of_cells(["1", "2", "3", opt_out] * 5)).missing == (opt_out,)


def test_does_not_apply_is_the_low_end_of_a_scale_of_applying():
    assert not answers_in(Column.of_cells(["Does not apply", "Applies a little", "Applies fully"] * 5)).missing


@pytest.mark.parametrize(
    "labels",
    [
        "no, i live alone|yes, with a partner|yes, with my parents",
        "employed|not employed|retired|student",
        "18-24|25-34|35 or more",
        "maybe|no|yes",
    ],
)
def test_categories_are_not_taken_for_rating_words(labels):
    assert kind_of(tuple(labels.split("|"))) != AnswerKind.RATING
