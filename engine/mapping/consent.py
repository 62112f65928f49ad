"""Finding the question of consent to take part, and the answers that refuse it."""

import re

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.cells import among, key_of
from engine.mapping.checks import check_options
from engine.mapping.checks_phrases import languages_for, plain_text, says
from engine.mapping.mapping import Cause, Role, RowRule
from engine.mapping.platforms import Layout
from engine.mapping.words import spaced
from engine.tables.table import Column

_LIST = "consent"
# Yes, no, and perhaps "yes, but not to be recorded". With more answers it is a rating.
_MOST_ANSWERS = 3
# A column also holds its headings, a blank and marks for "not shown".
_MOST_TEXTS = _MOST_ANSWERS + 7
# Those who were turned away have answered at most this share of what the others have.
_STOPPED = 0.35
# Where those with the other code went on, it is taken for "no" only if it is as rare as refusals are.
_MOST_REFUSING = 0.2
_NO_AFTER_YES = ({"1": "0"}, {"1": "2"})
_SAMPLE_ROWS = 300
_WORD = re.compile(r"[^\W\d]{4}|[^\x00-\x7f]")
# REDCap writes 0 for a box or a form that was left blank.
_NO_QUESTION = re.compile(r"(?:___\d+|_complete)$")


def consent_rules(layout: Layout) -> tuple[RowRule, ...]:
    columns = layout.table.columns
    refusals = {p: _refusals(layout, p) for p, column in enumerate(columns) if len(column.texts) <= _MOST_TEXTS}
    return tuple(RowRule(position, Cause.NO_CONSENT, values) for position, values in refusals.items() if values)


def _refusals(layout: Layout, position: int) -> tuple[str, ...]:
    table = layout.table
    column, name = table.columns[position], spaced(table.names[position])
    heading = plain_text(table.labels[position] or table.names[position])
    labels = column.codebook.value_labels if column.codebook else {}
    wording = " . ".join([name, heading, *(plain_text(labels.get(text, text)) for text in column.texts)])
    if _NO_QUESTION.search(table.names[position]) or not _WORD.search(wording) or not says(_LIST, "topic", wording):
        return ()
    options = {option: plain_text(labels.get(option, option)) for option in check_options(column)}
    if not 2 <= len(options) <= _MOST_ANSWERS:
        return ()
    refusing = tuple(option for option, words in options.items() if says(_LIST, "refusal", words))
    agreeing = among(column, tuple(option for option in options if option not in refusing))
    needed = _asks_to_take_part(name, heading, list(options.values()))
    if refusing:
        refused = among(column, refusing)
        minority = refused.sum() < agreeing.sum()
        return refusing if agreeing.any() and ((needed and minority) or _stopped(layout, refused, agreeing)) else ()
    commonest, *others = options
    holders = {option: among(column, (option,)) for option in options}
    stopped = tuple(o for o in options if _stopped(layout, holders[o], agreeing & ~holders[o]))
    coded_as_no = {key_of(commonest): key_of(others[0])} in _NO_AFTER_YES and len(others) == 1
    rare = holders[others[0]].sum() <= _MOST_REFUSING * agreeing.sum()
    return stopped or (tuple(others) if needed and coded_as_no and rare else ())


def _asks_to_take_part(name: str, heading: str, answers: list[str]) -> bool:
    """A consent form mentions many things, so what is asked is read from its last sentence and its answers."""
    last = [sentence for sentence in re.split(r"[.?!。] ?| - |\[", heading) if sentence.strip()][-1:]
    asked = [name, *last, *answers] if len(name) < len(heading) else [*last, *answers]
    worded = any(says(_LIST, "take_part", text) for text in (heading, *answers))
    if any(says(_LIST, "optional", text) and not says(_LIST, "take_part", text) for text in asked):
        return False
    return worded or any(
        language["name"].fullmatch(text) for text in (name, heading) for language in languages_for(_LIST, text)
    )


def _stopped(layout: Layout, refused: Flags, agreed: Flags) -> bool:
    added = {position for role in Role for position in layout.candidates(role)}
    questions = [
        column
        for position, (column, import_id) in enumerate(zip(layout.table.columns, layout.import_ids, strict=True))
        if "qid" in import_id.lower() or not (import_id or position in added)
    ]
    return _typical_answers(questions, refused) <= _STOPPED * _typical_answers(questions, agreed)


def _typical_answers(questions: list[Column], people: Flags) -> float:
    rows = np.flatnonzero(people)[:_SAMPLE_ROWS]
    filled = [among(column.take(rows), tuple(check_options(column.take(rows)))) for column in questions]
    return float(np.median(np.sum(filled, 0))) if filled else 0.0
