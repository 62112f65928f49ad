"""An outcome in a few lines: the headline, the counts under it, and what the user should know."""

from engine.base.language import _, ngettext
from engine.reports.detector.cautions import cautions, much_looks_bad
from engine.reports.survey.checks import check_question
from engine.reports.survey.rules import sign_wordings
from engine.study.outcome import Outcome
from engine.study.questions import Question, open_questions
from engine.study.screening import Screening


def headline(outcome: Outcome) -> str:
    removed, kept = int(outcome.verdicts.removed.sum()), int(outcome.verdicts.kept.sum())
    text = _("{removed:,} of {people:,} removed, {kept:,} kept")
    if outcome.screening.scores and much_looks_bad(outcome.screening.scores):
        text = _("Much of this survey looks bad: {removed:,} of {people:,} removed, {kept:,} kept")
    return text.format(removed=removed, people=removed + kept, kept=kept)


def tally(outcome: Outcome) -> str:
    """One line under the headline."""
    records = len(outcome.screening)
    counts = {
        _("{n:,} left out"): outcome.verdicts.left_out.sum(),
        _("{n:,} of those kept worth a look"): outcome.worth_a_look.sum(),
        _("{n:,} would now be judged differently"): outcome.changed.sum(),
        _("{n:,} decided by hand"): outcome.by_hand.sum(),
    }
    whole_file = ngettext("{n:,} record in the file", "{n:,} records in the file", records).format(n=records)
    return "  ·  ".join([whole_file, *(text.format(n=count) for text, count in counts.items() if count)])


def detector_notes(screening: Screening) -> list[str]:
    if screening.scores:
        return cautions(screening.scores)
    return [_("The detector was not used. {cause}").format(cause=screening.unscorable)]


def question_text(screening: Screening, question: Question) -> str:
    if isinstance(question, int):
        return check_question(screening, question)
    ask = sign_wordings()[question.key].question
    assert ask
    return ask(screening, question)


def unanswered_lines(outcome: Outcome) -> list[str]:
    """For the command line and the report, where nobody can answer."""
    line = _("Not counted until it is answered in the window: {question}")
    return [line.format(question=question_text(outcome.screening, each)) for each in open_questions(outcome)]
