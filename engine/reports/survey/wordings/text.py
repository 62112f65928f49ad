"""Poor open text. The sentences name the question and never quote the answer, which may identify its writer."""

from engine.base.arrays import Ints
from engine.base.language import _, ngettext, shortened
from engine.features.text_quality import POOR, Fault
from engine.reports.survey.wordings.wording import Measure, Sentence, Wording
from engine.signs.sign import Sign
from engine.signs.text import JudgedText
from engine.study.screening import Screening


def wordings() -> dict[str, Wording]:
    return {
        "poor_text": Wording(_("poor open text"), Measure.YES_NO, _wrote),
        "text_score": Wording(_("text score (higher is poorer)"), Measure.COUNT, _wrote, column="heed_text_score"),
    }


def fault_names() -> dict[Fault, str]:
    return {
        Fault.NONE: "",
        Fault.THIN: _("Says little"),
        Fault.OFF_TOPIC: _("Unlike the others"),
        Fault.NON_ANSWER: _("No real answer"),
        Fault.ECHO: _("Repeats the question"),
        Fault.COPIED: _("Same as another's"),
        Fault.MASH: _("Random keys"),
    }


def _wrote(_screening: Screening, sign: Sign, records: Ints) -> list[list[Sentence]]:
    scores, telling = sign.facts["scores"], sign.facts["telling"]
    return [
        [Sentence("text", _fault_text(sign.facts["text"], int(telling[record])))] if scores[record] >= POOR else []
        for record in records.tolist()
    ]


def _fault_text(judged: JudgedText, answer: int) -> str:
    copies = int(judged.quality.copies[answer])
    messages = {
        Fault.THIN: _("gave a short answer to “{question}” that has little in common with other people's"),
        Fault.OFF_TOPIC: _("gave an answer to “{question}” that has few words in common with other people's"),
        Fault.NON_ANSWER: _("gave only a stock phrase for “{question}”, where most answers are in people's own words"),
        Fault.ECHO: _("answered “{question}” with the question's own words"),
        Fault.COPIED: ngettext(
            "gave nearly the same long answer to “{question}” as {n:,} other person",
            "gave nearly the same long answer to “{question}” as {n:,} other people",
            copies,
        ),
        Fault.MASH: _("typed what looks like random or repeated keys for “{question}”"),
    }
    question = judged.names[judged.answers.questions[judged.answers.given[answer]]]
    return messages[Fault(judged.quality.faults[answer])].format(question=shortened(question, 50), n=copies)
