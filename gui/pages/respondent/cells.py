"""One person's ratings, page times and other columns, as tables."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.language import _, percent, spoken_time
from engine.mapping.mapping import Role
from engine.reports.survey.people import cell_text
from engine.reports.survey.profile import question_text
from engine.study.screening import Screening
from gui.widgets.table import TableColumn, TableView

_SHOWN_ELSEWHERE = (Role.ITEM, Role.CHECK, Role.TEXT, Role.PAGE_TIME)
_ANSWER_LETTERS = (6, 24)
_MEDIAN_SAMPLE = 5_000


def compact_table(name: str) -> TableView:
    table = TableView(name)
    table.verticalHeader().setMinimumSectionSize(1)
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 6)
    return table


def show_ratings(table: TableView, screening: Screening, record: int, order: list[int], shares: Floats) -> None:
    positions = screening.item_columns

    def share(item: int) -> str:
        answer = screening.survey.answers[record, item]
        return percent(shares[item, answer], 0) if answer >= 0 else ""

    def answer(item: int) -> str:
        return cell_text(screening, positions[item], record)

    width = int(np.clip(max((len(answer(item)) for item in order), default=0), *_ANSWER_LETTERS))
    columns = [
        TableColumn(_("Question"), lambda item: question_text(screening, positions[item]), width=-1),
        TableColumn(_("Answer"), answer, width=width),
        TableColumn(_("Same answer"), share, numeric=True, help=_("The share of everyone who gave this answer")),
    ]
    table.fill(columns, np.array(order, int))


def show_page_times(table: TableView, screening: Screening, record: int) -> None:
    positions, own = screening.mapping.columns(Role.PAGE_TIME), screening.survey.page_seconds[record]
    everyone = screening.respondents.survey.page_seconds
    sample = everyone[:: len(everyone) // _MEDIAN_SAMPLE + 1]

    def usual(page: int) -> str:
        known = sample[sample[:, page] > 0, page]
        return spoken_time(float(np.median(known))) if len(known) else ""

    columns = [
        TableColumn(_("Page"), lambda page: screening.table.names[positions[page]], width=-1),
        TableColumn(_("Time"), lambda page: spoken_time(float(own[page])), numeric=True, width=11),
        TableColumn(_("Median"), usual, numeric=True, width=11),
    ]
    table.fill(columns, np.flatnonzero(own > 0))


def show_other_columns(table: TableView, screening: Screening, record: int) -> None:
    """Their own answers first, then what the platform recorded. Blank cells are passed over."""
    fields, cells = screening.mapping.fields, screening.table.columns
    positions = [
        p for p, field in enumerate(fields) if field.role not in _SHOWN_ELSEWHERE and cells[p].text(record).strip()
    ]
    columns = [
        TableColumn(_("Column"), screening.wording, width=-1),
        TableColumn(_("Answer"), lambda position: cell_text(screening, position, record), width=-1),
    ]
    table.fill(columns, np.array(sorted(positions, key=lambda position: bool(fields[position].recorded)), int))
