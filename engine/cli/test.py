"""heed test"""

from argparse import Namespace
from dataclasses import replace

from engine.base.errors import UnusableMapping
from engine.base.language import _
from engine.cli.commands import WindowServices
from engine.cli.options import given_reading, note_reading
from engine.reports.document import check_report_target, save_report
from engine.reports.timed.export import save_folder
from engine.reports.timed.findings import findings, headline, timed_report
from engine.reports.timed.names import doubt_texts
from engine.tables.read import read_table
from engine.tables.table import Reading
from engine.timed.analysis import Settings, analyse
from engine.timed.layout import LAYOUT_FILE, TimedLayout
from engine.timed.objective import Priors
from engine.timed.pairing import guess_layout, with_options
from engine.timed.responses import responses_of
from engine.timed.thresholds import Flagging, Rule


def run(options: Namespace, services: WindowServices) -> None:
    if options.options == 1:
        raise UnusableMapping(_("An item needs two or more options, or 0 for a constructed response."))
    saved = LAYOUT_FILE.load(options.mapping) if options.mapping else None
    reading = given_reading(options, saved.reading if saved else Reading())
    table = read_table(options.file, reading)
    note_reading(table)
    layout = replace(saved or guess_layout(table), reading=reading)
    if options.options is not None:
        layout = with_options(layout, options.options)
    if options.key:
        layout = _keyed(layout, options.key)
    if options.save_mapping:
        LAYOUT_FILE.save(layout, options.save_mapping, [options.file])
    settings = Settings(
        Flagging(Rule(options.rule), options.percent, options.seconds),
        Priors(not options.no_priors, options.guess_prior),
        options.min_rte,
    )
    analysis = analyse(responses_of(table, layout), settings)
    save_folder(analysis, settings, options.out)
    if options.report:
        check_report_target(options.report, [options.file])
        save_report(timed_report(analysis, settings), options.report, services.printer, [options.file])
    print(headline(analysis) + ".", *findings(analysis, settings), *doubt_texts(layout), sep="\n")


def _keyed(layout: TimedLayout, key: str) -> TimedLayout:
    choices = [choice.strip() for choice in (key.split(",") if "," in key else key)]
    needed = sum(item.key is not None for item in layout.items)
    if len(choices) != needed:
        message = _("--key has {given} choices, but {needed} items need one.")
        raise UnusableMapping(message.format(given=len(choices), needed=needed))
    return replace(
        layout, items=tuple(item if item.key is None else replace(item, key=choices.pop(0)) for item in layout.items)
    )
