"""Every job, format and report on the built-in examples: does this copy of Heed work on this computer?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from engine.base import suffixes
from engine.base.language import _
from engine.detector.model import MODEL_FILE, Method, bundled_model
from engine.mapping.reuse import open_survey
from engine.plan.plan import PLAN_FILE
from engine.reports.document import Printer, save_report
from engine.reports.survey.batch import run_batch
from engine.reports.survey.export import ExportOptions, Selection, export
from engine.reports.survey.report import screening_report
from engine.reports.survey.rules import sign_wordings
from engine.reports.timed.export import FILES, save_folder
from engine.reports.timed.report import timed_report
from engine.study.decisions import Decisions
from engine.study.outcome import Outcome, decide
from engine.study.screening import screen
from engine.study.study_file import Work, save_study
from engine.study.update import open_study
from engine.tables.read import read_table
from engine.timed.analysis import Analysis, analyse
from engine.timed.guess import guess_layout
from engine.timed.responses import responses_of
from engine.timed.settings import Settings
from engine.timed.simulation import MEASURES, Plan, simulate
from engine.timed.study_file import open_timed_study, save_timed_study
from engine.training.evaluation import evaluate
from engine.training.fitting import Learner
from engine.training.labelled import load_surveys
from engine.training.metrics import auc
from engine.training.train import Recipe
from resources import EXAMPLE_SURVEY, EXAMPLE_TEST


class SelfTestFailure(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise SelfTestFailure(what)


def engine_checks(folder: Path, printer: Printer) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each check returns a figure, so that two computers' results can be compared."""

    @cache
    def screened(method: Method = Method.DEFAULT, path: Path = EXAMPLE_SURVEY) -> Outcome:
        table, mapping, _changes = open_survey(path)
        return decide(screen(table, mapping, bundled_model(method), Decisions()), Decisions())

    @cache
    def analysed() -> Analysis:
        table = read_table(EXAMPLE_TEST)
        return analyse(responses_of(table, guess_layout(table)), Settings())

    def scoring(method: Method) -> str:
        screening = screened(method).screening
        scored, failed = screening.score_places >= 0, screening.survey.checks_failed.sum(1) > 0
        require(auc(screening.probability[scored], failed[scored]) > 0.6, "the scores do not find the planted people")
        return f"{screened(method).verdicts.removed.sum()}, {screening.probability[scored].mean():.4f}"

    def round_trip(suffix: str) -> str:
        path = folder / f"調査 survey{suffix}"
        rows = export(screened(), path, ExportOptions(indices=True))
        require(
            np.array_equal(screened(path=path).screening.probability, screened().screening.probability, equal_nan=True),
            "the saved file scores differently",
        )
        return str(rows)

    def report(suffix: str) -> str:
        for name, content in (
            ("survey", screening_report(screened(), identify=True)),
            ("test", timed_report(analysed(), Settings())),
        ):
            save_report(content, folder / f"{name}{suffix}", printer)
            require((folder / f"{name}{suffix}").stat().st_size > 20_000, "the report has no charts")
        return ""

    def studies() -> str:
        screening, path = screened().screening, folder / f"survey{suffixes.STUDY}"
        decisions = Decisions().choosing(screening.table.lines[:3].tolist(), True)
        save_study(Work(screening, decisions), path)
        require(open_study(path).decisions == decisions, "the choices were not kept")
        export(screened(), later := folder / "later.csv", ExportOptions(Selection.KEPT, platform_layout=True))
        updated = open_study(path, later, accept_changed=True).decisions.history.exports[-1]
        require(updated.judged == 0, "people were not known again in a later export")
        save_timed_study(analysed(), Settings(least_effort=0.8), path := folder / f"test{suffixes.TIMED_STUDY}")
        require(open_timed_study(path)[1].least_effort == 0.8, "the settings were not kept")
        return ""

    def plan() -> str:
        PLAN_FILE.save(screened().plan, path := folder / "plan.json")
        require(PLAN_FILE.load(path) == screened().plan, "the plan was not kept")
        signs = set(screened().screening.signs)
        require({"checks_failed", "seconds_per_rating"} <= signs <= set(sign_wordings()), "some signs are missing")
        return str(len(signs))

    def local_encoding() -> str:
        answers = ["あてはまる", "ややあてはまる", "あてはまらない"]
        (path := folder / "shift-jis.csv").write_text("\n".join(["回答", *answers]), "cp932")
        require(read_table(path).columns[0].cells()[-3:] == answers, "the text is garbled")
        return ""

    def batch() -> str:
        results = run_batch(
            [EXAMPLE_TEST, EXAMPLE_SURVEY],
            folder / "batch",
            None,
            bundled_model(Method.DEFAULT),
            Decisions(),
            ExportOptions(),
        )
        require([result.saved is not None for result in results] == [False, True], "the wrong files were screened")
        return str(results[1].removed)

    def training(method: Method) -> str:
        surveys = load_surveys([("example", EXAMPLE_SURVEY, None)])
        model = evaluate("example", surveys, Recipe(method), (Learner.FOREST, Learner.BOOSTING)).best.model
        MODEL_FILE.save(model, path := folder / f"own{suffixes.MODEL}")
        require(MODEL_FILE.load(path) == model and model.card.auc > 0.6, "the model learnt nothing, or was not kept")
        return f"{model.card.auc:.2f}"

    def timed_test() -> str:
        save_folder(analysed(), Settings(), folder / "test")
        require(all(fit.converged for fit in analysed().fits.values()), "a model did not converge")
        require(all((folder / "test" / name).is_file() for name in FILES), "a file is missing")
        return ", ".join(f"{fit.loglik:.1f}" for fit in analysed().fits.values())

    def simulation() -> str:
        errors = simulate(replace(Plan(), study=2, replications=1)).measures[:, :, MEASURES.index("theta_mse")].mean(0)
        require(errors[0] > errors[1], "allowing for guesses did not help")
        return ", ".join(f"{error:.3f}" for error in errors)

    for method in Method:
        yield _("Screen with the {name} model").format(name=method.value), partial(scoring, method)
    for suffix in suffixes.WRITABLE:
        yield _("Save and read {suffix}").format(suffix=suffix), partial(round_trip, suffix)
    yield _("Read a file that is not Unicode"), local_encoding
    yield _("The plan and its signs"), plan
    yield _("Timed test"), timed_test
    for suffix in suffixes.REPORTS:
        yield _("Reports as {suffix}").format(suffix=suffix), partial(report, suffix)
    yield _("Study files"), studies
    yield _("Screen several files"), batch
    for method in Method:
        yield _("Train by the {name} method").format(name=method.value), partial(training, method)
    yield _("Simulation"), simulation
