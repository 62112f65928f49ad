"""The threshold's controls, which Results and Impact both have."""

from functools import partial

from engine.base.language import _
from engine.detector.model import Level, Method
from engine.plan.defaults import cut_of
from engine.reports.detector.names import level_name
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import Number, button
from gui.widgets.threshold_slider import ThresholdSlider


class Levels:
    def __init__(self, document: SurveyDocument) -> None:
        self._document = document
        self.slider = ThresholdSlider()
        self.slider.moved.connect(document.set_cut)
        self.number = Number(
            _("Threshold"), 0, 100, changed=lambda value: document.set_cut(round(value / 100, 3)), digits=1, suffix="%"
        )
        help = _("Flags about {n:g} in 100 of the people who pass attention checks.")
        self.buttons = {
            level: button(level_name(level), partial(self._choose, level), help=help.format(n=100 * level.share))
            for level in reversed(Level)
        }
        for each in self.buttons.values():
            each.setCheckable(True)

    def refresh(self) -> None:
        outcome = self._document.outcome
        if (scores := outcome.screening.scores) is None:
            return
        self.slider.marks = {level_name(level): scores.threshold(level) for level in Level}
        if scores.model.method == Method.PAPER:
            self.slider.marks[_("Paper's 0.5")] = 0.5
        self.slider.show_threshold(outcome.threshold)
        self.number.show_value(100 * outcome.threshold)
        for level, each in self.buttons.items():
            each.setChecked(cut_of(outcome.plan) == level)

    def _choose(self, level: Level) -> None:
        self._document.set_cut(level)
        self.refresh()
