"""heed simulate"""

from argparse import Namespace
from dataclasses import fields

import msgspec

from engine.base.files import make_folder
from engine.cli.commands import WindowServices
from engine.reports.timed.simulation import describe, save_tables
from engine.timed.simulation import Plan, simulate


def run(options: Namespace, services: WindowServices) -> None:
    given = {field.name: value for field in fields(Plan) if (value := getattr(options, field.name)) is not None}
    plan = msgspec.convert(given, Plan)
    plan.check()
    make_folder(options.out)
    simulation = simulate(plan)
    save_tables(simulation, options.out)
    print(describe(simulation))
