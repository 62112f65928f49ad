"""Studies I and II of Liu et al. (2019). The generating equations are inferred: see docs/simulation.md."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from engine.base.arrays import Floats, Ints
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from engine.base.threads import CORES
from engine.timed.items import Items, logistic
from engine.timed.linking import stocking_lord
from engine.timed.models import ModelKind, fit_model
from engine.timed.parameters import Design, Priors

CHANCE = 0.25
"""The paper's items have four options."""
MEASURES = (
    "a_bias",
    "a_mse",
    "b_bias",
    "b_mse",
    "c_bias",
    "c_mse",
    "theta_bias",
    "theta_mse",
    "fisher_z",
    "converged",
    "rapid",
)
_IN_PROCESS_ANSWERS = 3_000_000
"""A study with fewer answers in all is over before other processes would have started."""
_GUESS_PRIOR = -1.09
"""The paper's rounding of logit(1/4)."""


@dataclass(frozen=True)
class Condition:
    correlation: float
    difficulty: float
    guessers: float = 0
    """Study I: the share of people who guess (κ), ..."""
    guessed: float = 0
    """... on this share of their items (π)."""
    effort_difficulty: float | None = None
    """Study II: the mean effort difficulty."""


@dataclass(frozen=True)
class Plan:
    study: int = 1
    replications: int = 100
    people: int = 2_000
    items: int = 60
    correlations: tuple[float, ...] = (0, 0.4, 0.8)
    difficulties: tuple[float, ...] = (-1, 0, 1)
    guessers: tuple[float, ...] = (0.1, 0.25, 0.5)
    guessed: tuple[float, ...] = (0.1, 0.25, 0.5)
    effort_difficulties: tuple[float, ...] = (-3.5, -2.5, -1.5)
    guess_rate: float = CHANCE
    """How often a rapid guess is right."""
    seed: int = 0
    models: tuple[ModelKind, ...] = tuple(ModelKind)
    bound: float | None = None
    """How many SDs from the mean an estimated difficulty may lie. The paper names no bound."""

    def is_the_paper_s(self) -> bool:
        """Whether the conditions are, however often they are run and whichever models are fitted."""
        paper = Plan(self.study)
        sizes = [(plan.people, plan.items, plan.guess_rate, set(plan.conditions())) for plan in (self, paper)]
        return sizes[0] == sizes[1]

    def conditions(self) -> list[Condition]:
        shared = (self.correlations, self.difficulties)
        if self.study == 1:
            return [Condition(g, b, k, p) for k, p, g, b in product(self.guessers, self.guessed, *shared)]
        return [Condition(g, b, effort_difficulty=e) for e, g, b in product(self.effort_difficulties, *shared)]

    def check(self) -> None:
        faults = [
            (not self.conditions(), _("Give at least one value for each condition.")),
            (
                not (50 <= self.people <= 200_000 and 5 <= self.items <= 500),
                _("Use 50 to 200,000 people and 5 to 500 items."),
            ),
            (
                not all(abs(value) <= 0.95 for value in self.correlations),
                _("Correlations must lie between -0.95 and 0.95."),
            ),
            (
                not all(0 <= v < 1 for v in (*self.guessers, *self.guessed, self.guess_rate)),
                _("Shares must be at least 0 and below 1."),
            ),
            (
                not all(abs(v) <= 6 for v in (*self.difficulties, *self.effort_difficulties)),
                _("Difficulties must lie between -6 and 6."),
            ),
        ]
        for fault, message in faults:
            if fault:
                raise TooLittleData(message)


@dataclass(frozen=True, eq=False)
class Generated:
    items: Items
    theta: Floats
    scores: Ints
    flags: Ints


@dataclass(frozen=True, eq=False)
class Simulation:
    plan: Plan
    measures: Floats
    """Conditions × models × `MEASURES`, averaged over replications."""


def generate(plan: Plan, condition: Condition, random: np.random.Generator) -> Generated:
    people, count = plan.people, plan.items
    a = np.maximum(random.normal(0.8, 0.2, count), 0.1)
    items = Items(a, (-a * random.normal(condition.difficulty, 1, count))[:, None], np.full(count, CHANCE))
    theta = random.normal(size=people)
    effort = condition.correlation * theta + np.sqrt(1 - condition.correlation**2) * random.normal(size=people)
    if condition.effort_difficulty is None:
        rapid = np.zeros((people, count), bool)
        guessers = np.argsort(effort)[: round(condition.guessers * people)]
        pattern = np.arange(count) < round(condition.guessed * count)
        rapid[guessers] = random.permuted(np.tile(pattern, (len(guessers), 1)), axis=1)
    else:
        rapid = random.random((people, count)) > logistic(
            effort[:, None] - random.normal(condition.effort_difficulty, 1, count)
        )
    right = random.random((people, count)) < np.where(rapid, plan.guess_rate, items.expected_scores(theta).T)
    return Generated(items, theta, right.astype(np.int8), (~rapid).astype(np.int8))


def replicate(plan: Plan, number: int, replication: int) -> Floats:
    """One data set, each model fitted and linked to the true scale. BIAS is true minus estimate, as in the paper."""
    made = generate(
        plan, plan.conditions()[number], np.random.default_rng([plan.seed, plan.study, number, replication])
    )
    design, priors = Design.right_or_wrong(made.items.c), Priors(guess_mean=_GUESS_PRIOR, bound=plan.bound)
    rows = []
    for kind in plan.models:
        fit = fit_model(kind, made.scores, made.flags, design, priors)
        link = stocking_lord(fit.items, made.items)
        items, known = link.items(fit.items), ~np.isnan(fit.theta)
        errors = [
            made.items.a - items.a,
            made.items.b - items.b,
            made.items.c - items.c,
            (made.theta - link.abilities(fit.theta))[known],
        ]
        moments = [moment for error in errors for moment in (error.mean(), (error**2).mean())]
        correlation = np.corrcoef(made.theta[known], fit.theta[known])[0, 1]
        rows.append([*moments, np.arctanh(correlation), fit.converged, 1 - made.flags.mean()])
    return np.array(rows)


def simulate(plan: Plan, progress: Progress = unwatched) -> Simulation:
    """Every replication has a seed of its own, so the result does not depend on the number of cores."""
    plan.check()
    jobs = list(product(range(len(plan.conditions())), range(plan.replications)))
    totals = np.zeros((len(plan.conditions()), len(plan.models), len(MEASURES)))
    size = plan.people * plan.items
    if CORES == 1 or len(jobs) * size < _IN_PROCESS_ANSWERS:
        with threadpool_limits(1):
            for done, job in enumerate(jobs):
                progress(done / len(jobs))
                totals[job[0]] += replicate(plan, *job)
        return Simulation(plan, totals / plan.replications)
    # Processes, because the fits are many small array operations, which threads would take in turn.
    pool = ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), initializer=_one_thread)
    try:
        window = 20 * CORES
        futures = [pool.submit(replicate, plan, *job) for job in jobs[:window]]
        for done, job in enumerate(jobs):
            progress(done / len(jobs))
            while not wait(futures[:1], 0.1).done:
                progress(done / len(jobs))
            totals[job[0]] += futures.pop(0).result()
            futures += [pool.submit(replicate, plan, *later) for later in jobs[done + window : done + window + 1]]
    finally:
        pool.shutdown(cancel_futures=True)
    return Simulation(plan, totals / plan.replications)


def _one_thread() -> None:
    threadpool_limits(1)
