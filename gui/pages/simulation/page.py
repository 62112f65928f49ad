"""The studies of Liu et al. (2019), with the paper's conditions or the user's own."""

import re
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.reports.timed import simulation as results
from engine.timed.simulation import Plan, Simulation, simulate
from gui.base.tasks import Tasks
from gui.widgets.chart_view import ChartView
from gui.widgets.controls import (
    STRETCH,
    Chooser,
    Number,
    button,
    called,
    column,
    form,
    label,
    panel,
    row,
    scrolling,
    tab,
    text_box,
)
from gui.widgets.invitation import invitation
from gui.widgets.saver import Saver
from gui.widgets.table import TableView

_EXAMPLE = Plan(replications=1, people=500, items=30, difficulties=(0.0,))
"""Small enough to finish in seconds."""


class SimulationPage(QWidget):
    def __init__(self, tasks: Tasks, saver: Saver) -> None:
        super().__init__()
        self._tasks, self._saver, paper = tasks, saver, Plan()
        self.simulation: Simulation | None = None
        studies = [(1, _("I: some people guess")), (2, _("II: effort is a trait"))]
        self.study = Chooser(_("Study"), studies, lambda _study: self._show_state())
        self.numbers = {
            "replications": Number(_("Replications"), 1, 10_000, 5),
            "people": Number(_("People"), 50, 200_000, paper.people),
            "items": Number(_("Items"), 5, 500, paper.items),
            "seed": Number(_("Seed"), 0, 1_000_000),
        }
        titles = {
            "guessers": _("Share who guess (κ)"),
            "guessed": _("Share they guess (π)"),
            "effort_difficulties": _("Effort difficulty"),
            "correlations": _("Correlation (γ)"),
            "difficulties": _("Difficulty (β)"),
        }
        self.lists = {name: text_box(title, text=_written(getattr(paper, name))) for name, title in titles.items()}
        self.guess_rate = Number(_("A guess is right"), 0, 99, 100 * paper.guess_rate, suffix="%")
        self._form = form(self.study, *self.lists.values(), self.guess_rate, *self.numbers.values())
        self.run_button = button(_("Run"), self.run, "primary", icon="play")
        self.hint, self.reset_button = label(look="muted"), button(_("Back to the paper's conditions"), self._reset)
        for box in self.lists.values():
            box.textChanged.connect(self._show_state)
        for number in (self.guess_rate, *self.numbers.values()):
            number.valueChanged.connect(self._show_state)
        settings = scrolling(panel(column(self._form, self.hint, self.run_button, self.reset_button, STRETCH), "card"))
        settings.setFixedWidth(310)
        self.description = label(look="muted")
        self.example_button = button(_("Try an example"), self._run_example, icon="sparkles")
        purpose = _("See how much rapid guessing distorts scores, and how well each model undoes it.")
        self._invitation = invitation("dices", _("Nothing simulated yet"), purpose, [self.example_button], "card")
        self.abilities, self.items, self._charts = (
            TableView(_("Abilities"), two_line_headings=True),
            TableView(_("Item parameters"), two_line_headings=True),
            column(),
        )
        self.tabs = called(_("Simulation"), QTabWidget())
        self.tabs.addTab(tab(column(self.abilities)), _("Abilities"))
        self.tabs.addTab(tab(column(self.items)), _("Item parameters"))
        self.tabs.addTab(scrolling(tab(self._charts)), _("Charts"))
        self.export_button, self.report_button = (
            button(_("Export tables…"), self._export, icon="download"),
            button(_("Report…"), self._report, icon="file-text"),
        )
        top = row((label(_("Simulate rapid guessing"), "title"), 1), self.export_button, self.report_button)
        self.setLayout(column(top, self.description, (row(settings, (self.tabs, 1), (self._invitation, 1)), 1)))
        self._show_state()

    def _show_state(self) -> None:
        for name, study in (("guessers", 1), ("guessed", 1), ("effort_difficulties", 2)):
            self._form.setRowVisible(self.lists[name], self.study.value == study)
        for each in (self.export_button, self.report_button):
            each.setEnabled(self.simulation is not None)
        self._invitation.setHidden(self.simulation is not None)
        for shown in (self.tabs, self.description):
            shown.setHidden(self.simulation is None)
        for each in (self.run_button, self.example_button):
            each.setEnabled(not self._tasks.busy("simulate"))
        try:
            as_in_the_paper = self._plan().is_the_paper_s()
        except TooLittleData:  # A list that is still being typed.
            as_in_the_paper = False
        paper_s = _("These are the paper's conditions. It ran 100 replications of each.")
        self.hint.setText(paper_s if as_in_the_paper else _("These are your own conditions, not the paper's."))
        self.reset_button.setVisible(not as_in_the_paper)

    def _reset(self) -> None:
        kept = {name: int(self.numbers[name].value()) for name in ("replications", "seed")}
        self._show_plan(Plan(self.study.value, **kept))  # type: ignore[arg-type]

    def _run_example(self) -> None:
        self._show_plan(_EXAMPLE)
        self.run()

    def take_over(self, earlier: "SimulationPage") -> None:
        if earlier.simulation:
            self._show_plan(earlier.simulation.plan)
            self._show(earlier.simulation)

    def _show_plan(self, plan: Plan) -> None:
        self.study.show_value(plan.study)
        for name, box in self.lists.items():
            box.setText(_written(getattr(plan, name)))
        for name, number in self.numbers.items():
            number.setValue(getattr(plan, name))
        self.guess_rate.setValue(100 * plan.guess_rate)
        self._show_state()

    def _plan(self) -> Plan:
        settings = {name: int(box.value()) for name, box in self.numbers.items()} | {
            name: _values(box) for name, box in self.lists.items()
        }
        return Plan(self.study.value, guess_rate=self.guess_rate.value() / 100, **settings)  # type: ignore[arg-type]

    def run(self) -> None:
        plan = self._plan()
        self._tasks.run(
            _("Simulating…"), lambda progress: simulate(plan, progress), self._show, "simulate", always=self._show_state
        )
        self._show_state()

    def _show(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.description.setText(results.describe(simulation))
        self.abilities.show_figures(results.ability_table(simulation))
        self.items.show_figures(results.item_table(simulation))
        for old in self.findChildren(ChartView):
            old.deleteLater()
        for chart in results.rmse_charts(simulation):
            self._charts.addWidget(view := ChartView())
            view.setMinimumHeight(190)
            view.show_chart(chart)
        self._show_state()

    def _export(self) -> None:
        if simulation := self.simulation:
            self._saver.save_in_folder(
                f"study{simulation.plan.study}_items.csv",
                lambda folder: results.save_tables(simulation, folder),
            )

    def _report(self) -> None:
        if simulation := self.simulation:
            self._saver.offer_report(
                Path("simulation"), lambda _extras, _progress: results.simulation_report(simulation), []
            )


def _written(values: tuple[float, ...]) -> str:
    return ", ".join(f"{value:g}" for value in values)


def _values(box: QLineEdit) -> tuple[float, ...]:
    try:
        if re.search(r"\b0,\d", box.text()):
            raise ValueError("a decimal comma")
        return tuple(dict.fromkeys(float(word) for word in re.split(r"[,;\s]+", box.text().replace("−", "-")) if word))
    except ValueError as error:
        raise TooLittleData(
            _("“{field}” must be a list of numbers, such as 0.1, 0.25.").format(field=box.accessibleName())
        ) from error
