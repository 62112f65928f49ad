"""The gettext catalogue that all text for users goes through, and numbers as the user's language writes them.

A language is one file, resources/translations/CODE.po. Babel is loaded only for those, so English starts quickly.
"""

import gettext
import io
import os
import re
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from resources import FOLDER

SOURCE_LANGUAGE = "en"
TRANSLATIONS = FOLDER / "translations"


@dataclass(frozen=True)
class _Language:
    code: str = SOURCE_LANGUAGE
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)
    marks: dict[int, str] = field(default_factory=dict)
    """What stands for English's decimal point and thousands comma, where they differ."""
    percent_affixes: tuple[str, str] = ("", "%")


_language = _Language()


def languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in TRANSLATIONS.glob("*.po"))]


def language_name(code: str) -> str:
    """In that language, so that its speakers can find it."""
    from babel import Locale

    return Locale.parse(code).display_name or code


def set_language(locale: str) -> None:
    """From a name such as "pt_BR.UTF-8" or "ja-JP". Any language without a catalogue gets English."""
    global _language
    language, _dash, region = re.split(r"[.@]", locale)[0].replace("-", "_").partition("_")
    wanted = (f"{language.lower()}_{region.upper()}", language.lower())
    code = next((code for code in wanted if code in languages()), SOURCE_LANGUAGE)
    _language = _Language() if code == SOURCE_LANGUAGE else _load(code)


def _load(code: str) -> _Language:
    from babel import Locale, numbers
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (TRANSLATIONS / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file, locale=code))
    compiled.seek(0)
    marks = {".": numbers.get_decimal_symbol(code), ",": numbers.get_group_symbol(code)}
    pattern = Locale.parse(code).percent_formats[None]
    return _Language(
        code,
        gettext.GNUTranslations(compiled),
        {ord(english): local for english, local in marks.items() if local != english},
        (pattern.prefix[0], pattern.suffix[0]),
    )


def current_language() -> str:
    return _language.code


def environment_language() -> str:
    names = ("HEED_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next(filter(None, map(os.environ.get, names)), SOURCE_LANGUAGE)


def _(text: str) -> str:
    return _message(_language.catalogue.gettext(text))


def ngettext(one: str, several: str, count: int) -> str:
    return _message(_language.catalogue.ngettext(one, several, int(count)))


def pgettext(context: str, text: str) -> str:
    """For an English word that means different things in different places."""
    return _message(_language.catalogue.pgettext(context, text))


def _message(text: str) -> str:
    return _LocalMessage(text) if _language.marks else text


class _LocalMessage(str):
    """A message whose `format` writes numbers with the language's own marks."""

    def format(self, *values: Any, **named: Any) -> str:
        return _LocalFormatter().vformat(self, values, named)


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text if isinstance(value, str) or not format_spec else text.translate(_language.marks)


def figure(value: float, digits: int = 2) -> str:
    """A dash for NaN, and never "-0"."""
    return "–" if value != value else f"{round(value, digits) + 0.0:,.{digits}f}".translate(_language.marks)


def whole(count: float) -> str:
    return figure(count, 0)


def percent(share: float, digits: int = 1) -> str:
    before, after = _language.percent_affixes
    return "–" if share != share else before + figure(100 * share, digits) + after


def spoken_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
    if minutes:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=rest)
    return _("{seconds} s").format(seconds=rest)


def listed(names: list[str], most: int = 4) -> str:
    """The first few names for a sentence, with a count of the rest."""
    shown = ", ".join(_("“{text}”").format(text=shortened(name)) for name in names[:most])
    return shown if len(names) <= most else _("{names} and {n:,} more").format(names=shown, n=len(names) - most)


def shortened_within(text: str, length: int = 70) -> str:
    """For a heading, whose end tells it from the others of its grid."""
    line = " ".join(text.split())
    return (
        line if len(line) <= length else f"{line[: length // 3].rstrip()}…{line[length // 3 + 1 - length :].lstrip()}"
    )


def shortened(text: str, length: int = 50) -> str:
    """One line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
