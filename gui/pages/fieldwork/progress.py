"""Good completes and removals, by day or by any column, against the user's targets."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.base.language import _, shortened, shortened_within
from engine.base.progress import Progress
from engine.reports.figures import Figures
from engine.reports.survey.fieldwork import progress_chart, progress_table, target_key, worse_groups
from engine.reports.survey.groups import group_name
from engine.study.fieldwork import date_column, groups_by_day, source_columns
from engine.study.groups import Groups, groups_by, likely_grouping
from gui.documents.survey import SurveyDocument
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import STRETCH, Chooser, Number, column, label, named, row, show_lines
from gui.widgets.table import TableView

MOST_WANTED = 10_000_000
_BY_DAY = -1
_MOST_FINDINGS = 4


def target_box(name: str, changed: Callable[[int], object]) -> Number:
    box = Number(name, 0, MOST_WANTED, changed=changed)
    box.setSpecialValueText(_("none"))
    return box


def set_target(document: SurveyDocument, heading: str, key: str, wanted: int) -> None:
    """0 is no target."""
    own = {group: n for group, n in (document.decisions.targets.get(heading, {}) | {key: wanted}).items() if n}
    document.set(targets={name: each for name, each in (document.decisions.targets | {heading: own}).items() if each})


class ProgressTab(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document, screening = document, document.screening
        self._dates = date_column(screening)
        self._watched = [*([] if self._dates is None else [_BY_DAY]), *source_columns(screening)]
        self._groups: dict[int, Groups] = {}
        self._shown: Groups | None = None
        names, items = screening.table.names, set(screening.item_columns)
        offered = [
            (position, shortened_within(names[position]))
            for position in sorted(range(len(names)), key=items.__contains__)
        ]
        days = [] if self._dates is None else [(_BY_DAY, _("Day"))]
        self.by = Chooser(_("Divide people by"), [*days, *offered], lambda _by: self.refresh())
        self.by.setMinimumContentsLength(24)
        self.by.show_value(next(iter(self._watched), likely_grouping(screening)))
        self.findings, self.table, self.chart = label(look="notice"), TableView(_("Progress")), ChartView(titled=False)
        self.findings.hide()
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.table.selected_changed.connect(self._show_target)
        self.target, self._target_name = target_box(_("Target for this group"), self._set_target), label(wrap=False)
        controls = row(named(self.by), STRETCH, self._target_name, self.target)
        self.setLayout(column(self.findings, controls, (self.chart, 2), (self.table, 3)))

    def refresh(self) -> None:
        outcome, by, known, dates = self._document.outcome, self.by.value, self._groups, self._dates
        wanted = list(dict.fromkeys([by, *self._watched]))

        def divided(position: int) -> Groups:
            if position == _BY_DAY and dates is not None:
                return groups_by_day(outcome.screening, dates)
            return groups_by(outcome.screening, position)

        def work(_progress: Progress) -> tuple[dict[int, Groups], Figures, list[str]]:
            groups = {position: known.get(position) or divided(position) for position in wanted}
            findings = [line for each in groups.values() for line in worse_groups(outcome, each)]
            return groups, progress_table(outcome, groups[by]), findings

        def done(result: tuple[dict[int, Groups], Figures, list[str]]) -> None:
            self._groups, figures, findings = result
            chosen = (self.table.current() or 0) if self._shown is self._groups[by] else 0
            self._shown = self._groups[by]
            self.table.show_figures(figures)
            self.table.select(chosen)
            self.chart.show_chart(progress_chart(outcome, self._shown))
            show_lines(self.findings, findings[:_MOST_FINDINGS], "⚠ ")

        self._document.tasks.run(_("Counting…"), work, done, "progress")

    def _show_target(self) -> None:
        if self._shown and (place := self.table.current()) is not None:
            group, targets = self._shown.groups[place], self._document.decisions.targets
            self._target_name.setText(_("Target for {group}").format(group=shortened(group_name(group), 30)))
            self.target.show_value(targets.get(self._shown.heading, {}).get(target_key(group), 0))

    def _set_target(self, wanted: int) -> None:
        if self._shown and (place := self.table.current()) is not None:
            set_target(self._document, self._shown.heading, target_key(self._shown.groups[place]), wanted)
