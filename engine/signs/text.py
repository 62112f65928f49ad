"""Open answers that are random keys, copied, echoed, off the topic or next to nothing."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.progress import Progress
from engine.features.text_quality import POOR, Fault, OpenAnswers, Quality, judge_text
from engine.mapping.mapping import Role
from engine.mapping.sign_roles import NOT_SHOWN
from engine.signs.duplicates_forms import sent_again
from engine.signs.duplicates_people import NOBODY, ids_of
from engine.signs.sign import Respondents, Sign
from engine.tables.table import Column

_NOT_WRITTEN = {"", "(空)", "(跳过)", *NOT_SHOWN}


@dataclass(frozen=True, eq=False)
class JudgedText:
    """Every open answer, for the sentences and for review."""

    answers: OpenAnswers
    quality: Quality
    records: Ints
    """The record of each answer."""
    names: list[str]
    """Each question's heading."""


def respondent_signs(respondents: Respondents, progress: Progress) -> list[Sign]:
    """The fact `telling` is, for each record, the answer that gave it its score."""
    answers, people, names = _open_answers(respondents)
    if not len(people):
        return []
    quality = judge_text(answers, progress)
    scores, telling = _by_person(quality, people, len(respondents.records))
    judged = JudgedText(answers, quality, respondents.records[people], names)
    facts: dict[str, Any] = {
        "text": judged,
        "scores": respondents.by_record(scores),
        "telling": respondents.by_record(telling),
    }
    poor = np.where(np.isnan(scores), np.nan, scores >= POOR)
    return [Sign("text_score", facts["scores"], facts), Sign("poor_text", respondents.by_record(poor), facts)]


def _by_person(quality: Quality, people: Ints, count: int) -> tuple[Floats, Floats]:
    """People are judged by their best answer, since anyone may be brief once.

    That does not excuse mash, copies or echoes, nor being poor in most answers. Those who wrote only "none"
    get the usual score, 0.
    """
    plain, faulty = quality.faults >= Fault.ECHO, quality.faults != Fault.NONE
    mostly_poor = 2 * np.bincount(people, faulty) > np.bincount(people, ~np.isnan(quality.scores))
    within = np.where(plain, -quality.scores, np.nan_to_num(quality.scores, nan=np.inf))
    order = np.lexsort((within, ~(faulty & mostly_poor[people]), ~plain, people))
    telling = order[np.diff(people[order], prepend=-1) != 0]
    scores, answers = np.full((2, count), np.nan)
    scores[people[telling]], answers[people[telling]] = np.nan_to_num(quality.scores[telling]), telling
    return scores, answers


def _open_answers(respondents: Respondents) -> tuple[OpenAnswers, Ints, list[str]]:
    """Also the respondent behind each answer, and each question's heading."""
    table, mapping = respondents.table, respondents.mapping
    texts: list[str] = []
    names: list[str] = []
    wordings, optional, questions = [], [], []
    people, given = [np.zeros(0, int)], [np.zeros(0, int)]
    for position in mapping.columns(Role.TEXT):
        column = table.columns[position].take(respondents.records)
        written = np.array([text.strip() not in _NOT_WRITTEN for text in column.texts], bool)[column.codes]
        for prompt, asked in _by_prompt(respondents):
            writers = asked[written[asked]]
            if len(writers):
                codes, which = np.unique(column.codes[writers], return_inverse=True)
                people.append(writers)
                given.append(which + len(texts))
                texts += [column.texts[code] for code in codes.tolist()]
                questions += [len(names)] * len(codes)
                names.append(prompt or table.names[position])
                wordings.append(prompt or table.labels[position] or table.names[position])
                optional.append(2 * len(writers) < len(asked))
    everyone = np.concatenate(people)
    writers = _identities(respondents)[everyone] if texts else everyone
    answers = OpenAnswers(
        texts, np.array(questions, int), wordings, np.array(optional, bool), np.concatenate(given), writers
    )
    return answers, everyone, names


def _identities(respondents: Respondents) -> Ints:
    """A number that one person's records share, so that nobody is said to have copied their own text."""
    firsts, again = respondents.originals.copy(), sent_again(respondents)
    firsts[again.later] = firsts[again.earlier]
    for ids in ids_of(respondents)[:1]:
        return np.where(ids.groups == NOBODY, firsts, len(firsts) + ids.groups)[firsts]
    return firsts


def _by_prompt(respondents: Respondents) -> list[tuple[str, Ints]]:
    """Each question and who was asked it, in a file with a row for each answer; else everyone, once."""
    position = respondents.mapping.column(Role.PROMPT)
    if position is None:
        return [("", np.arange(len(respondents.records)))]
    prompts: Column = respondents.table.columns[position].take(respondents.records)
    order = np.argsort(prompts.codes, kind="stable")
    return [
        (prompts.text(some[0]), some) for some in np.split(order, np.flatnonzero(np.diff(prompts.codes[order])) + 1)
    ]
