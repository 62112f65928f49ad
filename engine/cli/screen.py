"""heed screen"""

from argparse import Namespace
from pathlib import Path

from engine.base.errors import UnwritableFile
from engine.base.files import refuse_unwritable
from engine.base.language import _
from engine.cli.commands import WindowServices
from engine.cli.options import given_survey, note
from engine.detector.model import Level, open_model
from engine.reports.detector.cautions import cautions
from engine.reports.document import check_report_target, save_report
from engine.reports.mapping import change_text, doubt_lines
from engine.reports.survey.export import ExportOptions, Selection, export
from engine.reports.survey.report import screening_report
from engine.study.decisions import Decisions, decide
from engine.study.screening import screen
from engine.study.study_file import Work, save_study
from engine.tables.write import check_target


def run(options: Namespace, services: WindowServices) -> None:
    inputs = [path for path in (options.file, options.mapping, Path(options.model)) if path]
    outputs = [path for path in (options.out, options.report, options.study) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise UnwritableFile(_("Give each output a name of its own."))
    for check, path in (
        (check_target, options.out),
        (check_report_target, options.report),
        (refuse_unwritable, options.study),
    ):
        if path:
            check(path, inputs)
    model = open_model(options.model)
    table, mapping, changes = given_survey(options)
    outcome = decide(screen(table, mapping, model), given_decisions(options))
    export(outcome, options.out, given_export(options))
    if options.report:
        save_report(screening_report(outcome, options.identify), options.report, services.printer, inputs)
    if options.study:
        save_study(Work(outcome.screening, outcome.decisions), options.study)
    for change in changes:
        note(change_text(change))
    print(outcome.headline() + ".", *cautions(outcome.screening.scores), *doubt_lines(mapping, checks=False), sep="\n")


def given_decisions(options: Namespace) -> Decisions:
    cut = Level(options.level or Level.MODERATE) if options.threshold is None else options.threshold
    return Decisions(cut, options.remove_failers)


def given_export(options: Namespace) -> ExportOptions:
    return ExportOptions(Selection(options.rows), options.indices, options.platform_layout)
