"""A simulation's tables and charts, laid out as in Liu et al. (2019)."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np

from engine import __version__
from engine.base.arrays import Flags, Floats
from engine.base.files import make_folder
from engine.base.language import _, figure
from engine.reports.charts import Chart, Series, Shape
from engine.reports.document import Paragraph, Report, Section
from engine.reports.figures import Figures, save_figures
from engine.reports.timed.names import TONES, model_name
from engine.timed.models import ModelKind
from engine.timed.simulation import MEASURES, Condition, Simulation


def _amount(condition: Condition) -> tuple[float, float, float]:
    """Sorts conditions by how much guessing they have."""
    if condition.effort_difficulty is None:
        return condition.guessers * condition.guessed, condition.guessers, condition.guessed
    return condition.effort_difficulty, 0, 0


def _amount_levels(simulation: Simulation) -> Iterator[tuple[str, str, Flags]]:
    amounts = [_amount(condition) for condition in simulation.plan.conditions()]
    for amount in sorted(set(amounts)):
        chosen = np.array([each == amount for each in amounts])
        if simulation.plan.study == 1:
            yield f"{100 * amount[0]:g}%", f"κ {100 * amount[1]:g}%, π {100 * amount[2]:g}%", chosen
        else:
            rapid = simulation.measures[chosen, 0, MEASURES.index("rapid")].mean()
            yield f"{100 * rapid:.1f}%", _("mean {value:g}").format(value=amount[0]), chosen


def _levels(simulation: Simulation) -> Iterator[tuple[list[str], Flags]]:
    """Each row of the paper's tables, with the conditions that it averages."""
    for share, detail, chosen in _amount_levels(simulation):
        yield [_("Guessing (ρ)"), f"{share} ({detail})"], chosen
    for label, name in ((_("Correlation (γ)"), "correlation"), (_("Difficulty (β)"), "difficulty")):
        values = np.array([getattr(condition, name) for condition in simulation.plan.conditions()])
        for value in np.unique(values):
            yield [label, f"{value:g}"], values == value


def _mean(simulation: Simulation, measure: str, chosen: Flags) -> Floats:
    """One value per model. An RMSE is taken within each condition and then averaged; correlations by Fisher's z."""
    values = simulation.measures[chosen][:, :, MEASURES.index(measure)]
    mean = np.sqrt(values).mean(0) if measure.endswith("mse") else values.mean(0)
    return np.tanh(mean) if measure == "fisher_z" else mean


def item_table(simulation: Simulation) -> Figures:
    """Tables 1 and 3."""
    models = simulation.plan.models
    columns = [
        (term, index)
        for term in "abc"
        for index, kind in enumerate(models)
        if term != "c" or kind == ModelKind.THREE_PL
    ]
    rows = [
        [title, *level, *(figure(_mean(simulation, f"{term}_{measure}", chosen)[index], 3) for term, index in columns)]
        for title, measure in (("BIAS", "bias"), ("RMSE", "mse"))
        for level, chosen in _levels(simulation)
    ]
    return Figures(
        [_("Measure"), _("Condition"), _("Level"), *(f"{term} {model_name(models[index])}" for term, index in columns)],
        rows,
        3,
    )


def ability_table(simulation: Simulation) -> Figures:
    """Tables 2 and 4."""
    measures = {"BIAS": "theta_bias", "RMSE": "theta_mse", _("Correlation"): "fisher_z"}
    rows = [
        [*level, *(figure(value, 3) for measure in measures.values() for value in _mean(simulation, measure, chosen))]
        for level, chosen in _levels(simulation)
    ]
    return Figures(
        [
            _("Condition"),
            _("Level"),
            *(f"{title} {model_name(kind)}" for title in measures for kind in simulation.plan.models),
        ],
        rows,
        2,
    )


def condition_table(simulation: Simulation) -> Figures:
    """Every condition on its own, for further analysis."""
    names = [name.replace("mse", "rmse").replace("fisher_z", "theta_correlation") for name in MEASURES]
    conditions = simulation.plan.conditions()
    rows = []
    for number, condition in enumerate(conditions):
        means = np.array([_mean(simulation, measure, np.arange(len(conditions)) == number) for measure in MEASURES])
        settings = ["" if value is None else f"{value:g}" for value in vars(condition).values()]
        rows += [
            [kind.value, *settings, *(figure(v, 4) for v in means[:, i])]
            for i, kind in enumerate(simulation.plan.models)
        ]
    return Figures(["model", *vars(conditions[0]), *names], rows)


def rmse_charts(simulation: Simulation) -> list[Chart]:
    """Figure 2: the two effort models, one chart per correlation."""
    plan, levels = simulation.plan, list(_amount_levels(simulation))
    correlations = np.array([condition.correlation for condition in plan.conditions()])
    curves = {
        value: np.array([_mean(simulation, "theta_mse", c & (correlations == value)) for *_names, c in levels])
        for value in plan.correlations
    }
    shown: list[tuple[int, ModelKind]] = [
        (index, kind) for index, kind in enumerate(plan.models) if kind != ModelKind.THREE_PL
    ] or [(0, plan.models[0])]
    values = np.array(list(curves.values()))[:, :, [index for index, _kind in shown]]
    places = np.arange(len(levels))
    return [
        Chart(
            _("Correlation (γ) {value:g}").format(value=value),
            _("Share of answers guessed"),
            _("RMSE of ability"),
            tuple(
                Series(model_name(kind) if shape == Shape.LINE else "", shape, places, curve[:, index], TONES[kind])
                for index, kind in shown
                for shape in (Shape.LINE, Shape.POINTS)
            ),
            x_range=(-0.5, len(levels) - 0.5),
            y_range=(values.min() - 0.01, values.max() + 0.02),
            x_ticks=tuple((place, level[0]) for place, level in enumerate(levels)),
        )
        for value, curve in curves.items()
    ]


def describe(simulation: Simulation) -> str:
    plan = simulation.plan
    failed = round(float((1 - simulation.measures[:, :, MEASURES.index("converged")]).sum()) * plan.replications)
    text = _(
        "Study {study}: {conditions} conditions × {replications} replications of {people:,} people and {items} "
        "items, seed {seed}. "
        "A guess is right {rate:g}% of the time. BIAS is true minus estimate. Fits that did not converge: {failed}."
    )
    text = text.format(**asdict(plan), conditions=len(plan.conditions()), rate=100 * plan.guess_rate, failed=failed)
    if plan.bound:
        return text + " " + _("Difficulties are held within {bound:g} SDs of the mean.").format(bound=plan.bound)
    return text


def save_tables(simulation: Simulation, folder: Path) -> None:
    make_folder(folder)
    for name, table in (("items", item_table), ("abilities", ability_table), ("conditions", condition_table)):
        save_figures(table(simulation), folder / f"study{simulation.plan.study}_{name}.csv")


def simulation_report(simulation: Simulation) -> Report:
    sections = [
        Section(_("Design"), [Paragraph(describe(simulation))]),
        Section(_("Abilities"), [ability_table(simulation), *rmse_charts(simulation)]),
        Section(_("Item parameters"), [item_table(simulation)]),
    ]
    return Report(_("Simulation of rapid guessing"), f"Heed {__version__}", sections)
