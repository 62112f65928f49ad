import datetime as dt

import pytest

from engine.tables.text_types import conventions_of, typed
from tests.tables.outputs import text_column


def cells(texts, separator=",", beside=("",)):
    column = text_column(texts)
    converted = typed(column, conventions_of([column, text_column(beside)], separator)).cells
    return [converted[code] for code in column.codes]


@pytest.mark.parametrize(
    ("texts", "separator", "numbers"),
    [
        (["1.50", "-2", " 3", "1e-05", ".5"], ",", [1.5, -2, 3, 1e-5, 0.5]),
        (["1,234.50", "12.25"], ",", [1234.5, 12.25]),
        (["1,002", "1.234,5", "7"], ";", [1.002, 1234.5, 7]),
        (["0,809", "1\u00a0234,5"], ";", [0.809, 1234.5]),
        (["1,5", "2,5", "3"], ";", [1.5, 2.5, 3]),
        (["0,809", "1,002"], "\t", [0.809, 1.002]),
        (["1.50", "n/a"], ",", [1.5, "n/a"]),
    ],
)
def test_a_column_of_numbers_is_converted(texts, separator, numbers):
    assert cells(texts, separator) == numbers


@pytest.mark.parametrize(
    ("texts", "separator"),
    [
        (["00123", "01067"], ","),
        (["1234567890123456789"], ","),
        (["+4915112345678"], ","),
        (["1e5"], ","),
        (["1,3", "2,4"], ","),
        (["1,3", "2,4", "1,10"], ";"),
        (["1,250", "2,500"], ","),
        (["1.2.10", "1.3.11"], ","),
        (["1.50", "too", "much", "money"], ","),
        (["03/04/2024", "05/04/2024"], ","),
        (["13/04/2024", "04/13/2024"], ","),
        (["2024-02-30"], ","),
        (["2024-03-01T09:00:00+01:00", "2024-04-01T09:00:00+02:00"], ","),
    ],
)
def test_what_may_mean_something_else_stays_text(texts, separator):
    assert cells(texts, separator) == texts


def test_a_point_may_mark_thousands_beside_decimal_commas():
    assert cells(["1.250"], ";", beside=["0,5"]) == ["1.250"]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-13 20:05",
        "2024-03-13T20:05:00.000Z",
        "2024/3/13 8:05:00 PM GMT+5",
        "2024/03/13 午後8:05:00",
        "03/13/2024 08:05:00 PM",
        "3/13/24 20:05:00",
        "13/03/2024 20:05",
        "13.03.24 20:05",
        "13 Mar 2024 20:05:00",
        "March 13, 2024 8:05 PM",
    ],
)
def test_stamps_are_converted_however_they_are_written(text):
    assert cells([text]) == [dt.datetime(2024, 3, 13, 20, 5)]


def test_another_column_may_show_that_the_day_comes_first():
    assert cells(["03/04/2024"], beside=["13/04/2024"]) == [dt.date(2024, 4, 3)]


def test_a_word_among_dates_leaves_the_others_dates():
    assert cells(["2024-03-13", "[not completed]"]) == [dt.date(2024, 3, 13), "[not completed]"]


def test_a_clock_reading_is_a_span_of_time():
    assert cells(["24:00:25"]) == [dt.timedelta(seconds=86_425)]
