"""heed test"""

from argparse import Namespace
from dataclasses import replace

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.cli.commands import WindowServices
from engine.cli.options import given_reading, note_reading
from engine.mapping.long_format import LongColumns
from engine.mapping.mapping import Unit
from engine.reports.document import check_report_target, save_report
from engine.reports.timed.export import check_folder, save_folder
from engine.reports.timed.findings import findings, headline
from engine.reports.timed.reading import doubt_texts
from engine.reports.timed.report import timed_report
from engine.tables.read import read_table
from engine.tables.table import Reading, Table
from engine.timed import editing
from engine.timed.analysis import analyse
from engine.timed.anchors import read_anchors
from engine.timed.groups import group_column
from engine.timed.guess import guess_layout, layout_for
from engine.timed.layout import LAYOUT_FILE, USUAL_MISSING, Doubt, Logarithm, RowFilter, TimedLayout
from engine.timed.models import ModelKind
from engine.timed.parameters import Priors
from engine.timed.responses import Responses, responses_of
from engine.timed.rows import found_again
from engine.timed.settings import ItemModel, ReportingScale, Settings
from engine.timed.thresholds import Flagging, Rule


def run(options: Namespace, services: WindowServices) -> None:
    inputs = [path for path in (options.file, options.anchor, options.mapping) if path]
    saved = LAYOUT_FILE.load(options.mapping) if options.mapping else None
    reading = given_reading(options, saved.reading if saved else Reading())
    table = read_table(options.file, reading)
    note_reading(table)
    layout = _corrected(table, replace(_layout(table, saved, options), reading=reading), options)
    if options.save_mapping:
        LAYOUT_FILE.save(layout, options.save_mapping, [options.file])
    responses = responses_of(table, layout)
    settings = _settings(responses, options)
    check_folder(options.out, inputs)
    if options.report:
        check_report_target(options.report, inputs)
    analysis = analyse(responses, settings)
    save_folder(analysis, settings, options.out)
    if options.report:
        save_report(timed_report(analysis, settings), options.report, services.printer, inputs)
    print(headline(analysis) + ".", *findings(analysis, settings), *doubt_texts(layout), sep="\n")


def _layout(table: Table, saved: TimedLayout | None, options: Namespace) -> TimedLayout:
    filters = tuple(map(_row_filter, options.where))
    if saved:
        others = [each for each in saved.filters if each.column not in {given.column for given in filters}]
        return replace(
            saved, filters=(*others, *filters), first_attempts=saved.first_attempts or options.first_attempts
        )
    if not options.long:
        return guess_layout(table, filters, options.first_attempts)
    if len(columns := _listed(options.long)) not in (4, 5):
        raise UnusableMapping(
            _("--long needs the columns of the person, item, answer and time, and perhaps of the key.")
        )
    return layout_for(table, LongColumns(*columns), filters, options.first_attempts)


def _row_filter(text: str) -> RowFilter:
    column, equals, values = text.partition("=")
    if not equals:
        raise UnusableMapping(_("Write --where as COLUMN=VALUE, or COLUMN!=VALUE."))
    return RowFilter(column.removesuffix("!").strip(), tuple(_listed(values)) or ("",), keep=not column.endswith("!"))


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _corrected(source: Table, layout: TimedLayout, options: Namespace) -> TimedLayout:
    table, layout = found_again(source, layout)
    if options.only_missing is not None:
        layout = editing.with_answer_codes(table, layout, _listed(options.only_missing))
    if options.missing_times is not None:
        layout = replace(layout, missing_times=editing.time_codes(_listed(options.missing_times)))
    if options.missing:
        layout = editing.with_codes(table, layout, _listed(options.missing))
    if set(layout.missing) - set(USUAL_MISSING) or layout.missing_times:
        layout = editing.doubted(layout, Doubt.MISSING_CODES)
    if options.unit:
        layout = replace(editing.settled(layout, *editing.ABOUT_UNITS), unit=Unit(options.unit))
    if options.log:
        layout = replace(layout, logarithm=Logarithm(options.log))
    if layout.logarithm != Logarithm.NONE:
        layout = editing.doubted(editing.settled(layout, *editing.ABOUT_UNITS), Doubt.LOGARITHMS)
    if options.zero_times:
        layout = replace(editing.settled(layout, Doubt.ZEROS_UNREACHED), zero_is_a_time=options.zero_times == "rapid")
    if options.omitted:
        layout = replace(
            layout, omissions_are_timed=options.omitted != "ignored", omitted_is_wrong=options.omitted == "wrong"
        )
    if options.not_reached:
        layout = replace(layout, not_reached_is_wrong=options.not_reached == "wrong")
    if options.key and layout.items:
        layout = editing.with_keys(table, layout, _listed(options.key) if "," in options.key else list(options.key))
    if options.scored:
        layout = editing.with_scores(table, layout)
    if options.options == 1:
        raise UnusableMapping(_("An item needs two or more options, or 0 for a constructed response."))
    return layout if options.options is None else editing.with_options(layout, options.options)


def _settings(responses: Responses, options: Namespace) -> Settings:
    if options.group:
        group_column(responses, options.group)
    return Settings(
        Flagging(Rule(options.rule), options.percent, options.seconds),
        Priors(not options.no_priors, options.guess_prior),
        options.min_rte,
        ItemModel(options.item_model),
        read_anchors(options.anchor, responses.names) if options.anchor else (),
        options.anchor.name if options.anchor else "",
        options.score_model and ModelKind(options.score_model),
        _scale(options.scale) if options.scale else None,
        options.group,
    )


def _scale(text: str) -> ReportingScale:
    try:
        mean, sd = map(float, text.split(","))
        return ReportingScale(mean, sd)
    except ValueError as error:
        raise UnusableMapping(_("Write --scale as a mean and a positive SD, such as 500,100.")) from error
