"""Scales, correlations and groups, before and after the removals."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _, percent, shortened_within
from engine.base.progress import Progress, part
from engine.mapping.mapping import Role
from engine.plan.defaults import INATTENTIVE
from engine.reports.figures import Figures
from engine.reports.survey.groups import group_table, uneven_conditions
from engine.reports.survey.impact import correlation_table, how_answers_count, scale_table, shifted_means
from engine.reports.survey.summary import tally
from engine.study.groups import Groups, groups_by, likely_grouping
from engine.study.impact import Scales, impact_of, reversed_items
from engine.study.screening import Screening
from gui.documents.survey import SurveyDocument
from gui.pages.results.levels import Levels
from gui.widgets.controls import STRETCH, Chooser, called, column, label, named, panel, row, show_lines, tab
from gui.widgets.table import TableView
from gui.widgets.ticked_list import TickedList

_MOST_PAIRS = 2_000


class ImpactPage(QWidget):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__()
        self._document = document
        self._tasks = document.tasks
        self._scales: tuple[Screening, dict[int, bool], Scales] | None = None
        self._groups: tuple[int, Groups] | None = None
        self._stale = False
        self.headline, self._tally, self.levels = label(look="title"), label(look="muted"), Levels(document)
        self.scales, self.correlations, self.groups = (
            TableView(_("Scales")),
            TableView(_("Correlations")),
            TableView(_("Groups")),
        )
        self.scales.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.scales.selected_changed.connect(self._list_items)
        self.findings = label(look="notice")
        self.findings.hide()
        self.keying = TickedList(_("Items scored in reverse"))
        self.keying.edited.connect(self._set_keying)
        names, items = document.screening.table.names, set(document.screening.mapping.columns(Role.ITEM))
        offered = sorted(range(len(names)), key=items.__contains__)
        self.group_by = Chooser(
            _("Divide people by"),
            [(position, shortened_within(names[position])) for position in offered],
            self._set_grouping,
        )
        self.group_by.show_value(likely_grouping(document.screening))
        arrows = _("Each figure is for all respondents → for those kept.")
        points = how_answers_count()
        keying = column(
            label(_("Items scored in reverse"), "heading"),
            label(_("Heed worked these out from the answers. Tick or untick to correct them."), "muted"),
            (self.keying, 1),
        )
        self.tabs = called(_("Impact"), QTabWidget())
        self.tabs.addTab(
            tab(
                row(
                    (column(label(arrows, "muted"), self.scales, label(points, "muted")), 3), (panel(keying, "card"), 2)
                )
            ),
            _("Scales"),
        )
        self.tabs.addTab(tab(column(label(arrows, "muted"), self.correlations)), _("Correlations between scales"))
        fairness = label(
            _("If one group is removed far more often, look at a few of its people before you go on."), "muted"
        )
        self.tabs.addTab(
            tab(column(row((named(self.group_by), 1), STRETCH), fairness, self.groups)), _("Who is removed")
        )
        self._threshold = panel(row((self.levels.slider, 1), *self.levels.buttons.values(), self.levels.number), "card")
        self.setLayout(column(self.headline, self._tally, self._threshold, self.findings, (self.tabs, 1)))
        document.decided.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if self._document.group_by is not None:
            self.group_by.show_value(self._document.group_by)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._threshold.setVisible(INATTENTIVE in self._document.outcome.matches.met)
        outcome = self._document.outcome
        kept, people = int(outcome.verdicts.kept.sum()), int((~outcome.verdicts.left_out).sum())
        text = _("{kept:,} of {people:,} are kept ({share})")
        self.headline.setText(text.format(kept=kept, people=people, share=percent(kept / max(people, 1))))
        self._tally.setText(tally(outcome))
        self.levels.refresh()
        # While the slider moves, each result is shown and the next begun, so the figures never stand still.
        self._stale = self._tasks.busy("impact")
        if not self._stale:
            self._compute()

    def _compute(self) -> None:
        outcome, position, scales, groups = self._document.outcome, self.group_by.value, self._scales, self._groups
        screening, keying = outcome.screening, outcome.decisions.keying

        def work(progress: Progress) -> tuple[Scales, Groups, list[Figures], list[str]]:
            if scales and scales[:2] == (screening, keying):
                keyed = scales[2]
            else:
                keyed = Scales(screening, reversed_items(screening, outcome.decisions), part(progress, 0, 0.5))
            divided = groups[1] if groups and groups[0] == position else groups_by(screening, position)
            impact = impact_of(keyed, outcome.verdicts, part(progress, 0.5, 1))
            tables = [scale_table(impact), correlation_table(impact, _MOST_PAIRS), group_table(outcome, divided)]
            return keyed, divided, tables, [*uneven_conditions(outcome), *shifted_means(impact)]

        def done(result: tuple[Scales, Groups, list[Figures], list[str]]) -> None:
            keyed, divided, tables, findings = result
            self._scales, self._groups = (screening, keying, keyed), (position, divided)
            chosen = self.scales.current() or 0
            for table, figures in zip((self.scales, self.correlations, self.groups), tables, strict=True):
                table.show_figures(figures)
            self.scales.select(chosen)
            show_lines(self.findings, findings, "⚠ ")
            if self._stale:
                self.refresh()

        self._tasks.run(_("Working out the impact…"), work, done, "impact")

    def _list_items(self) -> None:
        if self._scales and (scale := self.scales.current()) is not None:
            scales, screening = self._scales[2], self._document.screening
            positions, keying = screening.item_columns, self._document.decisions.keying
            self.keying.offer(
                (item, screening.wording(positions[item]), keying.get(positions[item], bool(scales.reverse[item])))
                for item in scales.items[scale].tolist()
            )

    def _set_keying(self) -> None:
        positions = self._document.screening.item_columns
        chosen = {positions[item]: ticked for ticked in (True, False) for item in self.keying.values(ticked)}
        self._document.set(keying=self._document.decisions.keying | chosen)

    def _set_grouping(self, position: int) -> None:
        self._document.group_by = position
        self.refresh()
