"""Which columns are attention checks."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from engine.base.arrays import Flags
from engine.mapping.candidates import Candidate, FoundGrid
from engine.mapping.cells import among
from engine.mapping.checks import check_results
from engine.mapping.checks_right import NEARLY_EVERYONE, Question, right_answers
from engine.mapping.checks_wording import Headings
from engine.mapping.doubts import DoubtKey
from engine.tables.table import Column

# More columns of one name than this may be a scale about attention, unless their answers look like a check's.
_NAMESAKES = 3
_CHECK_LIKE_SHARE = 0.6
_WEAKLY_NAMED_SHARE = 0.7
_WORDS_IN_A_QUESTION = 5
# A recode may differ from Heed's scoring for a few people, since its author may have accepted other answers.
_RECODE_AGREEMENT = 0.9
_FEWEST_ROWS, _FEWEST_PEOPLE = 5, 30


def announced_checks(
    headings: Headings, columns: list[Column], candidates: list[Candidate], recorded: Collection[int]
) -> list[int]:
    """The columns whose name or wording says that they are checks, without recodes of those."""
    questions = [Question(headings, columns, candidate.position) for candidate in candidates]
    others = set(range(len(columns))) - {candidate.position for candidate in candidates} - set(recorded)
    boxes = [Question(headings, columns, p) for p in sorted(others) if not _is_beside_other(headings[p])]
    typed = [question for question in boxes if _asks_for_a_word(question)]
    worded = [question for question in questions if _worded_as_check(question)]
    questions += [box for box in boxes if box not in typed and box.named("plain") and box.options]
    namesakes = Counter(_family(question) for question in questions)
    named = [q for q in questions if q not in worded and _named_as_check(q, namesakes[_family(q)])]
    # Those most like a recode go first, so that of two columns that say the same, the raw answers stay.
    for question in sorted(named, key=lambda each: (not each.named("recode"), len(each.options), -each.position)):
        if _is_recode(question, [other for other in worded + named if other is not question]):
            named.remove(question)
    return sorted(question.position for question in worded + named + typed)


def _is_beside_other(heading: tuple[str, str]) -> bool:
    """The box beside "Other" belongs to a question that is counted already."""
    return " ".join(heading).endswith(" - Text")


def _asks_for_a_word(question: Question) -> bool:
    if not re.search("[\"'“„«「]", " ".join(question.headings[question.position])):
        return False
    return question.wording.purpose and question.asks_in_words and question.share(question.asked) > 0.5


def _family(question: Question) -> str:
    return re.sub(r"[\d ]+", "", question.name)


def _worded_as_check(question: Question) -> bool:
    wording = question.wording
    if wording.truth is not None or (wording.purpose and wording.asked):
        return True
    if wording.purpose:
        return len(question.text.split()) >= _WORDS_IN_A_QUESTION or not question.text.isascii()
    if not wording.asked:
        return False
    # "Choose 3" may ask for three answers, so there most people must have agreed on one.
    return question.asks_in_words or max(map(question.share, (question.asked, question.commonest))) > 0.5


def _named_as_check(question: Question, namesakes: int) -> bool:
    wording = question.wording
    plainly = question.named("plain") or wording.purpose
    if not (plainly or question.named("weak")) or question.named("unrelated"):
        return False
    if wording.unrelated and not question.named("plain"):
        return False
    share = question.share(question.commonest)
    if plainly:
        return namesakes <= _NAMESAKES or share > _CHECK_LIKE_SHARE
    if len(question.options) == 1 and not question.commonest[0].isdecimal():
        return False  # A tick box.
    if wording.commands:
        return share >= NEARLY_EVERYONE
    return len(question.text.split()) < _WORDS_IN_A_QUESTION and share > _WEAKLY_NAMED_SHARE


def _is_recode(question: Question, others: list[Question]) -> bool:
    """Whether the column only says who passed other checks, or how many of them."""
    if not others:
        return False
    if question.named("recode") and (not all(other.named("recode") for other in others) or len(question.options) > 2):
        return True
    unusual = check_results(question.column, question.commonest)[1]
    if not unusual.any():
        return False
    failures = [_failed(other) for other in others]
    sources = [failed for failed, other in zip(failures, others, strict=True) if len(other.options) > 2]
    if len(question.options) == 2 and any(_nearly_equal(unusual, failed) for failed in failures):
        return True
    if len(question.options) == 2 and sources and np.any(sources, 0)[unusual].all():
        return True
    count = np.sum(failures, 0)
    return len(others) > 1 and _nearly_equal(unusual, count > 0) and _follows(question, count)


def _failed(question: Question) -> Flags:
    right = right_answers(question.headings, question.columns, question.position)[0]
    return check_results(question.column, right)[1]


def _nearly_equal(one: Flags, other: Flags) -> bool:
    return bool((one & other).sum() >= _RECODE_AGREEMENT * (one | other).sum())


def _follows(question: Question, count: np.ndarray) -> bool:
    """Whether the number of failed checks tells nearly every failer's cell."""
    holders = [among(question.column, (option,)) for option in question.options]
    told = sum(max(int((holds & (count == n)).sum()) for holds in holders) for n in np.unique(count[count > 0]))
    return bool(told >= _RECODE_AGREEMENT * np.count_nonzero(count))


def unannounced_checks(found: FoundGrid) -> list[Candidate]:
    """Where a file has no wording, a check shows as the one row on which nearly everyone gives the same odd answer."""
    size = len(found.grid.scale.points)
    worded = any(len((member.label or member.name).split()) > 3 for member in found.members)
    if len(found.members) < _FEWEST_ROWS or len(found.points) < _FEWEST_PEOPLE or worded:
        return []
    if DoubtKey.ORDER_CONTRADICTED in found.doubt_keys:
        return []  # What looks like an odd answer may be the scale's true end.
    counts = np.stack([(found.points == point).sum(0) for point in range(size)], 1)
    shares = counts.max(1) / np.maximum(counts.sum(1), 1)
    odd = ~np.isin(counts.argmax(1), (0, (size - 1) / 2, size - 1))
    stands_out = odd & (shares >= NEARLY_EVERYONE) & (shares > np.percentile(shares, 70) + 0.3)
    stands_out &= counts.sum(1) >= _FEWEST_PEOPLE
    members = [member for member, out in zip(found.members, stands_out, strict=True) if out]
    return [each for each in members if not Question([(each.name, "")], [each.column], 0).named("unrelated")]
