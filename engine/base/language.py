"""The one catalogue that all text for users goes through."""

import json
import os

from resources import FOLDER

LANGUAGES = {"en": "English", "ja": "日本語"}

_language = "en"
_catalogue: dict[str, str] = {}


def set_language(locale: str) -> None:
    """From a name such as "ja_JP.UTF-8". Any language without a catalogue gets English."""
    global _language, _catalogue
    _language = locale[:2].lower() if locale[:2].lower() in LANGUAGES else "en"
    _catalogue = (
        {} if _language == "en" else json.loads((FOLDER / "translations" / f"{_language}.json").read_text("utf-8"))
    )


def current_language() -> str:
    return _language


def environment_language() -> str:
    return next(filter(None, map(os.environ.get, ("HEED_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "en")


def _(text: str) -> str:
    return _catalogue.get(text, text)


def ngettext(one: str, several: str, count: int) -> str:
    return _(one if count == 1 else several)


def listed(names: list[str], most: int = 4) -> str:
    """The first few names for a sentence, with a count of the rest."""
    shown = ", ".join(_("“{text}”").format(text=shortened(name)) for name in names[:most])
    return shown if len(names) <= most else _("{names} and {n:,} more").format(names=shown, n=len(names) - most)


def shortened(text: str, length: int = 50) -> str:
    """One line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def figure(value: float, digits: int = 2) -> str:
    return "–" if value != value else f"{round(value, digits) + 0.0:,.{digits}f}"


def percent(share: float, digits: int = 1) -> str:
    return "–" if share != share else f"{100 * share:.{digits}f}%"


def spoken_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
    if minutes:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=rest)
    return _("{seconds} s").format(seconds=rest)
