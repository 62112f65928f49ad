"""What a timed test's times are measured in, and what its missing answers and times mean."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from engine.base.language import _
from engine.reports.timed.reading import time_codes_text
from engine.timed.editing import ABOUT_UNITS, settled, time_codes, with_answer_codes
from engine.timed.layout import Doubt, Logarithm
from gui.widgets.controls import STRETCH, Chooser, column, form, label, panel, row, text_box, tick_box
from gui.wizard.step import Step, unit_names
from gui.wizard.timed.draft import TimedDraft


class BlanksStep(Step):
    def __init__(self, draft: TimedDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Times and blanks"), draft

    def build(self) -> None:
        logarithms = {
            Logarithm.NONE: _("Plain times"),
            Logarithm.NATURAL: _("Natural logarithms"),
            Logarithm.COMMON: _("Base-10 logarithms"),
        }
        self.unit = Chooser(_("Times are in"), unit_names().items(), partial(self._set, "unit", ABOUT_UNITS))
        self.logarithm = Chooser(_("Written as"), logarithms.items(), partial(self._set, "logarithm", ABOUT_UNITS))
        self.time_codes = text_box(
            _("Codes for no time"),
            lambda text: self.edit(lambda old: replace(old, missing_times=time_codes(_codes(text)))),
        )
        self.answer_codes = text_box(_("Codes for no answer"), self._set_answer_codes)
        titles = {
            "omissions_are_timed": _("A quick skip is a lack of effort"),
            "omitted_is_wrong": _("An omitted item is wrong"),
            "not_reached_is_wrong": _("An item that was not reached is wrong"),
            "marks_few_answers": _("Give no score for very few answers"),
        }
        self.ticks = {name: tick_box(title, partial(self._set, name, ())) for name, title in titles.items()}
        zero = tick_box(
            _("A time of 0 is under a second"), partial(self._set, "zero_is_a_time", (Doubt.ZEROS_UNREACHED,))
        )
        hint = _(
            "A blank was omitted if it has a time or lies within the person's booklet, and not reached if at its "
            "end. Other booklets' items were not given, and never count."
        )
        times = column(label(_("Times"), "heading"), form(self.unit, self.logarithm, self.time_codes), zero, STRETCH)
        blanks = column(
            label(_("Missing answers"), "heading"),
            form(self.answer_codes),
            *self.ticks.values(),
            label(hint, "muted"),
            STRETCH,
        )
        self.ticks["zero_is_a_time"] = zero
        self.setLayout(row((panel(times, "card"), 1), (panel(blanks, "card"), 1)))

    def doubtful(self) -> bool:
        return any(
            doubt in self._draft.mapping.doubts for doubt in (Doubt.MINUTES, Doubt.SHORT_SECONDS, Doubt.LOGARITHMS)
        )

    def refresh(self) -> None:
        layout = self._draft.mapping
        self.setEnabled(self._draft.wide is not None)
        self.unit.show_value(layout.unit)
        self.logarithm.show_value(layout.logarithm)
        self.time_codes.setText(time_codes_text(layout))
        self.answer_codes.setText(", ".join(layout.missing))
        for name, box in self.ticks.items():
            box.setChecked(getattr(layout, name))

    def _set(self, name: str, answers: tuple[Doubt, ...], value: Any) -> None:
        self.edit(lambda old: replace(settled(old, *answers), **{name: value}))

    def _set_answer_codes(self, text: str) -> None:
        if (wide := self._draft.wide) is not None:
            self.edit(lambda old: with_answer_codes(wide, old, _codes(text)))


def _codes(text: str) -> list[str]:
    return [code.strip() for code in re.split(r"[,;、]", text) if code.strip()]
