"""Proposing attention checks and their right answers."""

import re
from collections import Counter

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.answers import point_key
from engine.mapping.cells import code_and_label, key_of
from engine.mapping.doubts import DoubtKey, Doubts, doubt_of
from engine.mapping.grids import Candidate, FoundGrid
from engine.mapping.stems import own_wording
from engine.mapping.words import means_no_answer, question_pattern, spaced
from engine.tables.table import Column

_QUOTES = "\"'“”„«»「」『』‘’ :*(["
_NOT_SHOWN = ("-99", "-77", "-66", "-9")


def check_options(column: Column) -> dict[str, int]:
    """The answers given to a check, commonest first, with different spellings of one answer counted together."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for text, count in column.used(50).items():
        if _is_answer(column, text):
            counts[spellings.setdefault(key_of(text), " ".join(text.split()))] += count
    return dict(counts.most_common())


def check_results(column: Column, right: tuple[str, ...]) -> tuple[Flags, Flags]:
    """Who answered the check, and who failed it. A blank is no failure: that person may never have seen it."""
    passing = {key_of(text) for text in right}
    answered = np.array([bool(right) and _is_answer(column, text) for text in column.texts], bool)
    wrong = np.array([key_of(text) not in passing for text in column.texts], bool)
    return answered[column.codes], (answered & wrong)[column.codes]


def _is_answer(column: Column, text: str) -> bool:
    key = key_of(text)
    declared = column.codebook.missing_values if column.codebook else ()
    return key not in _NOT_SHOWN and text not in declared and not (len(key) < 7 and means_no_answer(key))


def announced_checks(candidates: list[Candidate]) -> list[Candidate]:
    """Columns whose name or wording says that they are checks."""
    stems = Counter(candidate.stem.key for candidate in candidates if candidate.stem)
    headings = [candidate.label or candidate.name for candidate in candidates]
    questions = [heading.replace(own_wording(heading), "") for heading in headings]
    shared = Counter(questions)
    return [
        candidate
        for candidate, heading, question in zip(candidates, headings, questions, strict=True)
        # An instruction above a whole grid makes none of its rows a check.
        if _worded_as_check(key_of(own_wording(heading) if shared[question] > 2 else heading), candidate)
        or _named_as_check(candidate, stems[candidate.stem.key] if candidate.stem else 1)
    ]


def _worded_as_check(wording: str, candidate: Candidate) -> bool:
    if question_pattern("check_wording").search(wording):
        return True
    return _asked_for(wording, candidate.column) is not None and _commonest_share(candidate) > 0.5


def _named_as_check(candidate: Candidate, namesakes: int) -> bool:
    if candidate.named_as("check_name"):
        return namesakes <= 3 or _commonest_share(candidate) > 0.6
    has_wording = len(candidate.label.split()) > 4
    return candidate.named_as("weak_check_name") and not has_wording and _commonest_share(candidate) > 0.7


def _commonest_share(candidate: Candidate) -> float:
    answers = candidate.answers
    return max((*answers.codes.values(), *answers.labels.values())) / answers.total


def unannounced_checks(found: FoundGrid) -> list[Candidate]:
    """Where a file has no wording, a check shows as the one row on which nearly everyone gives the same odd answer."""
    size = len(found.grid.scale.points)
    if (
        len(found.members) < 5
        or len(found.points) < 30
        or any(len((m.label or m.name).split()) > 3 for m in found.members)
    ):
        return []
    counts = np.stack([(found.points == point).sum(0) for point in range(size)], 1)
    shares = counts.max(1) / np.maximum(counts.sum(1), 1)
    odd = ~np.isin(counts.argmax(1), (0, (size - 1) / 2, size - 1))
    stands_out = odd & (shares >= 0.8) & (counts.sum(1) >= 30) & (shares > np.percentile(shares, 70) + 0.3)
    return [member for member, out in zip(found.members, stands_out, strict=True) if out]


def right_answers(heading: str, column: Column) -> tuple[tuple[str, ...], Doubts]:
    """The likely right answer, and any doubt about it. An answer that most people fail is never accepted."""
    options = check_options(column)
    commonest = next(iter(options), None)
    if commonest is None or options[commonest] * 2 <= sum(options.values()):
        return (), doubt_of(DoubtKey.NO_COMMON_ANSWER)
    asked = _asked_for(key_of(heading), column)
    if asked == commonest:
        return (commonest,), ()
    if asked is not None:
        return (commonest,), doubt_of(DoubtKey.ASKED_FOR_ANOTHER, asked, commonest)
    return (commonest,), doubt_of(DoubtKey.COMMONEST_ANSWER, commonest)


def _asked_for(wording: str, column: Column) -> str | None:
    """The column's answer that stands right beside an instruction such as "please select"."""
    after = [wording[found.end() :] for found in question_pattern("instruction").finditer(wording)]
    before = [
        wording[: found.start()].rstrip(_QUOTES) for found in question_pattern("instruction_after").finditer(wording)
    ]
    if not after and not before:
        return None
    filler = re.compile(rf"(?:[{re.escape(_QUOTES)}]|(?:{question_pattern('instruction_filler').pattern})\b)*")
    after = [filler.sub("", text, count=1) for text in after]
    labels = column.codebook.value_labels if column.codebook else {}
    forms = {
        form: option
        for option in check_options(column)
        for form in (point_key(option, True), code_and_label(key_of(option))[1], spaced(labels.get(option, "")))
        if form
    }
    for form in sorted(forms, key=len, reverse=True):
        # "Select 1 to 5" and "choose 3 options" ask for no answer in particular.
        whole = re.compile(
            re.escape(form)
            + (r"(?!\d| ?(?:to|-|or) ?\d| (?:options|answers|of)\b)" if form.isdigit() else r"(?![a-z])")
        )
        if any(whole.match(text) for text in after) or any(text.endswith(form) for text in before):
            return forms[form]
    return None
