"""The numbers and dates that a text file only spells out. A column is converted as a whole, and never on a guess."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.tables.table import Cell, Column

# A column of numbers or dates may also hold a word or two for no answer, such as NA or [not completed].
_MOST_WORDS = 2
_DIGIT = re.compile(r"\d")

# No leading zero, as in a postcode; at most the 15 digits that a float keeps; a plus sign, but not a telephone's.
_WHOLE = r"(?:-?(?:0|[1-9][0-9]{0,14})|\+[1-9][0-9]?)"
_EXPONENT = r"(?:[eE][-+][0-9]{1,2})?"
_POINT_NUMBER = re.compile(rf"{_WHOLE}(?:\.[0-9]+)?{_EXPONENT}|-?\.[0-9]+|-?[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+\.[0-9]+")
_COMMA_NUMBER = re.compile(rf"{_WHOLE}(?:,[0-9]+)?{_EXPONENT}|-?,[0-9]+|-?[1-9][0-9]{{0,2}}(?:[.\s][0-9]{{3}})+,[0-9]+")
# Neither thousands (1,250) nor two ticked boxes (1,3) look like these.
_SURELY_DECIMAL_COMMA = re.compile(r"-?0,[0-9]{3,}|-?[0-9]+,(?:0[0-9]|[0-9]{4,})|-[0-9]+,[0-9]{1,2}")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}|[^.]*")
_TWO_CHOICES = re.compile(r"([1-9][0-9]?),([1-9][0-9]?)")
_SHOWS_UNCHANGED = re.compile(r"(?!-0$)(?=.{1,16}$)-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]*[1-9])?")
_SPAN = re.compile(r"([0-9]{1,4}):([0-5][0-9]):([0-5][0-9](?:\.[0-9]{1,6})?)")
_STAMP = re.compile(
    r"(?P<first>\d{4}|\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<third>\d{4}|\d\d?)"
    r"(?:(?:T|,? +)(?P<half_first>午前|午後|上午|下午)? ?"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<seconds>\d\d(?:\.\d+)?))?"
    r"(?:\s?(?P<half>[AaPp]\.?\s?[Mm]\.?|午前|午後|上午|下午))? ?"
    r"(?P<zone>Z|[A-Z]{3,5}|(?:GMT|UTC)?[-+]\d\d?(?::?\d\d)?)?)?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = re.compile(
    rf"(?:(\d\d?)[ -]?)?({'|'.join(_MONTHS)})[a-z]*\.?[ -]?(?(1)|(\d\d?),? )(\d{{4}})", re.IGNORECASE | re.ASCII
)
_AFTERNOON = ("p", "P", "午後", "下午")
# POSIX's rule for a year of two digits.
_FIRST_YEAR_OF_1900S = 69


@dataclass(frozen=True)
class Conventions:
    """What one column may leave open, but the file as a whole shows."""

    decimal_comma: bool = False
    day_first: bool | None = None


@dataclass(frozen=True)
class Typed:
    cells: Sequence[Cell]
    """One for each of the column's texts."""
    zone: str = ""
    """The time zone written after every stamp, which no format keeps in a date."""


def conventions_of(columns: Iterable[Column], separator: str | None) -> Conventions:
    columns = list(columns)
    return Conventions(has_decimal_commas(columns, separator), _day_first(map(_unordered_stamps, columns)))


def undecided_dates(columns: Iterable[Column]) -> list[int]:
    """The columns of dates that stay text, since nothing shows whether 03/04 is in March or in April."""
    stamps = [_unordered_stamps(column) for column in columns]
    if _day_first(stamps) is not None:
        return []
    return [position for position, some in enumerate(stamps) if _order_matters(some) and not _orders_shown(some)]


def has_decimal_commas(columns: Iterable[Column], separator: str | None) -> bool:
    """Excel writes semicolons where the comma is the decimal mark. Any other file must prove it."""
    for column in columns:
        values = _values(column) if "," in "".join(column.texts) else []
        if _are_comma_decimals(values) and (separator == ";" or any(map(_SURELY_DECIMAL_COMMA.fullmatch, values))):
            return True
    return False


def typed(column: Column, conventions: Conventions) -> Typed:
    """In a column of words, a cell becomes a number only if it would show unchanged: not 00123, 1e5 or 1.50."""
    values = _values(column)

    def converted(convert: Callable[[str], Cell]) -> list[Cell]:
        cells = {value: convert(value) for value in values}
        return [cells.get(text.strip(), text) for text in column.texts]

    if conventions.decimal_comma and _are_comma_decimals(values):
        return Typed(converted(lambda text: float(re.sub(r"[.\s]", "", text).replace(",", "."))))
    if values and all(map(_POINT_NUMBER.fullmatch, values)):
        if conventions.decimal_comma and all(map(_MAYBE_THOUSANDS.fullmatch, values)) and "." in "".join(values):
            return Typed(column.texts)
        return Typed(converted(lambda text: float(text.replace(",", ""))))
    if values and all(map(_SPAN.fullmatch, values)):
        return Typed(converted(_span))
    if stamps := _stamps(values):
        return _dates(column, dict(zip(values, stamps, strict=True)), conventions)
    return Typed([float(text) if _SHOWS_UNCHANGED.fullmatch(text) else text for text in column.texts])


