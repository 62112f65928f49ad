"""The simulated files that the benchmarks share. Each is made when it is first asked for."""

import csv
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import xlwt

from engine.tables.output import Output
from engine.tables.read import read_table
from engine.tables.write import write_table
from engine.timed.simulation import Condition, Plan, generate
from engine.training.simulator import CARELESS, Design, careless_mix, simulate

SIZES = ((300, 100), (10_000, 100), (100_000, 100), (1_000_000, 100), (300, 2_500))
LABELS = ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree")
_ODS = (
    '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><office:body><office:spreadsheet>'
    '<table:table table:name="Data">{}</table:table></office:spreadsheet></office:body></office:document-content>'
)


@cache
def _temporary():
    return tempfile.TemporaryDirectory()


def folder():
    return Path(_temporary().name)


def size_name(size):
    return "{:,} × {:,}".format(*size)


def suits(kind, people, items):
    """Whether a format holds that much, or anyone would ask that of a job."""
    most_people = {
        "xls": 65_000,
        "ods": 10_000,
        "xlsx": 100_000,
        "train-paper": 10_000,
        "test": 100_000,
        "named-report": 100_000,
    }
    most_items = {"xls": 250, "test": 250}
    return people <= most_people.get(kind, people) and items <= most_items.get(kind, items)


@cache
def survey_file(people, items, kind="csv"):
    """A format's suffix, or a CSV with "blanks" in a tenth of its cells, with "labels" as well, or "checked"."""
    if kind not in ("csv", "blanks", "labels", "checked"):
        return _converted(survey_file(people, items), f".{kind}")
    path = folder() / f"{kind}-{people}-{items}.csv"
    made = simulate(Design(people, items // 10, 10, shares=careless_mix(0.1)), 77)
    survey, random = made.survey, np.random.default_rng(77)
    cells = survey.answers + 1
    if kind in ("blanks", "labels"):
        cells = np.array(["", *(LABELS if kind == "labels" else "12345")], object)[
            cells * (random.random(cells.shape) > 0.1)
        ]
    frame = pd.DataFrame(cells, columns=[f"s{grid}_{item % 10 + 1}" for item, grid in enumerate(survey.grids)])
    frame.insert(0, "duration", survey.seconds.astype(int))
    if kind == "checked":
        failed = np.isin(made.kinds, CARELESS) | (random.random(len(frame)) < 0.1)
        frame.insert(1, "attention_check", np.where(failed, random.integers(1, 5, len(frame)), 5))
    frame.index = pd.Index([f"R{number:07}" for number in range(people)], name="id")
    frame.to_csv(path)
    return path


@cache
def grown_file(people, items):
    """A later export of `survey_file`, with a tenth more people."""
    path, earlier = folder() / f"grown-{people}-{items}.csv", survey_file(people, items).read_bytes()
    _heading, *more = survey_file(people // 10, items).read_bytes().splitlines(keepends=True)
    path.write_bytes(earlier + b"".join(b"N" + line for line in more))
    return path


def _converted(source, suffix):
    path = source.with_suffix(suffix)
    if suffix not in (".xls", ".ods"):
        table = read_table(source)
        write_table(Output(table.names, table.labels, table.columns), path)
        return path
    rows = [[int(c) if c.isdecimal() else c for c in row] for row in csv.reader(source.read_text().splitlines())]
    if suffix == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Data")
        for number, row in enumerate(rows):
            for position, cell in enumerate(row):
                sheet.write(number, position, cell)
        book.save(path)
        return path
    forms = {int: 'office:value-type="float" office:value', str: 'office:value-type="string" office:string-value'}
    lines = ("".join(f'<table:table-cell {forms[type(cell)]}="{cell}"/>' for cell in row) for row in rows)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", _ODS.format("".join(f"<table:table-row>{x}</table:table-row>" for x in lines)))
    return path


@cache
def timed_test(people, items):
    """The file, and what it was made from."""
    random = np.random.default_rng(people)
    made = generate(Plan(people=people, items=items), Condition(0.8, 0, effort_difficulty=-2.5), random)
    times = np.where(made.flags == 1, random.uniform(15, 45, made.flags.shape), 0.5).round(1)
    frames = [pd.DataFrame(values).add_prefix(prefix) for values, prefix in ((made.scores, "r_"), (times, "t_"))]
    pd.concat(frames, axis=1).to_csv(path := folder() / f"test-{people}-{items}.csv", index=False)
    return path, made


def opened_files(people, items):
    """Each reader's file, by the name of its row in a table."""
    kinds = [kind for kind in ("xlsx", "xls", "ods", "sav", "dta") if suits(kind, people, items)]
    return {
        **{kind: survey_file(people, items, kind) for kind in kinds},
        "CSV of labels and blanks": survey_file(people, items, "labels"),
        "CSV": survey_file(people, items),
    }
