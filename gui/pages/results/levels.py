"""The threshold's controls, which Results and Impact both have."""

from functools import partial

from engine.base.language import _
from engine.detector.model import Level, Method
from engine.reports.detector.names import level_name
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import Number, button
from gui.widgets.threshold_slider import ThresholdSlider


class Levels:
    def __init__(self, document: SurveyDocument) -> None:
        self._document, scores = document, document.screening.scores
        self.slider = ThresholdSlider()
        self.slider.marks = {level_name(level): scores.threshold(level) for level in Level}
        if scores.model.method == Method.PAPER:
            self.slider.marks[_("Paper's 0.5")] = 0.5
        self.slider.moved.connect(lambda threshold: document.set(cut=threshold))
        self.number = Number(
            _("Threshold"), 0, 100, changed=lambda value: document.set(cut=round(value / 100, 3)), digits=1, suffix="%"
        )
        help = _("Flags about {n:g} in 100 of the people who pass attention checks.")
        self.buttons = {
            level: button(level_name(level), partial(document.set, cut=level), help=help.format(n=100 * level.share))
            for level in reversed(Level)
        }
        for each in self.buttons.values():
            each.setCheckable(True)

    def refresh(self) -> None:
        outcome = self._document.outcome
        self.slider.show_threshold(outcome.threshold)
        self.number.show_value(100 * outcome.threshold)
        for level, each in self.buttons.items():
            each.setChecked(outcome.decisions.cut == level)
