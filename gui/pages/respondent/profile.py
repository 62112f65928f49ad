"""What there is to read about one person: reasons, time, checks and open text, none of it cut short."""

from html import escape

import numpy as np
from PySide6.QtWidgets import QTextBrowser

from engine.base.language import _
from engine.reports.survey.people import reasons_of
from engine.reports.survey.profile import WrittenAnswer, check_lines, facts_about, written_answers
from engine.study.outcome import Outcome
from gui.base.theme import colours


class Profile(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Reasons, time, checks and open text"))
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(10)

    def show_person(self, outcome: Outcome, record: int) -> None:
        screening = outcome.screening
        reasons = [f"• {reason[0].upper()}{reason[1:]}" for reason in reasons_of(outcome, np.array([record]))[0]]
        checks = [_line(text, colours().alert if failed else "") for text, failed in check_lines(screening, record)]
        sections = {
            _("Reasons"): [_line(text) for text in reasons or [_("They meet none of the plan's rules.")]],
            _("Time and checks"): [_line(" ".join(facts_about(screening, record))), *checks],
            _("Open text"): [_written(answer) for answer in written_answers(screening, record)],
        }
        heading = '<p style="margin: {}px 0 3px 0; font-size: large"><b>{}</b></p>'
        shown = [(title, lines) for title, lines in sections.items() if lines]
        self.setHtml(
            "".join(
                heading.format(10 if n else 0, escape(title)) + "".join(lines) for n, (title, lines) in enumerate(shown)
            )
        )


def _line(text: str, colour: str = "", above: int = 2) -> str:
    style = f"margin: {above}px 0 0 0; white-space: pre-wrap" + (f"; color: {colour}" if colour else "")
    return f'<p style="{style}">{escape(text)}</p>'


def _written(answer: WrittenAnswer) -> str:
    finding = _line(f"⚠ {answer.finding}", colours().alert, 0) if answer.finding else ""
    return _line(answer.question, colours().muted, 5) + _line(answer.text.strip(), above=0) + finding
