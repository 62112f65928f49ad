"""heed screen"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from engine.base.errors import UnwritableFile
from engine.base.files import refuse_unwritable
from engine.base.interpreter import without_collections
from engine.base.language import _
from engine.cli.commands import WindowServices
from engine.cli.options import given_mapping, given_survey, note
from engine.detector.model import Level, open_model
from engine.plan.defaults import DEFAULT_PLAN, open_plan, removing_failers, with_cut, with_row_rules
from engine.plan.plan import PLAN_FILE, Plan
from engine.reports.document import check_report_target, save_report
from engine.reports.figures import save_figures
from engine.reports.mapping import change_text, doubt_lines
from engine.reports.saving import saving_notes
from engine.reports.survey import summary
from engine.reports.survey.export import VENDOR_LISTS, ExportOptions, Selection, export, selected_records
from engine.reports.survey.fieldwork import update_lines
from engine.reports.survey.flow import flow_file
from engine.reports.survey.report import screening_report
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.screening import refuse_missing_columns, screen
from engine.study.study_file import STUDY_FILE, Work, save_study
from engine.study.update import Earlier, update
from engine.study.vendor import vendor_id_column, with_list_sent
from engine.tables.write import check_target


@without_collections()
def run(options: Namespace, services: WindowServices) -> None:
    earlier = Earlier(STUDY_FILE.load(options.previous), options.previous) if options.previous else None
    named = (options.file, options.mapping, options.model, options.plan, earlier and earlier.study.source.path)
    inputs = [Path(path) for path in named if path]
    _check_outputs(options, inputs)
    work = _updated(options, earlier) if earlier else _screened(options)
    outcome = decide(work.screening, replace(work.decisions, id_column=options.id_column or work.decisions.id_column))
    if options.id_column:
        vendor_id_column(outcome.screening, outcome.decisions)
    if options.rows in (Selection.EVERYONE, Selection.KEPT, Selection.REMOVED):
        for line in saving_notes(outcome.screening.table, options.out.suffix, options.platform_layout):
            note(line)
    export(outcome, options.out, given_export(options))
    if options.flow:
        save_figures(flow_file(outcome), options.flow, inputs)
    if options.save_plan:
        PLAN_FILE.save(outcome.plan, options.save_plan, inputs)
    if options.report:
        save_report(screening_report(outcome, options.identify), options.report, services.printer, inputs)
    if options.study:
        listed = selected_records(outcome, Selection(options.rows))
        decisions = with_list_sent(outcome, listed) if options.rows in VENDOR_LISTS else outcome.decisions
        save_study(Work(outcome.screening, decisions), options.study)
    for change in work.changes:
        note(change_text(change))
    notes = [
        *update_lines(outcome),
        *summary.detector_notes(outcome.screening),
        *doubt_lines(outcome.screening.mapping, checks=False),
    ]
    print(summary.headline(outcome) + ".", summary.tally(outcome), *notes, *summary.unanswered_lines(outcome), sep="\n")


def _screened(options: Namespace) -> Work:
    model, plan = open_model(options.model or "default"), given_plan(options)
    table, mapping, changes = given_survey(options, given_mapping(options))
    decisions = Decisions(with_row_rules(plan, mapping))
    refuse_missing_columns(decisions.plan, table, mapping)
    return Work(screen(table, mapping, model, decisions), decisions, tuple(changes))


def _updated(options: Namespace, earlier: Earlier) -> Work:
    """What the options do not name is as in the study."""
    model, plan = open_model(options.model) if options.model else None, given_plan(options, earlier.study.plan)
    table, mapping, changes = given_survey(options, given_mapping(options, earlier.study.mapping))
    work = update(earlier, table, mapping, model, with_row_rules(plan, mapping) if options.mapping else plan)
    return replace(work, changes=(*changes, *work.changes))


def _check_outputs(options: Namespace, inputs: list[Path]) -> None:
    """Before any work, so that a bad name leaves nothing half done."""
    checks = [
        (check_target, options.out),
        (check_target, options.flow),
        (check_report_target, options.report),
        (refuse_unwritable, options.study),
        (refuse_unwritable, options.save_plan),
    ]
    outputs = [path for _check, path in checks if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise UnwritableFile(_("Give each output a name of its own."))
    for check, path in checks:
        if path:
            # A study may be saved over the one that it continues.
            check(path, [*inputs, options.previous] if options.previous and path is not options.study else inputs)


def given_plan(options: Namespace, otherwise: Plan = DEFAULT_PLAN) -> Plan:
    plan = open_plan(options.plan) if options.plan else otherwise
    if options.level:
        plan = with_cut(plan, Level(options.level))
    if options.threshold is not None:
        plan = with_cut(plan, options.threshold)
    return removing_failers(plan) if options.remove_failers else plan


def given_export(options: Namespace) -> ExportOptions:
    return ExportOptions(Selection(options.rows), options.indices, options.platform_layout)