def _values(column: Column) -> list[str]:
    """The cells in use that may be numbers or dates. None in a column of words."""
    values, words = [], set()
    for text in _used_texts(column):
        if _DIGIT.search(text):
            values.append(text)
        elif text:
            words.add(text)
        if len(words) > _MOST_WORDS:
            return []
    return values if len(values) >= len(words) else []


def _used_texts(column: Column) -> Iterator[str]:
    return (column.texts[code].strip() for code in np.flatnonzero(column.counts).tolist())


def _are_comma_decimals(values: list[str]) -> bool:
    with_comma = [text for text in values if "," in text]
    if not with_comma or not all(map(_COMMA_NUMBER.fullmatch, values)):
        return False
    # Ticked boxes are listed in rising order, and differ from half-steps (1,5 and 2,5) in what comes second.
    pairs = [(int(pair[1]), int(pair[2])) for pair in map(_TWO_CHOICES.fullmatch, with_comma) if pair]
    rising = [second for first, second in pairs if first < second]
    return len(rising) < len(with_comma) or set(rising) <= {5, 25, 50, 75}


def _span(text: str) -> dt.timedelta:
    hours, minutes, seconds = map(float, text.split(":"))
    return dt.timedelta(hours=hours, minutes=minutes, seconds=seconds)


def _stamps(values: list[str]) -> list[re.Match[str]]:
    """None, unless every value is one. Without a clock or a full year, 1.2.10 may be a version or a section."""
    stamps = []
    for text in values:
        stamp = _STAMP.fullmatch(text) or _STAMP.fullmatch(_with_month_as_number(text))
        if not stamp or not (stamp["hour"] or len(stamp["first"]) == 4 or len(stamp["third"]) == 4):
            return []
        stamps.append(stamp)
    return stamps


def _with_month_as_number(text: str) -> str:
    """From "13 Mar 2024" or "March 13, 2024"."""
    found = _NAMED_MONTH.match(text)
    if found is None:
        return text
    return f"{found[4]}-{_MONTHS.index(found[2].lower()) + 1}-{found[1] or found[3]}{text[found.end() :]}"


def _unordered_stamps(column: Column) -> list[re.Match[str]]:
    """The stamps of a column whose year comes last. Its first value passes over nearly every other column."""
    first = next(filter(_DIGIT.search, _used_texts(column)), "")
    return [] if first[:4].isdigit() or not _STAMP.fullmatch(first) else _stamps(_values(column))


def _day_first(columns: Iterable[list[re.Match[str]]]) -> bool | None:
    orders = {order for stamps in columns for order in _orders_shown(stamps)}
    return orders.pop() if len(orders) == 1 else None


def _order_matters(stamps: list[re.Match[str]]) -> bool:
    return any(len(stamp["first"]) < 4 and int(stamp["first"]) != int(stamp["second"]) for stamp in stamps)


def _orders_shown(stamps: list[re.Match[str]]) -> set[bool]:
    """True if a date can only have its day first, as 13/04 or any with full stops; False if only its month."""
    orders = set()
    for stamp in stamps:
        if len(stamp["first"]) < 4:
            if int(stamp["second"]) > 12:
                orders.add(False)
            elif int(stamp["first"]) > 12 or stamp["mark"] == ".":
                orders.add(True)
    return orders


def _dates(column: Column, by_text: dict[str, re.Match[str]], conventions: Conventions) -> Typed:
    """They stay text if they are in several time zones, or if one is no real date."""
    stamps = list(by_text.values())
    zones = {stamp["zone"] or "" for stamp in stamps}
    orders = _orders_shown(stamps)
    if len(zones) > 1 or len(orders) > 1:
        return Typed(column.texts)
    day_first = orders.pop() if orders else conventions.day_first
    if day_first is None and _order_matters(stamps):
        return Typed(column.texts)
    try:
        moments = {text: _moment(stamp, bool(day_first)) for text, stamp in by_text.items()}
    except (ValueError, OverflowError):
        return Typed(column.texts)
    return Typed([moments.get(text.strip(), text) for text in column.texts], zones.pop())


def _moment(stamp: re.Match[str], day_first: bool) -> dt.date:
    first, second, third = int(stamp["first"]), int(stamp["second"]), int(stamp["third"])
    if len(stamp["first"]) == 4:
        year, month, day = first, second, third
    else:
        year, month, day = (third, second, first) if day_first else (third, first, second)
        if len(stamp["third"]) < 4:
            year += 1900 if year >= _FIRST_YEAR_OF_1900S else 2000
    if stamp["hour"] is None:
        return dt.date(year, month, day)
    hour = int(stamp["hour"])
    if half := stamp["half"] or stamp["half_first"]:
        hour = hour % 12 + (12 if half.startswith(_AFTERNOON) else 0)
    minute = dt.datetime(year, month, day, hour, int(stamp["minute"]))
    return minute + dt.timedelta(seconds=float(stamp["seconds"] or 0))
